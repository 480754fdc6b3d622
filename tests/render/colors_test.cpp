#include <gmock/gmock.h>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <cmath>
#include <random>

#include "app/render/color_maps.hpp"
#include "app/render/color_scale.hpp"
#include "app/render/legend.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Colors);

constexpr const char* torus = "(x^2 + y^2 + z^2 + 1.25^2 - 0.5^2)^2 - 4*1.25^2*(x^2 + y^2)";
constexpr const char* enneper =
    "64z^9 - 128z^7 + 64z^5 - 702x^2y^2z^3 - 18x^2y^2z + 144(y^2z^6 - x^2z^6) + 162(y^4z^2 - x^4z^2) + 27(y^6 - x^6)"
    " + 9(x^4z + y^4z) + 48(x^2z^3 + y^2z^3) - 432(x^2z^5 + y^2z^5) + 81(x^4y^2 - x^2y^4) + 240(y^2z^4 - x^2z^4)"
    " - 135(x^4z^3 + y^4z^3)";
constexpr const char* decic =
    "8(x^2 - phi^4y^2)(y^2 - phi^4z^2)(z^2 - phi^4x^2)(x^4 + y^4 + z^4 - 2x^2y^2 - 2x^2z^2 - 2y^2z^2)"
    " + (3 + 5phi)(x^2 + y^2 + z^2 - 1)^2(x^2 + y^2 + z^2 - 2 + phi)^2";

Scene colored(const std::string& equation, const std::string& by, std::optional<double> min = {},
              std::optional<double> max = {}) {
    Scene scene = flat_scene({equation});
    Surface& surface = scene.surfaces[0];
    surface.color_by = {by};
    surface.color_min = min;
    surface.color_max = max;
    surface.legend = false;
    return scene;
}

ColorScale scale_in(const Scene& scene) { return scale_of(scene, *Study(scene).geometry(), 0).value(); }

// For an orthographic camera. A value of NaN should show as the neutral colour.
int count_wrong(const Shot& shot, const Scene& scene, const std::function<double(const Vec3&)>& value_at) {
    const ColorScale scale = scale_in(scene);
    const Camera& camera = scene.camera;
    const Vec3 forward = glm::normalize(camera.target - camera.position);
    const Vec3 right = glm::normalize(glm::cross(forward, camera.up));
    const double pixel = camera.height / shot.size.height;
    EXPECT_GT(shot.hits(), 100);
    int wrong = 0;
    for (int row = 0; row < shot.size.height; ++row) {
        for (int column = 0; column < shot.size.width; ++column) {
            const double depth = shot.depth[row * shot.size.width + column];
            if (std::isinf(depth)) continue;
            const Vec3 aside = right * (column + 0.5 - shot.size.width / 2.0) +
                               glm::cross(forward, right) * (row + 0.5 - shot.size.height / 2.0);
            const double value = value_at(camera.position + forward * depth + aside * pixel);
            const Color color = std::isnan(value) ? neutral_color(scale.map) : scale.color_at(scale.place_of(value));
            wrong += difference(shot.at(column, row), to_pixel(color)) > 2;
        }
    }
    return wrong;
}

Scene from_aside(Scene scene) {
    scene.camera.position = scene.camera.target + Vec3{3, 2, 4};
    return scene;
}

// From the exact polynomial's exact derivatives, at the nearest point of the surface.
std::function<double(const Vec3&)> exact_mean_curvature(const Scene& scene) {
    const Polynomial f = build_model(scene).surfaces[0].odd.expanded;
    std::vector<Polynomial> derivatives;
    derivatives.reserve(12);
    for (int i = 0; i < 12; ++i) derivatives.push_back((i < 3 ? f : derivatives[i / 3 - 1]).derivative(i % 3));
    return [f, derivatives](const Vec3& start) {
        std::array<Rational, 3> point;
        for (int axis = 0; axis < 3; ++axis) point[axis] = Rational::from_double(start[axis]);
        const auto row = [&](int first) {
            const auto at = [&](int i) { return derivatives[first + i].evaluate(point).to_double(); };
            return Vec3{at(0), at(1), at(2)};
        };
        const Vec3 slope = row(0);
        const Vec3 step = slope * (f.evaluate(point).to_double() / glm::dot(slope, slope));
        for (int axis = 0; axis < 3; ++axis) point[axis] = point[axis] - Rational::from_double(step[axis]);
        const Vec3 gradient = row(0);
        const Vec3 normal = glm::normalize(gradient);
        const glm::dmat3 hessian{row(3), row(6), row(9)};
        return (hessian[0][0] + hessian[1][1] + hessian[2][2] - glm::dot(normal, hessian * normal)) /
               (2 * glm::length(gradient));
    };
}

