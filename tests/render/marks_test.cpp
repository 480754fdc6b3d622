#include "app/render/marks.hpp"

#include "app/api/study.hpp"
#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

std::vector<Mark> marks_of(const Scene& scene) { return scene_marks(scene, complete_locus(scene, true)); }

TEST(Marks, TheUmbrellasHandleIsOneLineAndItsDoubleLineOnlyAHighlight) {
    Scene scene = scene_of("x^2 - y^2*z");
    const std::vector<Mark> marks = marks_of(scene);
    ASSERT_EQ(marks.size(), 1U);
    EXPECT_NEAR(std::min(marks[0].from.z, marks[0].to.z), -2, 1e-9);
    EXPECT_NEAR(std::max(marks[0].from.z, marks[0].to.z), 0, 1e-6);

    const std::vector<Mark> highlights = singular_curve_marks(complete_locus(scene));
    ASSERT_EQ(highlights.size(), 1U);
    EXPECT_NEAR(glm::distance(highlights[0].from, highlights[0].to), 4, 1e-9);

    scene.parts_without_area = false;
    EXPECT_TRUE(marks_of(scene).empty());
}

TEST(Marks, ANodeOnASheetIsOnlyAHighlight) {
    const Scene scene = scene_of("x^2 + y^2 - z^2");
    const SingularLocus locus = complete_locus(scene);
    EXPECT_TRUE(scene_marks(scene, locus).empty());
    EXPECT_EQ(locus.points.size(), 1U);
}

TEST(Marks, AxesFitTheClipRegionAlsoWhenSeenEndOn) {
    Scene scene = scene_of("x", 10);
    scene.axes = true;
    scene.clip.center = scene.camera.target = {100, 0, 0};
    scene.camera.position = {150, 0, 0};
    const std::vector<Mark> marks = scene_marks(scene, {});
    EXPECT_GE(marks.size(), 3U);
    for (const Mark& mark : marks) {
        EXPECT_LT(glm::distance(mark.from, scene.clip.center), 11);
        EXPECT_LT(glm::distance(mark.to, scene.clip.center), 11);
    }
}

// Looks along the x-axis at a square of side 4, so that the point (y, z) is at the pixel (32 + 16 y, 32 - 16 z).
void expect_parts_without_area_drawn(Renderer& renderer) {
    constexpr int side = 64;
    const auto is_drawn = [&](const char* formula, int column, int row) {
        Scene scene = scene_of(formula);
        scene.camera = {.position = {9, 0, 0}, .projection = Camera::Projection::orthographic};
        const auto geometry = Study{scene}.geometry();
        const std::vector<Mark> marks = marks_of(scene);
        std::vector<std::uint32_t> pixels(std::size_t{side} * side);
        renderer.draw({.scene = scene, .geometry = *geometry, .size = {side, side}, .marks = marks},
                      {.pixels = pixels.data()});
        return pixels[row * side + column] != pixels[0];
    };
    EXPECT_TRUE(is_drawn("x^2 + y^2 + z^2", 32, 32));
    EXPECT_FALSE(is_drawn("x^2 + y^2 + z^2", 45, 32));
    EXPECT_TRUE(is_drawn("(x^2 + y^2 - 1)^2 + z^2", 45, 32));
    EXPECT_FALSE(is_drawn("(x^2 + y^2 - 1)^2 + z^2", 55, 32));
    EXPECT_TRUE(is_drawn("x^2 - y^2*z", 32, 56));
    EXPECT_FALSE(is_drawn("x^2 - y^2*z", 40, 56));
}

TEST(Marks, PartsWithoutAreaAreDrawnOnCpu) {
    Renderer renderer{BackendChoice::cpu};
    expect_parts_without_area_drawn(renderer);
}

TEST(Marks, PartsWithoutAreaAreDrawnOnCuda) {
    Renderer renderer{BackendChoice::automatic};
    if (!renderer.info().cuda) GTEST_SKIP() << renderer.info().fallback_reason;
    expect_parts_without_area_drawn(renderer);
}

}  // namespace
}  // namespace zeroset
