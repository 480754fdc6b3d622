// Curves and marks keep their width on screen, and nearer sheets hide them.
#include <cmath>

#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Lines);

constexpr Color line_color{0, 1, 0};

int green_in_row(const Shot& shot, int row) {
    int count = 0;
    for (int column = 0; column < shot.size.width; ++column) count += channel(shot.at(column, row), 1) > 0;
    return count;
}

int green_pixels(const Shot& shot) {
    int count = 0;
    for (int row = 0; row < shot.size.height; ++row) count += green_in_row(shot, row);
    return count;
}

Scene with_curve(Scene scene, const char* equation, int surface = 0) {
    scene.curves.push_back({.surface = surface, .equation = {equation}, .color = line_color, .width = 4});
    return scene;
}

TEST_P(Lines, CurvesKeepTheirWidthWhateverTheSlopeAndScale) {
    for (const char* sheet : {"z", "z - 2*x", "z - y/2"}) {
        for (const char* curve : {"x", "1e9*x", "1e-9*x*(y + 9)", "x^2", "x^3"}) {
            for (const Size size : {square, Size{32, 150}}) {
                const Shot shot = draw(with_curve(flat_scene({sheet}), curve), {.size = size});
                EXPECT_EQ(green_in_row(shot, size.height / 2), 4) << curve << " on " << sheet;
            }
        }
    }
}

TEST_P(Lines, CurvesKeepTheirWidthInPerspectiveAndFollowTheLineScale) {
    Scene scene = with_curve(flat_scene({"z"}), "x");
    scene.camera = {.position = {0, -1.9, 0.6}, .fov = 60};
    scene.line_scale = 1.5;
    const Shot shot = draw(scene);
    for (int row = 27; row < 60; ++row) EXPECT_EQ(green_in_row(shot, row), 6) << row;
}

TEST_P(Lines, CurvesLieOnTheirOwnSurfaceAlone) {
    const Scene scene = with_curve(flat_scene({ball, "z"}), "x", 1);
    const Shot shot = draw(scene);
    EXPECT_EQ(green_in_row(shot, 8), 4);
    EXPECT_EQ(green_in_row(shot, 32), 0);
}

TEST_P(Lines, AnInvisibleSheetShowsItsCurvesFrontAndBack) {
    Scene scene = with_curve(flat_scene({ball}), "x - z");
    scene.surfaces[0].opacity = 0;
    const Shot shot = draw(scene, {.size = {200, 200}});
    EXPECT_EQ(shot.count(green) + shot.count(black), 200 * 200);
    EXPECT_EQ(green_in_row(shot, 100), 8);
}

TEST_P(Lines, MarksKeepTheirWidthInPerspective) {
    Scene scene = flat_scene({"z + 9"});
    scene.camera = {.position = {0, 0, 5}, .up = {0, 1, 0}};
    // It starts behind the camera.
    const Shot shot = draw(scene, {.marks = {{{0, -1, 7}, {0, 9, -20}, line_color, 6}}});
    for (int row = 0; row < square.height; ++row) EXPECT_EQ(green_in_row(shot, row), 6) << row;
}

TEST_P(Lines, DotsAreRoundAcrossBins) {
    const Shot shot = draw(flat_scene({"z + 9"}), {.marks = {{{0, 0, 0}, {0, 0, 0}, line_color, 16}}});
    const Pixel dot = shot.at(32, 32);
    EXPECT_GT(channel(dot, 1), 0);
    EXPECT_EQ(count_differences(shot, [&](double x, double y) { return std::hypot(x, y) < 0.5 ? dot : black; }), 0);
}

TEST_P(Lines, NearerSheetsHideMarks) {
    Scene scene = flat_scene({ball});
    const Options through_ball{.marks = {{{0, -2, 0}, {0, 2, 0}, line_color, 4}}};
    const Shot shot = draw(scene, through_ball);
    EXPECT_EQ(green_in_row(shot, 8), 4);
    EXPECT_EQ(green_in_row(shot, 32), 0);
    EXPECT_TRUE(shot.depth == draw(scene).depth);
    EXPECT_EQ(green_in_row(draw(scene, {.marks = {{{0, -2, 1}, {0, 2, 1}, line_color, 4}}}), 32), 4);
    scene.surfaces[0].opacity = 0.5;
    EXPECT_EQ(green_in_row(draw(scene, through_ball), 32), 4);
}

TEST_P(Lines, MarksBehindTheCameraAreNotDrawn) {
    for (const auto projection : {Camera::Projection::orthographic, Camera::Projection::perspective}) {
        Scene scene = flat_scene({"z + 1"});
        scene.camera.position.z = 1;
        scene.camera.projection = projection;
        EXPECT_EQ(green_pixels(draw(scene, {.marks = {{{0, 0, 1.5}, {0.1, 0, 1.5}, line_color, 4}}})), 0);
        EXPECT_GT(green_pixels(draw(scene, {.marks = {{{0, 0, 0.5}, {0.1, 0, 0.5}, line_color, 4}}})), 0);
    }
}

TEST_P(Lines, MarksThatCannotBeSeenDoNoHarm) {
    const Scene scene = flat_scene({ball});
    const std::vector<Mark> marks{{{9, 0, 0}, {1e300, 0, 0}, line_color, 4},
                                  {{NAN, 0, 0}, {NAN, 1, 0}, line_color, 4},
                                  {{0, 0, 2}, {1, 0, 2}, line_color, 0}};
    EXPECT_EQ(draw(scene, {.marks = marks}).pixels, draw(scene).pixels);
}

}  // namespace
}  // namespace zeroset::test