TEST_P(Colors, ASphereHasItsCurvaturesInSceneUnits) {
    const auto check = [&](Scene scene, double value) {
        scene.clip.radius = 7;
        EXPECT_EQ(count_wrong(draw(scene), scene, [&](const Vec3&) { return value; }), 0)
            << scene.surfaces[0].equation.text << " by " << scene.surfaces[0].color_by.text;
    };
    check(colored("x^2 + y^2 + z^2 - 2.25", "gaussian_curvature", 0.44, 0.45), 1 / 2.25);
    check(colored(ball, "mean_curvature", -2, 2), 1);
    check(colored("1 - x^2 - y^2 - z^2", "mean_curvature", -2, 2), -1);
    check(colored("(x^2 + y^2 + z^2 - 1)^3", "H", -2, 2), 1);
    check(colored("(x^2 + y^2 + z^2 - 1)^2 (z + 50)", "K", 0, 3), 1);
    check(colored("z = sqrt(1 - x^2 - y^2)", "H", -2, 2), 1);
    check(colored(ball, "H + sqrt(H^2 - K)", 0, 3), 1);
}

TEST_P(Colors, ATorusHasItsCurvatures) {
    const auto around = [](const Vec3& p) { return (1 - 1.25 / std::hypot(p.x, p.y)) / 0.5; };
    const Scene gaussian = from_aside(colored(torus, "gaussian_curvature"));
    EXPECT_EQ(count_wrong(draw(gaussian), gaussian, [&](const Vec3& p) { return 2 * around(p); }), 0);
    const Scene mean = from_aside(colored(torus, "mean_curvature"));
    EXPECT_EQ(count_wrong(draw(mean), mean, [&](const Vec3& p) { return 1 + around(p) / 2; }), 0);
}

TEST_P(Colors, AnEllipsoidThroughATransformHasItsCurvature) {
    const Vec3 axes{1.8, 1.1, 0.7};
    Scene scene = from_aside(colored("x^2 + (y/40)^2 + (z - 9)^2 - 1", "K"));
    scene.transform = {{{1 / axes.x, 0, 0}, {0, 40 / axes.y, 0}, {0, 0, 1 / axes.z}}, {0, 0, 9}};
    const auto gaussian = [&](const Vec3& p) {
        const Vec3 normal = p / (axes * axes);
        return std::pow(axes.x * axes.y * axes.z * glm::dot(normal, normal), -2);
    };
    EXPECT_EQ(count_wrong(draw(scene), scene, gaussian), 0);
}

TEST_P(Colors, EnnepersSurfaceIsMinimalEvenWhereItCrossesItself) {
    for (const std::optional<double> reach : {std::optional<double>(), std::optional(1e-5)}) {
        Scene scene = from_aside(colored(enneper, "mean_curvature", {}, reach));
        scene.surfaces[0].color_map = ColorMap::balance;
        scene.clip.radius = 5;
        scene.camera.position *= 2;
        scene.camera.height = 10;
        EXPECT_EQ(count_wrong(draw(scene), scene, [](const Vec3&) { return 0; }), 0);
    }
}

TEST_P(Colors, HighDegreesMatchExactArithmetic) {
    Scene chmutov = from_aside(colored("chebyshev(16, x) + chebyshev(16, y) + chebyshev(16, z) + 1", "H"));
    chmutov.camera.height = 2;
    for (const Scene& scene : {chmutov, from_aside(colored(decic, "H"))})
        EXPECT_EQ(count_wrong(draw(scene, {.size = {24, 24}}), scene, exact_mean_curvature(scene)), 0);
}

