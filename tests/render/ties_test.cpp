// Degenerate rays, ties and clipping: no NaN, no hang and no speckle.
#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <cmath>

#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Ties);
ZEROSET_ON_EACH_BACKEND(Clipping);

// The middle row and column lie in planes of symmetry.
constexpr Size odd{65, 65};

void expect_well_formed(const Shot& shot) {
    for (std::size_t i = 0; i < shot.pixels.size(); ++i) {
        ASSERT_GE(shot.depth[i], 0) << i;
        ASSERT_NEAR(glm::length(shot.normal(i)), std::isinf(shot.depth[i]) ? 0 : 1, 1e-4) << i;
        ASSERT_EQ(channel(shot.pixels[i], 3), 255) << i;
    }
}

void expect_empty(const Shot& shot) {
    EXPECT_EQ(shot.hits(), 0);
    EXPECT_EQ(shot.count(black), std::ssize(shot.pixels));
}

std::function<Pixel(double, double)> disc(double radius, Pixel color) {
    return [=](double x, double y) { return std::hypot(x, y) < radius ? color : black; };
}

TEST_P(Ties, RaysAlongAxesThroughNodesAndInsideSheets) {
    for (const char* equation :
         {"x", "x*y", "x*y*z", "x^2 + y^2", "x^2 + y^2 - z^2", "x^2 + z^2 - y^2", "x^2 - y^2*z", "x^2 + y^2 + z^2",
          "x^2 + y^2 - z^3", "x^2*y^2 + y^2*z^2 + z^2*x^2 - x*y*z", "x^8 + y^8 - z^16", "z - x*y", cayley_cubic}) {
        for (const auto projection : {Camera::Projection::orthographic, Camera::Projection::perspective}) {
            SCOPED_TRACE(fmt::format("{}, projection {}", equation, static_cast<int>(projection)));
            Scene scene = flat_scene({equation});
            scene.camera.projection = projection;
            const Shot shot = draw(scene, {.size = odd});
            expect_well_formed(shot);
            EXPECT_EQ(shot.count(red) + shot.count(blue), shot.hits());
            EXPECT_EQ(shot.stats.unsettled_pixels, 0);
        }
    }
}

TEST_P(Ties, APlaneSeenEdgeOnLeavesNoSpeckle) {
    Scene scene = flat_scene({"x - y"});
    expect_empty(draw(scene, {.size = odd}));
    scene.camera.projection = Camera::Projection::perspective;
    expect_empty(draw(scene, {.size = odd}));
}

TEST_P(Ties, ARayThroughANodeHitsIt) {
    const Shot shot = draw(flat_scene({"x^2 + y^2 - z^2"}), {.size = odd});
    EXPECT_NEAR(shot.depth[shot.depth.size() / 2], 5, 1e-3);
}

TEST_P(Ties, ACameraOnTheSurfaceSeesPastIt) {
    for (const Vec3& position : {Vec3{0, 0, 1}, Vec3{0.6, 0, 0.8}}) {
        Scene scene = flat_scene({ball});
        scene.camera = {.position = position, .up = {0, 1, 0}, .fov = 100};
        const Shot shot = draw(scene, {.size = odd});
        EXPECT_EQ(shot.count(blue), odd.width * odd.height);
        EXPECT_NEAR(shot.depth[shot.depth.size() / 2], 2, 1e-2);
    }
    Scene scene = flat_scene({"z*(z + 1)"});
    scene.camera.position = {0, 0, 0};
    scene.camera.target = {0, 0, -1};
    EXPECT_EQ(count_differences(draw(scene), disc(std::sqrt(3), blue)), 0);
}

TEST_P(Ties, ACameraAtASingularPoint) {
    Scene scene = flat_scene({"(x^2 + y^2 - z^2)*(z + 1)"});
    scene.camera = {.position = {0, 0, 0}, .target = {0, 0, -1}, .up = {0, 1, 0}, .fov = 40};
    const Shot shot = draw(scene, {.size = odd});
    expect_well_formed(shot);
    EXPECT_EQ(shot.count(blue), odd.width * odd.height);
}

TEST_P(Ties, ASheetOnTheClipBoundaryIsDrawnWhole) {
    EXPECT_EQ(count_differences(draw(flat_scene({"x^2 + y^2 + z^2 - 4"})), disc(2, red)), 0);

    Scene box = flat_scene({"z - 1.5"});
    box.clip = {.shape = Clip::Shape::box, .radius = 1.5};
    EXPECT_EQ(draw(box).count(red), 48 * 48);

    Scene cut = flat_scene({"x + 3*z"});
    cut.clip.cut = CuttingPlane{{1, 0, 3}, 0};
    EXPECT_EQ(draw(cut).pixels, draw(flat_scene({"x + 3*z"})).pixels);
}

TEST_P(Ties, ASheetOnTheBoundaryOfAnInequalityLeavesNoSpeckle) {
    for (const char* inequality : {"1 - x^2 - y^2 - z^2", "x^2 + y^2 + z^2 - 1"}) {
        Scene scene = flat_scene({ball});
        scene.clip.inequalities.push_back({inequality});
        EXPECT_EQ(count_differences(draw(scene), disc(1, red)), 0) << inequality;
    }
}

