#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>
#include <random>

#include "app/scene/presets.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Ink);

using Point = glm::dvec2;
using Distance = std::function<double(const Point&)>;

constexpr Size ink_page{128, 128};
constexpr Pixel paper = 0xffffffff;

// Seen as a flat_scene(). The lines are 2.56 pixels wide on an ink_page.
Scene inked(const std::vector<std::string>& equations) {
    Scene scene = flat_scene(equations);
    scene.lighting = std::ranges::find(lighting_presets(), "ink", &LightingPreset::name)->lighting;
    scene.lighting.ink_width = 20;
    return scene;
}

double darkness(Pixel pixel) { return 1 - channel(pixel, 1) / 255.0; }

double darkness_at(const Shot& shot, const Point& point) {
    const double per_unit = shot.size.height / 4.0;
    return darkness(shot.at(static_cast<int>(shot.size.width / 2.0 + point.x * per_unit),
                            static_cast<int>(shot.size.height / 2.0 - point.y * per_unit)));
}

double total_ink(const Shot& shot) {
    double sum = 0;
    for (const Pixel pixel : shot.pixels) sum += darkness(pixel);
    return sum;
}

// The most that a pixel's darkness differs from that of a line this many pixels wide. It leaves out the pixels where
// the distance is not a number.
double worst_error(const Shot& shot, double width, const Distance& distance) {
    const double pixel = 4.0 / shot.size.height;
    double worst = 0;
    for (int row = 0; row < shot.size.height; ++row) {
        for (int column = 0; column < shot.size.width; ++column) {
            const double away =
                distance(Point{column + 0.5 - shot.size.width / 2.0, shot.size.height / 2.0 - row - 0.5} * pixel) /
                pixel;
            if (std::isnan(away)) continue;
            const double covered = std::min(away + 0.5, width / 2) - std::max(away - 0.5, -width / 2);
            worst = std::max(worst, std::abs(darkness(shot.at(column, row)) - std::max(covered, 0.0)));
        }
    }
    return worst;
}

Distance from_circle(double radius) {
    return [=](const Point& p) { return std::abs(glm::length(p) - radius); };
}

// Only within the disc of radius 1, so that the rims do not count.
Distance near_middle(const Distance& distance) {
    return [=](const Point& p) { return glm::length(p) < 1 ? distance(p) : NAN; };
}

// The lengths, in pixels, of the dark stretches of a circle.
std::vector<double> dashes_around(const Shot& shot, double radius) {
    constexpr int steps = 4000;
    const auto is_dark = [&](int step) {
        const double angle = 2 * std::numbers::pi * step / steps;
        return darkness_at(shot, Point{std::cos(angle), std::sin(angle)} * radius) > 0.5;
    };
    int start = 0;
    while (start < steps && is_dark(start)) ++start;
    std::vector<double> lengths;
    for (int step = start + 1; step < start + steps; ++step) {
        if (!is_dark(step)) continue;
        if (!is_dark(step - 1)) lengths.push_back(0);
        lengths.back() += 2 * std::numbers::pi * radius * shot.size.height / 4 / steps;
    }
    return lengths;
}

// A disc of radius 1.5 in front of a ball of radius 1.
Scene ball_behind_disc() {
    Scene scene = inked({"z - 1.25", ball});
    scene.clip.radius = std::hypot(1.5, 1.25);
    return scene;
}

TEST_P(Ink, OutlinesABallAtAWidthThatScalesWithThePicture) {
    const Subject subject{inked({ball})};
    for (const int side : {100, 250}) {
        const Shot shot = draw(subject, {.size = {side + 31, side}});
        EXPECT_LT(worst_error(shot, 0.02 * side, from_circle(1)), 0.1) << side;
        EXPECT_NEAR(total_ink(shot) / (2 * std::numbers::pi * side / 4), 0.02 * side, 0.03) << side;
    }
}

TEST_P(Ink, FurtherPassesDoNotBlurIt) {
    EXPECT_LT(worst_error(draw(inked({ball}), {.size = ink_page, .samples = 5}), 2.56, from_circle(1)), 0.06);
}

TEST_P(Ink, ALineFinerThanAPixelFadesAndStaysWhole) {
    Scene scene = inked({ball});
    scene.lighting.ink_width = 3;
    const Shot shot = draw(scene, {.size = ink_page});
    EXPECT_LT(worst_error(shot, 0.384, from_circle(1)), 0.1);
    EXPECT_NEAR(total_ink(shot) / (2 * std::numbers::pi * 32), 0.384, 0.02);
}