TEST_P(Colors, AZoomOnANodeMatchesExactArithmetic) {
    for (const double height : {1e-3, 1e-6, 1e-9}) {
        Scene scene = colored(cayley_cubic, "H", -5 / height, 5 / height);
        scene.camera.target = {-1, -1, -1};
        scene.camera.position = scene.camera.target + Vec3{3, -2, -1} * height;
        scene.camera.height = height;
        EXPECT_EQ(count_wrong(draw(scene, {.size = {32, 32}}), scene, exact_mean_curvature(scene)), 0) << height;
    }
}

TEST_P(Colors, FormulasNeedNotBeAlgebraic) {
    using Function = std::function<double(const Vec3&)>;
    const std::pair<const char*, Function> cases[]{
        {"z", [](const Vec3& p) { return p.z; }},
        {"sqrt(x^2+y^2)", [](const Vec3& p) { return std::hypot(p.x, p.y); }},
        {"abs(z) - |x|", [](const Vec3& p) { return std::abs(p.z) - std::abs(p.x); }},
        {"x/(y + 3)", [](const Vec3& p) { return p.x / (p.y + 3); }},
        {"sin(5x)", [](const Vec3& p) { return std::sin(5 * p.x); }},
        {"atan(y/x)", [](const Vec3& p) { return std::atan(p.y / p.x); }},
        {"log(x)", [](const Vec3& p) { return std::log(p.x); }},
        {"cbrt(x) + 2^y", [](const Vec3& p) { return std::cbrt(p.x) + std::exp2(p.y); }},
        {"max(x, y)^2 + 1000", [](const Vec3& p) { return std::pow(std::max(p.x, p.y), 2) + 1000; }},
        {"1e60 exp(wave)", [](const Vec3& p) { return 1e60 * std::exp(std::cos(2 * p.y)); }},
        {"7", [](const Vec3&) { return 7; }},
    };
    for (const auto& [text, value] : cases) {
        Scene scene = colored("z = 0.3x - 0.2y", text);
        scene.parameters = {{"a", 2}};
        scene.definitions["wave"] = {"cos(a y)"};
        EXPECT_EQ(count_wrong(draw(scene), scene, value), 0) << text;
    }
}

TEST_P(Colors, RandomFormulasMatchTheirValues) {
    struct Tree {
        std::string text;
        std::function<double(const Vec3&)> value;
    };
    std::mt19937 random(17);
    for (int round = 0; round < 8; ++round) {
        std::vector<Tree> trees{{"x", [](const Vec3& p) { return p.x; }}, {"y", [](const Vec3& p) { return p.y; }}};
        for (int i = 0; i < 7; ++i) {
            const Tree a = trees.back();
            const Tree b = trees[random() % trees.size()];
            const Tree choices[]{
                {"(" + a.text + " - " + b.text + " + y)", [=](const Vec3& p) { return a.value(p) - b.value(p) + p.y; }},
                {"(" + a.text + "*" + b.text + ")", [=](const Vec3& p) { return a.value(p) * b.value(p); }},
                {"sin(" + a.text + ")", [=](const Vec3& p) { return std::sin(a.value(p)); }},
                {"(" + b.text + "/cosh(" + a.text + "))",
                 [=](const Vec3& p) { return b.value(p) / std::cosh(a.value(p)); }}};
            trees.push_back(choices[random() % 4]);
        }
        const Scene scene = colored("z", trees.back().text, -3, 3);
        EXPECT_EQ(count_wrong(draw(scene, {.size = {24, 24}}), scene, trees.back().value), 0) << trees.back().text;
    }
}

TEST_P(Colors, ANarrowRangeInAZoomIsSmooth) {
    Scene scene = colored("z", "x", 1 - 2e-9, 1 + 2e-9);
    scene.camera.target = {1, 0, 0};
    scene.camera.position = {1, 0, 5};
    scene.camera.height = 4e-9;
    EXPECT_EQ(count_wrong(draw(scene), scene, [](const Vec3& p) { return p.x; }), 0);
}

