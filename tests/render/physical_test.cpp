// Physical shading, against what the laws of light give for simple scenes.
#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <random>

#include "app/render/footing.hpp"
#include "app/scene/presets.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Physical);

constexpr Material chalk{.color = Color{1}, .specular = 0};
constexpr Material mirror{.color = Color{1}, .metallic = 1, .roughness = 0};

Scene under_even_sky(const std::vector<std::string>& equations, const Material& material, const Color& sky) {
    Scene scene = lit_scene(equations);
    for (Surface& surface : scene.surfaces) surface.front = surface.back = material;
    scene.lighting = {
        .shading = Lighting::Shading::physical, .lights = {}, .background = sky, .environment = {.even = sky}};
    return scene;
}

void look_down(Scene& scene) { scene.camera = flat_scene({}).camera; }

double linear(Pixel pixel, int index) { return glm::convertSRGBToLinear(Color{channel(pixel, index) / 255.0}).r; }
Color shown(double light) { return glm::convertLinearToSRGB(Color{light}); }

// The mean of a few pixels about (x, y) of a scene that is seen from above.
double light_at(const Shot& shot, double x, double y, int index = 0) {
    const double per_unit = shot.size.height / 4.0;
    const int column = static_cast<int>(std::lround(shot.size.width / 2.0 + x * per_unit));
    const int row = static_cast<int>(std::lround(shot.size.height / 2.0 - y * per_unit));
    double sum = 0;
    for (int i = 0; i < 4; ++i) sum += linear(shot.at(column - i % 2, row - i / 2), index);
    return sum / 4;
}

Shot sampled_as(Renderer& renderer, const Subject& subject, Size size, int passes, const LightSampling& sampling) {
    Shot shot(size);
    Frame frame{.scene = subject.scene,
                .geometry = *subject.geometry(),
                .size = size,
                .sample_count = passes,
                .light_sampling = sampling};
    for (; frame.sample < passes; ++frame.sample) renderer.draw(frame, shot.target());
    return shot;
}

TEST_P(Physical, AWhiteSurfaceVanishesUnderAnEvenSky) {
    std::mt19937 random(17);
    const auto part = [&] { return std::uniform_real_distribution<>()(random); };
    const auto some = [&] { return random() % 2 == 0 ? part() : static_cast<double>(random() % 2); };
    for (int trial = 0; trial < 12; ++trial) {
        const Material material{.color = Color{1}, .specular = some(), .metallic = some(), .roughness = some()};
        const Color sky = trial == 0 ? Color{1} : glm::round(Color{part(), part(), part()} * 255.0) / 255.0;
        Scene scene = under_even_sky({cayley_cubic}, material, sky);
        if (trial % 3 == 1) scene.surfaces[0].transmission = some();
        if (trial % 4 == 1) scene.surfaces[0].opacity = part();
        scene.lighting.floor = trial % 2 == 1;
        if (trial % 4 == 3) scene.lighting.floor_color = Color{1};
        for (const int samples : {1, 3}) {
            const Shot shot = draw(scene, {.samples = samples});
            ASSERT_GT(shot.hits(), 1000);
            EXPECT_EQ(count_differences(
                          shot, [&](double, double) { return to_pixel(sky); }, 1),
                      0)
                << "trial " << trial;
        }
    }
}

TEST_P(Physical, AConvexSurfaceShowsItsColourTimesTheSky) {
    for (const double metallic : {0, 1}) {
        Scene scene = under_even_sky({ball}, {.color = {0.8, 0.5, 0.2}, .specular = 0, .metallic = metallic}, Color{1});
        look_down(scene);
        EXPECT_LE(difference(draw(scene).at(32, 32), to_pixel({0.8, 0.5, 0.2})), 1) << metallic;
    }
}

TEST_P(Physical, ALampLightsByTheCosineAndExposureCountsStops) {
    Scene scene = under_even_sky({ball}, chalk, Color{0});
    look_down(scene);
    scene.lighting.lights = {{.position = {1, 0, 1}, .intensity = 0.3}};
    for (const double stops : {0, 1, -2}) {
        scene.lighting.exposure = stops;
        const Shot shot = draw(scene, {.size = {256, 256}});
        for (const double x : {-0.5, 0.0, 0.5}) {
            const double expected = 0.3 * std::exp2(stops) * (x + std::sqrt(1 - x * x)) / std::sqrt(2);
            EXPECT_NEAR(light_at(shot, x, 0), expected, 0.03 * expected) << x << ", " << stops;
        }
    }
}

