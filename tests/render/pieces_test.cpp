// Surfaces that are cut by conditions of their own, and boxes with unequal sides.
#include <cmath>

#include "app/geometry/singular/singular_locus.hpp"
#include "tests/render/support.hpp"

namespace zeroset::test {
namespace {

ZEROSET_ON_EACH_BACKEND(Pieces);

TEST_P(Pieces, AnInequalityCutsOnlyItsOwnSurface) {
    Scene scene = flat_scene({"z - 1/2", "-z"});
    scene.surfaces[0].inequalities = {{"x"}, {"1 - x^2 - y^2"}, {"2"}};
    scene.clip.inequalities = {{"1 - y^4*16"}};
    const auto expected = [](double x, double y) {
        if (std::abs(y) > 0.5 || std::hypot(x, y) > 2) return black;
        return x > 0 && std::hypot(x, y) < 1 ? red : blue;
    };
    EXPECT_EQ(count_differences(draw(scene), expected), 0);

    scene.surfaces[0].inequalities.push_back({"-1"});
    EXPECT_EQ(draw(scene).count(red), 0);
}

TEST_P(Pieces, APartThatIsCutAwayDoesNotHideAnotherInItsPlace) {
    Scene scene = flat_scene({ball, "1 - x^2 - y^2 - z^2"});
    scene.surfaces[0].inequalities = {{"x"}};
    scene.surfaces[1].inequalities = {{"-x"}};
    const auto expected = [](double x, double y) { return std::hypot(x, y) > 1 ? black : x > 0 ? red : blue; };
    EXPECT_EQ(count_differences(draw(scene), expected), 0);
}

TEST_P(Pieces, ABoxMayHaveUnequalSides) {
    Scene scene = flat_scene({"z - x/2"});
    scene.clip = {.shape = Clip::Shape::box, .radius = 2, .proportions = {1, 0.25, 0.375}};
    const auto expected = [](double x, double y) { return std::abs(x) < 1.5 && std::abs(y) < 0.5 ? red : black; };
    EXPECT_EQ(count_differences(draw(scene), expected), 0);
}

std::size_t singular_points(const Scene& scene) {
    return find_singular_locus(build_model(scene), scene, {}).points.size();
}

TEST(SingularPoints, LieWithinTheSidesAndTheSurfacesOwnInequalities) {
    Scene scene = flat_scene({"x^2 + y^2 - (z^2 - 1)^2", "x^2 + y^2 - (z^2 - 1)^2"});
    EXPECT_EQ(singular_points(scene), 4);
    scene.surfaces[1].inequalities = {{"z"}};
    EXPECT_EQ(singular_points(scene), 3);
    scene.clip = {.shape = Clip::Shape::box, .center = {0, 0, -0.25}, .radius = 2, .proportions = {1, 0.1, 0.5}};
    EXPECT_EQ(singular_points(scene), 1);
}

TEST(Conditions, TooManyAreRefused) {
    Scene scene = flat_scene({"z", "x"});
    for (int i = 0; i < max_conditions; ++i) scene.surfaces[i % 2].inequalities.push_back({"y+" + std::to_string(i)});
    EXPECT_EQ(build_model(scene).pieces.size(), 2);
    scene.clip.inequalities = {{"1 - y^2"}};
    EXPECT_THROW(build_model(scene), InputError);
}

}  // namespace
}  // namespace zeroset::test