TEST_P(Colors, ClearLayersAndCurvesKeepTheirOwn) {
    Scene scene = colored("z^2 - 1", "z", -1, 1);
    scene.surfaces[0].opacity = 0.5;
    scene.surfaces.push_back(flat_scene({"z + 1.5"}).surfaces[0]);
    scene.curves.push_back({.equation = {"x - 0.5"}, .color = {0, 1, 0}, .width = 4});
    scene.scale_lines = false;
    const Shot shot = draw(scene);
    const MapColors& colors = colors_of(ColorMap::balance);
    EXPECT_LE(difference(shot.at(28, 32), to_pixel(0.5 * colors.back() + 0.25 * (colors.front() + Color{1, 0, 0}))), 1);
    EXPECT_EQ(shot.at(40, 32), green);
}

TEST_P(Colors, ALegendSitsBesideTheSurfaceAndShowsItsMap) {
    for (const Size size : {Size{480, 300}, Size{300, 480}}) {
        Scene scene = colored(ball, "z");
        scene.camera.height = 2.2 * size.height / 300;
        const Shot plain = draw(scene, {.size = size});
        scene.surfaces[0].legend = true;
        const Shot shot = draw(scene, {.size = size});
        std::vector<Pixel> added;
        for (std::size_t i = 0; i < shot.pixels.size(); ++i) {
            if (shot.pixels[i] == plain.pixels[i]) continue;
            ASSERT_EQ(plain.pixels[i], black);
            added.push_back(shot.pixels[i]);
        }
        for (const Color& color : colors_of(ColorMap::balance))
            EXPECT_TRUE(std::ranges::any_of(added, [&](Pixel own) { return difference(own, to_pixel(color)) < 6; }));
    }
}

TEST(ColorRange, TakesBoundedValuesWhole) {
    const ColorScale height = scale_in(colored(ball, "z"));
    EXPECT_EQ(height, (ColorScale{ColorMap::balance, false, -1, 0, 1, false, false}));
    EXPECT_EQ(scale_in(colored(ball, "abs(z)")), (ColorScale{ColorMap::ocean, false, 0, 0.5, 1, false, false}));
    EXPECT_NEAR(scale_in(colored(torus, "K")).low, -8.0 / 3, 0.2);
}

TEST(ColorRange, LeavesOutTheTailAtSingularPoints) {
    const ColorScale scale = scale_in(colored(cayley_cubic, "abs(H)"));
    EXPECT_LT(scale.high, 5);
    EXPECT_TRUE(scale.goes_higher);
    EXPECT_FALSE(scale.goes_lower);
}

TEST(ColorRange, PutsAConstantInTheMiddle) {
    EXPECT_NEAR(scale_in(colored(ball, "K")).place_of(1), 0.5, 1e-6);
    EXPECT_NEAR(scale_in(colored("(x - 1)^2 + y^2 + z^2 - 1e-6", "K")).place_of(1e6), 0.5, 1e-6);
    EXPECT_EQ(scale_in(colored("x^2 + y^2 - z^2", "K")),
              (ColorScale{ColorMap::balance, false, -1, 0, 1, false, false}));
}

TEST(ColorRange, FollowsTheClipRegionButNotTheCamera) {
    Study study(colored(ball, "z"));
    const auto scale = [&] { return scale_of(study.scene, *study.geometry(), 0).value(); };
    const ColorScale whole = scale();
    EXPECT_EQ(scale_in(from_aside(study.scene)), whole);
    study.scene.clip.cut = CuttingPlane{{0, 0, -1}, -0.5};
    EXPECT_NEAR(scale().low, 0.5, 0.021);
    study.scene.surfaces[0].inequalities = {{"0.64 - z^2"}};
    EXPECT_NEAR(scale().high, 0.8, 0.021);
    study.scene.surfaces[0].color_by = {"2z"};
    EXPECT_NEAR(scale().high, 1.6, 0.041);
}