TEST_P(Ink, SteepAndBentSheetsGetNoFalseLines) {
    std::mt19937 random(17);
    std::uniform_real_distribution<double> tilt(-1, 1);
    for (int trial = 0; trial < 6; ++trial) {
        // Ellipsoids of any depth and tilt, which all have the unit circle as their outline.
        const std::string depth =
            "(z + (" + std::to_string(tilt(random)) + ")*x + (" + std::to_string(tilt(random)) + ")*y)";
        Scene scene = inked({"x^2 + y^2 - 1 + " + depth + "^2*" + std::to_string(std::pow(4.0, trial - 2))});
        scene.camera.position.z = 20;
        scene.clip.radius = 8;
        EXPECT_LT(worst_error(draw(scene, {.size = ink_page}), 2.56, from_circle(1)), 0.3) << trial;
    }
}

TEST_P(Ink, DrawsRimsAtTheClipRegionAndAtInequalities) {
    Scene scene = inked({"z - 0.9"});
    scene.clip.radius = 1.5;
    EXPECT_LT(worst_error(draw(scene, {.size = ink_page}), 2.56, from_circle(1.2)), 0.06);
    scene.clip.inequalities = {{"x^2 + y^2 < 0.49"}};
    EXPECT_LT(worst_error(draw(scene, {.size = ink_page}), 2.56, from_circle(0.7)), 0.06);
    scene.clip.inequalities = {};
    scene.clip.radius = 2;
    scene.clip.cut = CuttingPlane{.normal = {3, 4, 0}, .offset = 0.2};
    const auto cut = [](const Point& p) { return std::abs(0.6 * p.x + 0.8 * p.y - 0.2); };
    EXPECT_LT(worst_error(draw(scene, {.size = ink_page}), 2.56, near_middle(cut)), 0.06);
}

TEST_P(Ink, DrawsWhereSheetsCrossAndCrease) {
    const auto line = [](const Point& p) { return std::abs(0.96 * p.x + 0.28 * p.y); };
    const std::string u = "(0.96*x + 0.28*y)";
    for (const std::vector<std::string>& equations : std::vector<std::vector<std::string>>{
             {"z - " + u, "z + " + u + "/2"},
             {"z^2 - " + u + "^2"},
             {"z^2 - " + u + "^2/100"},
             {"z + abs" + u},
         }) {
        EXPECT_LT(worst_error(draw(inked(equations), {.size = ink_page}), 2.56, near_middle(line)), 0.15)
            << equations[0];
    }
    EXPECT_LT(worst_error(draw(inked({"z^2 - " + u + "^3"}), {.size = ink_page}), 2.56, near_middle(line)), 0.3);
}

TEST_P(Ink, ACrossingThroughThePixelsCentresHasNoGaps) {
    const auto diagonal = [](const Point& p) { return std::abs(p.x - p.y) / std::numbers::sqrt2; };
    EXPECT_LT(worst_error(draw(inked({"z^2 - (x - y)^2"}), {.size = ink_page}), 2.56, near_middle(diagonal)), 0.15);
}

TEST_P(Ink, PiecesThatJoinSmoothlyShowNoSeam) {
    const Shot shot = draw(inked({"z - x*abs(x)/2"}), {.size = ink_page});
    EXPECT_EQ(worst_error(shot, 2.56, near_middle([](const Point&) { return 1.0; })), 0);
    EXPECT_GT(total_ink(shot), 500);
}

TEST_P(Ink, HiddenLinesAreEvenlyDashedOnRequest) {
    Scene scene = ball_behind_disc();
    constexpr Size size{256, 256};
    EXPECT_LT(worst_error(draw(scene, {.size = size}), 5.12, from_circle(1.5)), 0.06);

    scene.lighting.hidden_lines = true;
    const Shot shot = draw(scene, {.size = size});
    const std::vector<double> dashes = dashes_around(shot, 1);
    ASSERT_GE(dashes.size(), 15U);
    EXPECT_LT(std::ranges::max(dashes) - std::ranges::min(dashes), 2.5);
    EXPECT_NEAR(dashes[0] * dashes.size() / (2 * std::numbers::pi * 64), 0.65, 0.1);
    const auto elsewhere = [](const Point& p) { return from_circle(1)(p) < 2.0 / 64 ? NAN : from_circle(1.5)(p); };
    EXPECT_LT(worst_error(shot, 5.12, elsewhere), 0.06);
    EXPECT_EQ(dashes_around(draw(scene, {.size = ink_page}), 1).size(), dashes.size());

    // The same renderer must notice another view.
    scene.camera.height = 5;
    EXPECT_GE(dashes_around(draw(scene, {.size = size}), 0.8).size(), 12U);
}

