// Sides, transparency, shadows, occlusion and anti-aliasing, against pictures worked out by hand.
#include <fmt/format.h>

#include <cmath>

#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Shading);

// Red where one distant lamp reaches, by the cosine of its angle, and otherwise black.
Scene under_one_lamp(const std::vector<std::string>& equations, const Vec3& towards) {
    Scene scene = flat_scene(equations);
    for (Surface& surface : scene.surfaces)
        surface.front = surface.back = {.color = {1, 0, 0}, .ambient = 0, .diffuse = 1, .specular = 0};
    scene.lighting = {.lights = {{.position = towards}}, .shadows = true, .background = Color{0}};
    scene.lighting.softness = 0;
    return scene;
}

Scene without_shadows(Scene scene) {
    scene.lighting.shadows = false;
    return scene;
}

TEST_P(Shading, TheFrontIsWhereFIsPositive) {
    const std::vector<std::pair<const char*, Pixel>> cases{
        {"z", red},          {"-z", blue},         {"z^3", red},          {"-z^3", blue},
        {"z^2", red},        {"-z^2", blue},       {"-2*z^4", blue},      {"z*(z + 1)^2", red},
        {"z*(x - 9)", blue}, {"z^2*(z + 1)", red}, {"z^2*(z - 9)", blue}, {"-z^3*(z + 1)^2", blue}};
    for (const auto& [equation, color] : cases) {
        const Shot shot = draw(flat_scene({equation}));
        EXPECT_GT(shot.hits(), 3000) << equation;
        EXPECT_EQ(shot.count(color), shot.hits()) << equation;
    }
}

TEST_P(Shading, ADoubleSheetTakesTheSignAroundIt) {
    Scene scene = flat_scene({"z^2*x"});
    scene.clip.radius = 4;
    EXPECT_EQ(count_differences(draw(scene), [](double x, double) { return x > 0 ? red : blue; }), 0);
    scene.camera.position.z = -5;
    EXPECT_EQ(count_differences(draw(scene), [](double x, double) { return x < 0 ? red : blue; }), 0);
}

TEST_P(Shading, ClearSurfacesBlendFromFrontToBack) {
    for (const int count : {1, 2, 5, max_surfaces}) {
        // 7 shares no factor with any count, so this shuffles the planes.
        const auto level_of = [&](int surface) { return (7 * surface + 1) % count; };
        const auto color_of = [](int level) { return Color{level % 2, level % 3 / 2.0, level / 16.0}; };
        std::vector<std::string> planes;
        planes.reserve(count);
        for (int i = 0; i < count; ++i) planes.push_back(fmt::format("z - {}/10 + x/7", level_of(i)));
        Scene scene = flat_scene(planes);
        scene.clip.radius = 4;
        scene.lighting.background = {0, 1, 1};
        Color expected = scene.lighting.background;
        for (int i = 0; i < count; ++i) {
            scene.surfaces[i].front.color = color_of(level_of(i));
            scene.surfaces[i].opacity = 0.25;
            expected = 0.75 * expected + 0.25 * color_of(i);
        }
        const Shot shot = draw(scene, {.size = {19, 19}});
        EXPECT_EQ(count_differences(
                      shot, [&](double, double) { return to_pixel(expected); }, 1),
                  0)
            << count;
    }
}

TEST_P(Shading, AClearBallShowsItsInsideAndKeepsItsDepth) {
    Scene scene = flat_scene({ball});
    const Shot opaque = draw(scene);
    scene.surfaces[0].opacity = 0.6;
    const Shot clear = draw(scene);
    const auto expected = [](double x, double y) { return std::hypot(x, y) < 1 ? to_pixel({0.6, 0, 0.24}) : black; };
    EXPECT_EQ(count_differences(clear, expected, 1), 0);
    EXPECT_TRUE(clear.depth == opaque.depth);
}

TEST_P(Shading, ABallCastsItsShadowOnAPlane) {
    Scene scene = under_one_lamp({"x^2 + y^2 + z^2 - 0.25", "z + 1"}, {1, 0, 1});
    scene.clip.radius = 4;
    const Shot bright = draw(without_shadows(scene));
    for (const double opacity : {1.0, 0.5}) {
        scene.surfaces[0].opacity = opacity;
        const Shot shot = draw(scene);
        // Light passes the ball's sheet twice.
        const double passed = std::sqrt(0.5) * (1 - opacity) * (1 - opacity);
        const Pixel shaded = to_pixel({std::max(0.0, 1.055 * std::pow(passed, 1 / 2.4) - 0.055), 0, 0});
        const auto expected = [&](double x, double y) {
            if (std::hypot(x, y) < 0.5) return shot.at(static_cast<int>(32 + 16 * x), static_cast<int>(32 - 16 * y));
            return (x + 1) * (x + 1) / 2 + y * y < 0.25 ? shaded : bright.at(0, 0);
        };
        EXPECT_EQ(count_differences(shot, expected, 1), 0) << opacity;
    }
}