// A ball hides the part sin^2 of the sky from a point of the floor, times the cosine of its centre's direction.
TEST_P(Physical, AFloorShowsTheSkyThatABallHides) {
    Scene scene = under_even_sky({ball}, {.color = Color{0}, .specular = 0}, shown(0.5));
    look_down(scene);
    scene.clip.radius = 1.1;
    scene.lighting.floor = true;
    scene.lighting.floor_color = Color{1};
    const Shot shot = draw(scene, {.size = {128, 128}, .samples = 24});
    for (const double x : {1.25, 1.5, 1.875})
        EXPECT_NEAR(light_at(shot, x, 0), 0.5 * (1 - std::pow(1 + x * x, -1.5)), 0.008) << x;
}

// Each point of a bowl that is a half sphere sees sky and bowl in equal parts.
TEST_P(Physical, LightBouncesInABowl) {
    for (const double albedo : {0.3, 0.8}) {
        Scene scene = under_even_sky({ball}, {.color = shown(albedo), .specular = 0}, shown(0.6));
        look_down(scene);
        scene.clip.cut = CuttingPlane{{0, 0, 1}};
        const double expected = 0.6 * albedo / (2 - albedo);
        const Shot shot = draw(scene, {.samples = 24});
        for (const double x : {0.0, 0.5}) EXPECT_NEAR(light_at(shot, x, 0), expected, 0.03 * expected) << albedo;
    }
}

TEST_P(Physical, AMirrorShowsTheSurfaceAndItsSides) {
    Scene scene = under_even_sky({"z - x", "(x + 1.2)^2 + y^2 + z^2 - 0.25"}, mirror, Color{1});
    look_down(scene);
    scene.surfaces[1].front = {.color = {0, 1, 0}, .specular = 0};
    scene.surfaces[1].back = {.color = {1, 0, 0}, .specular = 0};
    const Shot shot = draw(scene);
    EXPECT_LT(light_at(shot, 0, 0, 0), 0.01);
    EXPECT_GT(light_at(shot, 0, 0, 1), 0.7);
    EXPECT_GT(light_at(shot, 0, 0.75, 0), 0.99);
}

TEST_P(Physical, GlassTintsAndMirrorsMoreWhenSeenAslant) {
    Scene scene = under_even_sky({"z"}, {.color = {1, shown(0.5).r, 0}, .roughness = 0}, Color{0});
    look_down(scene);
    scene.surfaces[0].transmission = 1;
    scene.lighting.background = shown(0.6);
    constexpr double both_faces = 2 * 0.04 / 1.04;
    const Shot through = draw(scene);
    for (int i = 0; i < 3; ++i)
        EXPECT_NEAR(light_at(through, 0, 0, i), 0.6 * (1 - both_faces) * (1 - i / 2.0), 0.006) << i;

    std::swap(scene.lighting.background, *scene.lighting.environment.even);
    EXPECT_NEAR(light_at(draw(scene), 0, 0), 0.6 * both_faces, 0.002);
    scene.surfaces[0].equation = {"z - 5*x"};  // At 79 degrees, where Fresnel's own law gives 0.35 for one face.
    EXPECT_NEAR(light_at(draw(scene), 0, 0), 0.6 * 2 * 0.35 / 1.35, 0.02);
}

TEST_P(Physical, TheToneCurveKeepsHues) {
    Scene scene = under_even_sky({"z"}, {.color = {1, 0.7, 0.3}, .specular = 0}, Color{0});
    look_down(scene);
    double last = 0;
    const auto hue = [](double r, double g, double b) { return (g - b) / (r - b); };
    const Color given = glm::convertSRGBToLinear(scene.surfaces[0].front.color);
    for (const double intensity : {0.5, 1.0, 2.0, 5.0}) {
        scene.lighting.lights = {{.intensity = intensity}};
        const Pixel pixel = draw(scene).at(32, 32);
        EXPECT_NEAR(hue(linear(pixel, 0), linear(pixel, 1), linear(pixel, 2)), hue(given.r, given.g, given.b), 0.02)
            << intensity;
        EXPECT_GT(linear(pixel, 0), last);
        last = linear(pixel, 0);
    }
}