TEST_P(Ink, LinesShowThinnerThroughGlassAndAnInvisibleSheetHasNone) {
    Scene scene = ball_behind_disc();
    scene.lighting.hidden_lines = true;
    scene.surfaces[0].opacity = 0.5;
    const Shot shot = draw(scene, {.size = ink_page});
    const auto inner = [](const Point& p) { return glm::length(p) < 1.25 ? from_circle(1)(p) : NAN; };
    EXPECT_LT(worst_error(shot, 0.55 * 2.56, inner), 0.1);
    EXPECT_EQ(darkness_at(shot, {1.5, 0}), 1);
    scene.surfaces[0].opacity = 0;
    EXPECT_LT(worst_error(draw(scene, {.size = ink_page}), 2.56, from_circle(1)), 0.1);
}

TEST_P(Ink, BandsMakeTheSamePicture) {
    Scene scene = lit_scene({cayley_cubic});
    scene.lighting.ink = scene.lighting.hidden_lines = true;
    scene.lighting.ink_width = 20;
    const Subject subject{scene};
    constexpr Size size{96, 96};
    const Shot whole = draw(subject, {.size = size, .samples = 2});
    Shot banded{size};
    Frame frame{.scene = subject.scene, .geometry = *subject.geometry(), .size = size, .sample_count = 2};
    for (const Rows band : {Rows{0, 37}, Rows{37, 1}, Rows{38, 58}}) {
        frame.band = band;
        for (frame.sample = 0; frame.sample < 2; ++frame.sample)
            renderer->draw(frame, {.pixels = &banded.pixels[band.first * size.width]});
    }
    EXPECT_LE(count_differences(whole, banded, 12), 4);
}

TEST_P(Ink, GoesOverShadingInItsOwnColourAndKeepsItsAlpha) {
    Scene scene = flat_scene({ball});
    scene.lighting.ink = true;
    scene.lighting.ink_width = 20;
    scene.lighting.ink_color = {0, 1, 0};
    const Shot shot = draw(scene, {.size = ink_page, .samples = 2, .transparent = true});
    EXPECT_EQ(shot.at(64, 64), red);
    EXPECT_EQ(shot.at(96, 64), green);
    EXPECT_EQ(shot.at(97, 64) & 0xffffff, green & 0xffffff);
    EXPECT_NEAR(channel(shot.at(97, 64), 3), 0.28 * 255, 8);
    EXPECT_EQ(shot.at(99, 64), 0U);
}

TEST_P(Ink, PassesBehindNearerMarksOnly) {
    Scene scene = flat_scene({ball});
    scene.lighting.ink = true;
    scene.lighting.ink_width = 20;
    scene.lighting.ink_color = {0, 1, 0};
    const Shot shot = draw(scene, {.size = ink_page,
                                   .marks = {{{0.5, 0, 1.5}, {1.5, 0, 1.5}, {0, 0, 1}, 30},
                                             {{-0.5, 0, -1.5}, {-1.5, 0, -1.5}, {0, 0, 1}, 30}}});
    EXPECT_EQ(channel(shot.at(96, 64), 1), 0);
    EXPECT_EQ(shot.at(31, 64), green);
}

TEST_P(Ink, BlankSheetsHaveTheBackgroundsColourAndCurvesTheInks) {
    Scene scene = inked({ball});
    scene.lighting.shadows = scene.lighting.occlusion = true;
    scene.curves = {{.equation = {"x"}, .width = 30}};
    const Shot shot = draw(scene, {.size = ink_page, .samples = 2});
    EXPECT_EQ(shot.at(50, 64), paper);
    EXPECT_EQ(shot.at(64, 64), black);

    scene.curves = {};
    scene.lighting.ink = false;
    scene.lighting.background = {0.3, 0.52, 0.77};
    EXPECT_EQ(draw(scene, {.samples = 3}).count(to_pixel(scene.lighting.background)), 64 * 64);
}

}  // namespace
}  // namespace zeroset::test