TEST_P(Ties, TheFacesOfASolidBoundEachOther) {
    const char* across = "x^2 + z^2 - 1";
    const char* upright = "y^2 + z^2 - 1";
    for (Scene scene : {flat_scene({across, upright}), flat_scene({fmt::format("-({})*({})", across, upright)})}) {
        scene.clip.inequalities = {{fmt::format("-({})", across)}, {fmt::format("-({})", upright)}};
        const auto solid = [](double x, double y) { return std::abs(x) < 1 && std::abs(y) < 1 ? red : black; };
        // On the diagonals, rays meet the solid's edges.
        EXPECT_LE(count_differences(draw(scene), solid), 64);
    }
}

TEST_P(Ties, ConstantsAndSurfacesWithoutRealPointsDrawNothing) {
    for (const char* equation : {"0", "x - x", "3", "x^2 + y^2 + z^2 + 1", "(x^2 + 1)^2", "z - 100"}) {
        SCOPED_TRACE(equation);
        Scene scene = flat_scene({equation});
        expect_empty(draw(scene));
        scene.lighting.shadows = true;
        expect_empty(draw(scene, {.samples = 2}));
        EXPECT_EQ(count_differences(draw(flat_scene({equation, ball, equation})), disc(1, red)), 0);
    }
}

TEST_P(Ties, OfIdenticalSurfacesTheFirstShows) {
    for (const char* second : {ball, "3 - 3*x^2 - 3*y^2 - 3*z^2", "(x^2 + y^2 + z^2 - 1)*(z^2 + 1)"}) {
        Scene scene = flat_scene({ball, second});
        scene.surfaces[1].front.color = scene.surfaces[1].back.color = {0, 1, 0};
        EXPECT_EQ(count_differences(draw(scene), disc(1, red)), 0) << second;
    }
}

TEST_P(Ties, OfSurfacesThatNearlyTouchTheNearerShows) {
    for (const int digits : {2, 4, 6, 9}) {
        Scene scene = flat_scene({ball, fmt::format("{} - 1e-{}", ball, digits)});
        scene.surfaces[1].front.color = {0, 1, 0};
        EXPECT_EQ(count_differences(draw(scene), disc(1, green)), 0) << digits;
    }
}

TEST_P(Clipping, ACameraThatLooksAwaySeesNothing) {
    for (const auto projection : {Camera::Projection::orthographic, Camera::Projection::perspective}) {
        for (const Vec3& target : {Vec3{0, 0, 9}, Vec3{1, 0, 5}}) {
            Scene scene = flat_scene({"z"});
            scene.camera.projection = projection;
            scene.camera.target = target;
            expect_empty(draw(scene));
        }
    }
}

TEST_P(Clipping, AnEmptyRegionShowsNothing) {
    for (const std::vector<FormulaText>& inequalities :
         {std::vector<FormulaText>{{"-1"}}, {{"x - 5"}}, {{"x - 0.1"}, {"-x - 0.1"}}, {{"-1 - x^2"}}}) {
        Scene scene = flat_scene({ball});
        scene.clip.inequalities = inequalities;
        expect_empty(draw(scene));
    }
    Scene scene = flat_scene({ball});
    scene.clip.cut = CuttingPlane{{0, 0, 1}, -3};
    expect_empty(draw(scene));
}

TEST_P(Clipping, ACutShowsTheInside) {
    Scene scene = flat_scene({ball});
    scene.clip.cut = CuttingPlane{{0, 0, 7}, 0.8};
    const auto expected = [](double x, double y) { return std::hypot(x, y) < 0.6 ? blue : disc(1, red)(x, y); };
    EXPECT_EQ(count_differences(draw(scene), expected), 0);
}

TEST_P(Clipping, InequalitiesKeepWhereAllHold) {
    Scene scene = flat_scene({ball});
    scene.clip.inequalities = {{"0.5 - x"}, {"x^2 + y^2 - z^3"}, {"0"}};
    const auto expected = [](double x, double y) {
        const double across = x * x + y * y;
        return across > 1 || x > 0.5 ? black : across < std::pow(1 - across, 1.5) ? blue : red;
    };
    const Subject subject{scene};
    const Shot shot = draw(subject);
    EXPECT_EQ(count_differences(shot, expected), 0);
    EXPECT_NEAR(shot.depth[32 * 64 + 32], 6, 0.01);
    EXPECT_NEAR(pick(scene, *subject.geometry(), square, 32, 32).value_or(Vec3{0}).z, -1, 1e-4);
}

TEST_P(Clipping, PickFindsWhatIsDrawn) {
    const Subject subject{lit_scene({cayley_cubic, "z + 1"})};
    const Size size{23, 17};
    const Shot shot = draw(subject, {.size = size});
    EXPECT_GT(shot.hits(), 50);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const std::optional<Vec3> point = pick(subject.scene, *subject.geometry(), size, column + 0.5, row + 0.5);
            const double depth = shot.depth[row * size.width + column];
            ASSERT_EQ(point.has_value(), !std::isinf(depth));
            if (!point) continue;
            const Vec3 p = *point;
            EXPECT_NEAR(glm::distance(p, subject.scene.camera.position), depth, 0.03);
            EXPECT_NEAR((glm::dot(p, p) + 2 * p.x * p.y * p.z - 1) * (p.z + 1), 0, 1e-2);
        }
    }
}

}  // namespace
}  // namespace zeroset::test