TEST_P(Physical, ACaughtShadowLooksTheSameOnAWhitePageAsOnAWhiteBackground) {
    Scene scene = under_even_sky({ball}, {.color = {0.5, 0.5, 0.5}}, Color{0.6});
    scene.clip.radius = 1.1;
    scene.lighting.lights = {{.position = {-1, 1, 0.3}, .intensity = 0.5}};
    scene.lighting.floor = true;
    scene.lighting.background = Color{1};
    const Options options{.size = {160, 64}, .samples = 4};
    const Shot opaque = draw(scene, options);
    const Shot clear = draw(scene, {.size = options.size, .samples = options.samples, .transparent = true});
    int shadowed = 0;
    const std::size_t row = options.size.width;
    for (std::size_t i = row; i + row < clear.pixels.size(); ++i) {
        const double alpha = channel(clear.pixels[i], 3) / 255.0;
        const auto on_ball = [&](std::size_t pixel) { return !std::isinf(clear.depth[pixel]); };
        if (on_ball(i - 1) || on_ball(i + 1) || on_ball(i - row) || on_ball(i + row)) continue;
        shadowed += alpha > 0.1;
        EXPECT_NEAR(channel(clear.pixels[i], 1) * alpha + 255 * (1 - alpha), channel(opaque.pixels[i], 1), 8) << i;
    }
    EXPECT_GT(shadowed, 200);
    EXPECT_EQ(clear.at(0, 0), 0U);
    EXPECT_EQ(opaque.at(0, 0), to_pixel(Color{1}));
}

Scene showpiece(std::string_view material) {
    Scene scene = lit_scene({cayley_cubic});
    apply_preset(scene.surfaces[0], *std::ranges::find(material_presets(), material, &MaterialPreset::name));
    apply_preset(scene.lighting, *std::ranges::find(lighting_presets(), "museum", &LightingPreset::name));
    return scene;
}

TEST_P(Physical, PathsThroughCellsAgreeWithExactOnes) {
    for (const char* material : {"silver", "porcelain", "glass"}) {
        Scene scene = showpiece(material);
        scene.clip.inequalities.push_back({"x^2 + y^2 - 0.1"});
        const Subject subject{scene};
        const Shot exact = sampled_as(*renderer, subject, {48, 48}, 2, {.stride = 1, .exact = true});
        EXPECT_LT(count_differences(sampled_as(*renderer, subject, {48, 48}, 2, {.stride = 1}), exact, 8),
                  exact.hits() / 25)
            << material;
    }
}

TEST_P(Physical, APictureDoesNotDependOnHowItIsCutUp) {
    for (const char* material : {"gold", "glass"}) {
        const Subject subject{showpiece(material)};
        const Size size{96, 96};
        Shot cut(size);
        Frame frame{.scene = subject.scene, .geometry = *subject.geometry(), .size = size, .sample_count = 2};
        for (; frame.sample < 2; ++frame.sample) {
            for (const Rows rows : {Rows{0, 37}, Rows{37, 59}}) {
                frame.slice = rows;
                renderer->draw(frame, cut.target());
            }
        }
        EXPECT_LE(count_differences(cut, draw(subject, {.size = size, .samples = 2}), 2), 10) << material;
    }
}

TEST_P(Physical, TheFirstPassIsCloseToTheSettledPicture) {
    const Subject subject{showpiece("plaster")};
    const Size size{128, 128};
    const Shot first = draw(subject, {.size = size});
    // Edges alone, which one ray a pixel leaves jagged, are a twentieth of it.
    EXPECT_LT(count_differences(first, draw(subject, {.size = size, .samples = 12}), 24), 128 * 128 / 10);
}

TEST(Footing, IsWhereTheSurfaceWouldStand) {
    const std::vector<std::pair<std::string, double>> cases{
        {"(x - 0.3)^2 + (y + 0.5)^2 + z^2 - 0.5", -std::sqrt(0.5)},
        {"(x^2 + y^2 + z^2 + 0.91)^2 - 4*(x^2 + y^2)", -0.3},
        {"x^2 + y^2 - 1", -std::sqrt(3.0)},  // Upright, down to its rim.
        {"x^2 + y^2 - (z + 1)^3*(1 - z)", -1},
        {"(x^2 + y^2 + (z - 1)^2 - 0.25)*((x - 1)^2 + y^2 + (z + 1)^2 - 0.09)", -1.3},
        {"z - 0.7", 0.7},
        {"x^2 + y^2 + z^2 + 1", -2}};
    Footing footing;
    for (const auto& [equation, lowest] : cases) {
        Scene scene = lit_scene({equation});
        scene.lighting.floor = true;
        const double height = footing.floor_height(scene, *Subject{scene}.geometry());
        EXPECT_NEAR(height, lowest, 0.02) << equation;
    }
}

}  // namespace
}  // namespace zeroset::test