TEST_P(Shading, ShadowsLeaveNoAcne) {
    // Nothing that can be seen is in shadow: the surface is convex, or the lamp is in its opening or behind the eye.
    const std::vector<std::pair<const char*, Vec3>> cases{{ball, {1, 2, 1}},
                                                          {"x^8 + y^8 + z^8 - 1", {-3, 1, 0.5}},
                                                          {"z - x/3", {1, 0, 0.4}},
                                                          {"x^2 + y^2 - z^2", {0.3, 0.2, 1}},
                                                          {"(x^2 + y^2 + z^2 - 1)^2", {1, 0, 0}},
                                                          {cayley_cubic, {0, 0, 1}},
                                                          {"x^2*y^2 + y^2*z^2 + z^2*x^2 - 3*x*y*z", {0, 0, 1}}};
    for (const auto& [equation, towards] : cases) {
        const Scene scene = under_one_lamp({equation}, towards);
        const Shot shot = draw(scene, {.size = {65, 65}});
        EXPECT_GT(65 * 65 - shot.count(black), 200) << equation;
        // The middle pixel's ray to the lamp runs along a bare line of the last surface, and may count as meeting it.
        const int excused = equation == cases.back().first ? 1 : 0;
        EXPECT_LE(count_differences(shot, draw(without_shadows(scene), {.size = {65, 65}}), 1), excused) << equation;
    }
}

TEST_P(Shading, NothingBehindAPointLampCastsAShadow) {
    Scene scene = under_one_lamp({ball}, {0, 0, 0});
    scene.lighting.shading = Lighting::Shading::classic;
    scene.camera = {.position = {0, 0, 0}, .target = {1, 0, 0}};
    EXPECT_EQ(draw(scene).count(red), square.width * square.height);
}

TEST_P(Shading, OcclusionDarkensHollowsAndNotABall) {
    const auto dimly_lit = [](const char* equation) {
        Scene scene = flat_scene({equation});
        scene.surfaces[0].front.ambient = 0.5;
        scene.lighting.occlusion = true;
        return scene;
    };
    const Shot convex = draw(dimly_lit(ball));
    const Pixel open = convex.at(32, 32);
    EXPECT_GE(channel(open, 0), 127);
    EXPECT_EQ(convex.count(open), convex.hits());

    const Shot groove = draw(dimly_lit("z^2 - 9*x^2"), {.samples = 16});
    EXPECT_LT(channel(groove.at(33, 32), 0), 0.7 * channel(open, 0));
    EXPECT_LT(channel(groove.at(33, 32), 0), channel(groove.at(40, 32), 0));
}

// Its edge halves the pixels of the middle column.
Scene right_half_red() {
    Scene scene = flat_scene({"z"});
    scene.clip.radius = 4;
    scene.clip.inequalities.push_back({"x"});
    return scene;
}

TEST_P(Shading, SamplesAreAveragedInLinearLight) {
    const Shot shot = draw(right_half_red(), {.size = {5, 5}, .samples = 64});
    EXPECT_EQ(shot.at(1, 2), black);
    EXPECT_NEAR(channel(shot.at(2, 2), 0), 188, 6);
    EXPECT_EQ(shot.at(3, 2), red);
}

TEST_P(Shading, TheBackgroundIsTheSameAtAnyNumberOfSamples) {
    Scene scene = lit_scene({ball});
    for (int tenths = 0; tenths <= 10; ++tenths) {
        scene.lighting.background = {tenths / 10.0, 0.5, 0.02 * tenths};
        for (const int samples : {1, 2, 7})
            EXPECT_EQ(draw(scene, {.size = {4, 4}, .samples = samples}).at(0, 0), to_pixel(scene.lighting.background));
    }
}

TEST_P(Shading, TransparentEdgesKeepTheirColour) {
    Scene scene = right_half_red();
    scene.lighting.background = {0, 1, 0};
    const Shot shot = draw(scene, {.size = {5, 5}, .samples = 64, .transparent = true});
    EXPECT_EQ(shot.at(1, 2), 0U);
    EXPECT_EQ(shot.at(2, 2) | black, red);
    EXPECT_NEAR(channel(shot.at(2, 2), 3), 128, 9);
    EXPECT_EQ(shot.at(3, 2), red);

    const Shot single = draw(scene, {.transparent = true});
    EXPECT_EQ(single.count(red), 32 * 64);
    EXPECT_EQ(single.count(0), 32 * 64);
    scene.surfaces[0].opacity = 0.4;
    EXPECT_EQ(draw(scene, {.transparent = true}).count(0x660000ff), 32 * 64);
}

}  // namespace
}  // namespace zeroset::test