TEST(ColorRange, KeepsTheEndsThatAreGiven) {
    EXPECT_EQ(scale_in(colored(ball, "z", -0.5, 2)), (ColorScale{ColorMap::balance, false, -0.5, 0, 2, true, false}));
    EXPECT_EQ(scale_in(colored(ball, "z", 0, {})), (ColorScale{ColorMap::ocean, false, 0, 0.5, 1, true, false}));
    EXPECT_EQ(scale_in(colored(ball, "z", {}, 0.5)), (ColorScale{ColorMap::balance, false, -0.5, 0, 0.5, true, true}));
    EXPECT_EQ(scale_in(colored(ball, "z", 5, {})).low, 5);
    EXPECT_GT(scale_in(colored(ball, "z", 5, {})).high, 5);
    EXPECT_EQ(scale_in(colored(ball, "z", 1, 0)).color_at(0), colors_of(ColorMap::ocean).back());
}

TEST(ColorFormula, AMistakeIsLocated) {
    for (const auto& [text, place] : {std::pair{"sin(x) + oops", 9}, {"z > 0", 0}, {"x + * y", 4}, {"x = y = 0", 0}}) {
        try {
            build_model(colored(ball, text));
            ADD_FAILURE() << text;
        } catch (const SceneFormulaError& error) {
            EXPECT_EQ(error.formula, (FormulaId{FormulaId::Role::coloring, 0}));
            EXPECT_EQ(error.begin, place) << text;
        }
    }
    EXPECT_THROW(build_model(colored("z - sin(x)", "z")), SceneFormulaError);
}

TEST(ColorFormula, ItsNamesCountAndTheScenesOwnWin) {
    Scene scene = colored(ball, "a K + b mean_curvature + H");
    scene.parameters = {{"a", 1}, {"H", 3}, {"idle", 1}};
    EXPECT_THAT(find_names(scene).used, testing::ElementsAre("a", "H"));
    EXPECT_THAT(find_names(scene).unknown, testing::ElementsAre("b"));
    scene.parameters.push_back({"b", 2});
    EXPECT_NEAR(scale_in(scene).middle, 6, 1e-6);
}

TEST(ColorFormula, ItsTitleIsTypeset) {
    EXPECT_EQ(legend_title(" gaussian_curvature"), "K");
    EXPECT_EQ(legend_title("sqrt(x**2 + y^(1/3))*2 - abs(mean_curvature)"), "√(x^2 + y^{1/3})·2 - |H|");
    EXPECT_TRUE(legend_title(std::string(1000, 'x')).ends_with("x…"));
}

// The inverse of what the maps are made with, from OKLab's definition.
Vec3 to_oklab(const Color& color) {
    const glm::dmat3 to_cones{{0.4122214708, 0.5363325363, 0.0514459929},
                              {0.2119034982, 0.6806995451, 0.1073969566},
                              {0.0883024619, 0.2817188376, 0.6299787005}};
    const glm::dmat3 to_lab{{0.2104542553, 0.7936177850, -0.0040720468},
                            {1.9779984951, -2.4285922050, 0.4505937099},
                            {0.0259040371, 0.7827717662, -0.8086757660}};
    return glm::pow(glm::convertSRGBToLinear(color) * to_cones, Vec3{1.0 / 3}) * to_lab;
}

TEST(ColorMaps, HaveEvenStepsAndEvenLightness) {
    for (const ColorMap map :
         {ColorMap::ocean, ColorMap::ember, ColorMap::grey, ColorMap::balance, ColorMap::spectrum}) {
        const MapColors& colors = colors_of(map);
        const Vec3 first = to_oklab(colors[1]) - to_oklab(colors[0]);
        EXPECT_GT(first.x, 0.005);
        for (int i = 0; i < dye_intervals; ++i) {
            const Vec3 step = to_oklab(colors[i + 1]) - to_oklab(colors[i]);
            const double way = map == ColorMap::balance && i >= dye_intervals / 2 ? -1 : 1;
            EXPECT_NEAR(step.x / first.x, way, 0.01) << static_cast<int>(map) << " at " << i;
            EXPECT_NEAR(glm::length(step) / glm::length(first), 1, 0.01) << static_cast<int>(map) << " at " << i;
            EXPECT_GT(glm::distance(to_oklab(colors[i]), to_oklab(neutral_color(map))), 0.04);
        }
    }
}

}  // namespace
}  // namespace zeroset::test
