#include <fmt/format.h>

#include <glm/matrix.hpp>

#include <cmath>
#include <numbers>
#include <random>
#include <thread>

#include "app/base/cancelled.hpp"
#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

using namespace std::chrono_literals;

TEST(Nodes, KummerQuartic) { expect_only_nodes(complete_locus(test_scene("speed/04-kummer")), 16); }

TEST(Nodes, BarthDecic) { expect_only_nodes(complete_locus(test_scene("speed/10-barth-decic")), 300); }

TEST(Nodes, BarthSexticAtAnyPlace) {
    for (const char* name : {"speed/06-barth-sextic", "hard/far-away"}) {
        const Scene scene = test_scene(name);
        const SingularLocus locus = complete_locus(scene);
        expect_only_nodes(locus, 50);
        EXPECT_LT(distance_to_nearest_point(locus, scene.clip.center + Vec3{1, 0, 0}), 1e-10);
        EXPECT_LT(distance_to_nearest_point(
                      locus, scene.clip.center + Vec3{0.5, std::numbers::phi / 2, 0.5 / std::numbers::phi}),
                  1e-10);
    }
}

TEST(Nodes, ChmutovNodesLieAtTheExtremaOfTheChebyshevPolynomial) {
    const SingularLocus locus = complete_locus(test_scene("speed/16-chmutov"));
    expect_only_nodes(locus, 1344);
    for (const SingularPoint& point : locus.points) {
        EXPECT_EQ(point.multiplicity, 2);
        EXPECT_FALSE(point.bare);
        for (int axis = 0; axis < 3; ++axis) {
            const double step = std::numbers::pi / 16;
            const double nearest = std::cos(std::round(std::acos(point.position[axis]) / step) * step);
            EXPECT_NEAR(point.position[axis], nearest, 1e-13);
        }
    }
}

TEST(Nodes, CloseNeighboursStayApart) {
    const SingularLocus locus = complete_locus("x^2 - y^2 + ((z - 0.3)^2 - 1e-12)^2");
    expect_only_nodes(locus, 2);
    EXPECT_LT(distance_to_nearest_point(locus, {0, 0, 0.300001}), 1e-13);
}

TEST(Nodes, SizeDoesNotMatter) {
    for (const double size : {1e-9, 1e9}) {
        Scene scene = scene_of("1e-200*(x^2 + y^2 - (z^2 - s^2)^2/s^2)", 2 * size);
        scene.parameters = {{"s", size}};
        const SingularLocus locus = complete_locus(scene);
        expect_only_nodes(locus, 2);
        EXPECT_LT(distance_to_nearest_point(locus, {0, 0, size}), 1e-12 * size);
    }
}

TEST(Nodes, TermsMayLieFarOutsideTheRangeOfDouble) {
    for (const double size : {1e-60, 1e60}) {
        Scene scene = scene_of("s^10*(x^2 + y^2) - (z^6 - s^6)^2", 2 * size);
        scene.parameters = {{"s", size}};
        const SingularLocus locus = complete_locus(scene);
        expect_only_nodes(locus, 2);
        EXPECT_LT(distance_to_nearest_point(locus, {0, 0, size}), 1e-12 * size);
    }
}

TEST(Tolerance, ConstantsRoundedTo16DigitsKeepTheirNodes) {
    Scene scene = test_scene("speed/06-barth-sextic");
    scene.definitions["phi"] = {"1.618033988749895"};
    scene.surfaces[0].equation = {build_model(scene).surfaces[0].whole.expanded.to_string()};
    expect_only_nodes(complete_locus(scene), 50);
    scene.surfaces[0].equation.text += " + 1e-10";
    expect_only_nodes(complete_locus(scene), 0);
}

TEST(Tolerance, ProductsOfShortConstantsAreExact) {
    expect_only_nodes(complete_locus("t = 1.7320508; x*y + z^2 - t*t*z*2 + t*t*6 - 9", 5), 0);
    std::mt19937 random{5};
    for (int round = 0; round < 10; ++round) {
        const std::string cone = fmt::format("t = 1.{}; x*y + z^2 - 2*t*t*z + t^4", 1'000'000 + random() % 1'000'000);
        expect_only_nodes(complete_locus(cone), 1);
        expect_only_nodes(complete_locus(cone + " + 1e-17"), 0);
    }
}

TEST(Tolerance, NearMissesAreNotSingular) {
    expect_only_nodes(complete_locus(test_scene("hard/near-miss")), 0);
    for (const char* formula :
         {"x^2 + y^2 + z^2 + 1e-30", "(x - 1)^2 + y^2 - z^2 - 1e-20", "x^2 + y^3 + z^4 + 1e-20",
          "(x^2 + y^2 - 1)^2 + z^2 + 1e-20", "(y - x^2)^2 + (z - x^3)^2 - 1e-12", "x*y + 1e-18"}) {
        SCOPED_TRACE(formula);
        expect_only_nodes(complete_locus(formula), 0);
    }
}

TEST(Tolerance, APointHiddenInASheetOfNearMissesIsFound) {
    const SingularLocus locus = complete_locus("(x^2 + y^2 + z^2 - 1)^2 + 1e-9*((x - 0.6)^2 + y^2 + (z - 0.8)^2)");
    expect_only_nodes(locus, 1);
    EXPECT_LT(distance_to_nearest_point(locus, {0.6, 0, 0.8}), 1e-12);
}

TEST(Tolerance, ARepeatedSheetHiddenByRoundingIsReportedAsIncomplete) {
    const Scene scene = scene_of("x^2 - 0.6666666666666667*x + 0.1111111111111111");
    EXPECT_FALSE(find_singular_locus(build_model(scene), scene).complete);
}

struct NormalForm {
    const char* formula;  // In u, v and w.
    int multiplicity;
    bool node;
    bool bare;
};

constexpr std::array<NormalForm, 14> normal_forms{{{"u^2 + v^2 - w^2", 2, true, false},
                                                   {"u^2 + v^2 + w^2", 2, true, true},
                                                   {"u^2 + v^2 + w^3", 2, false, false},
                                                   {"u^2 + v^2 + w^4", 2, false, true},
                                                   {"u^2 + v^2 - w^4", 2, false, false},
                                                   {"u^2 - v^2 + w^7", 2, false, false},
                                                   {"u^2 + v^2*w - w^3", 2, false, false},
                                                   {"u^2 + v^2*w + w^5", 2, false, false},
                                                   {"u^2 + v^3 + w^4", 2, false, false},
                                                   {"u^2 + v^3 + v*w^3", 2, false, false},
                                                   {"u^2 + v^3 + w^5", 2, false, false},
                                                   {"u^3 + v^3 + w^3", 3, false, false},
                                                   {"u^4 + v^4 + w^4", 4, false, true},
                                                   {"u^5 + v^5 - w^5", 5, false, false}}};

void expect_one_point(const Scene& scene, const NormalForm& form, const Vec3& position, double accuracy) {
    SCOPED_TRACE(form.formula);
    const SingularLocus locus = complete_locus(scene);
    EXPECT_TRUE(locus.curves.empty());
    ASSERT_EQ(locus.points.size(), 1U);
    EXPECT_EQ(locus.points[0].multiplicity, form.multiplicity);
    EXPECT_EQ(locus.points[0].node, form.node);
    EXPECT_EQ(locus.points[0].bare, form.bare);
    EXPECT_LT(glm::distance(locus.points[0].position, position), accuracy);
    EXPECT_EQ(complete_locus(scene, true).points.size(), form.bare ? 1U : 0U);
}

TEST(IsolatedPoints, NormalFormsAtTheOrigin) {
    for (const NormalForm& form : normal_forms) {
        Scene scene = scene_of(form.formula);
        scene.definitions = {{"u", {"x"}}, {"v", {"y"}}, {"w", {"z"}}};
        expect_one_point(scene, form, Vec3{0}, 1e-9);
    }
}

// The map to (u, v, w) is triangular, so it has one zero and no fold.
Scene bent_at_random(const NormalForm& form, std::mt19937& random, Vec3& position) {
    const auto number = [&] { return (static_cast<int>(random() % 121) - 60) / 100.0; };
    position = {number(), number(), number()};
    Scene scene = scene_of(form.formula);
    scene.definitions = {{"p", {fmt::format("x - ({})", position.x)}},
                         {"q", {fmt::format("y - ({})", position.y)}},
                         {"w", {fmt::format("z - ({}) + ({})*p + ({})*q", position.z, number(), number())}},
                         {"v", {fmt::format("q + ({})*w", number())}},
                         {"u", {fmt::format("p + ({})*v + ({})*w^2", number(), number())}}};
    return scene;
}

TEST(IsolatedPoints, NormalFormsMovedAndBentAtRandom) {
    std::mt19937 random{7};
    for (const NormalForm& form : normal_forms) {
        Vec3 position;
        Scene scene = bent_at_random(form, random, position);
        scene.clip.center = position + Vec3{0.2, -0.1, 0.3};
        scene.clip.radius = 0.9;
        expect_one_point(scene, form, position, 1e-9);
    }
}

TEST(IsolatedPoints, NormalFormsMultipliedOutAndRounded) {
    for (const NormalForm& form : normal_forms) {
        Scene scene = scene_of(form.formula);
        scene.definitions = {{"u", {"x + y/pi - 1/sqrt(7)"}}, {"v", {"y - 1/sqrt(5)"}}, {"w", {"z + 1/sqrt(11)"}}};
        scene.surfaces[0].equation = {build_model(scene).surfaces[0].whole.expanded.to_string()};
        const double y = 1 / std::sqrt(5.0);
        expect_one_point(scene, form, {1 / std::sqrt(7.0) - y / std::numbers::pi, y, -1 / std::sqrt(11.0)},
                         form.node ? 1e-9 : 1e-2);
    }
}

// Multiplied out, so that intervals on the formula cannot help.
SingularLocus locus_multiplied_out(const std::string& formula) {
    return complete_locus(build_model(scene_of(formula)).surfaces[0].whole.expanded.to_string());
}

TEST(IsolatedPoints, FlatPointsInCurvedValleysAreReached) {
    const SingularLocus rational = locus_multiplied_out("(x - 0.3 + y^2)^3 + (y + z)^5 + z^7");
    ASSERT_EQ(rational.points.size(), 1U);
    EXPECT_EQ(rational.points[0].multiplicity, 3);
    EXPECT_LT(distance_to_nearest_point(rational, {0.3, 0, 0}), 1e-12);

    const SingularLocus irrational = complete_locus("(x^2 - 2 + y^2)^3 + (y + z)^5 + z^7");
    EXPECT_EQ(irrational.points.size(), 2U);
    EXPECT_LT(distance_to_nearest_point(irrational, {std::numbers::sqrt2, 0, 0}), 1e-4);
}

TEST(Tolerance, NearMissesMultipliedOutAreNotSingular) {
    expect_only_nodes(locus_multiplied_out("(x^2 + y^2 + z^2 - 1)^2 + 1e-9"), 0);
    expect_only_nodes(locus_multiplied_out("(x^2 + y^2 - 1)^2 + (z - x)^2 + 1e-9"), 0);
    expect_only_nodes(locus_multiplied_out("(x^2 + y^2 + z^2 - 1)^2 + 1e-9*(x^2 + (y - 0.6)^2 + (z - 0.8)^2)"), 1);
}

TEST(IsolatedPoints, AVeryFlatPointIsNoCurve) {
    expect_one_point(scene_of("x^2 + y^2 + z^40"), {"A39", 2, false, true}, Vec3{0}, 1e-9);
}

TEST(IsolatedPoints, APointOnAnotherFactorsSheetIsNotBare) {
    expect_one_point(scene_of("(x^2 + y^2 + z^2)*(x + y)^2"), {"point on plane", 3, false, false}, Vec3{0}, 1e-9);
}

TEST(BareOnly, MirrorImagesAreFoundAndSheetsNodesAreNot) {
    EXPECT_EQ(complete_locus(scene_of("(x^2 - 1)^2 + (y^2 - 1)^2 + (z^2 - 1)^2"), true).points.size(), 8U);
    EXPECT_EQ(complete_locus(scene_of("-(x + 1)^2 - y^2 - z^2"), true).points.size(), 1U);
    EXPECT_TRUE(complete_locus(test_scene("speed/10-barth-decic"), true).points.empty());
}

TEST(Region, ClipShapeCutAndInequalitiesSelectPoints) {
    Scene scene = scene_of("(x^2 - 1)^2 + (y^2 - 1)^2 + (z^2 - 1)^2", 1.2);
    expect_only_nodes(complete_locus(scene), 0);
    scene.clip.shape = Clip::Shape::box;
    expect_only_nodes(complete_locus(scene), 8);
    scene.clip.cut = CuttingPlane{{2, 0, 0}, 0.7};
    scene.clip.inequalities = {{"y^3"}, {"z - 1"}};
    const SingularLocus locus = complete_locus(scene);
    expect_only_nodes(locus, 1);
    EXPECT_LT(distance_to_nearest_point(locus, {-1, 1, 1}), 1e-12);
}

TEST(Region, PositionsAreInTheScenesCoordinates) {
    Scene scene = scene_of("(x - 1)^2 + (y - 2)^2 - (z - 3)^2", 3);
    scene.transform = {{{0, 2, 0.5}, {-30, 0, 1}, {0.25, 0, 4}}, {0.5, -1, 2}};
    scene.clip.center = {1, 0.5, 0};
    const SingularLocus locus = complete_locus(scene);
    expect_only_nodes(locus, 1);
    const Vec3 expected = glm::inverse(scene.transform.matrix) * (Vec3{1, 2, 3} - scene.transform.offset);
    EXPECT_LT(distance_to_nearest_point(locus, expected), 1e-12);
}

TEST(Limits, AShortBudgetEndsTheSearchAsIncomplete) {
    const Scene scene = test_scene("hard/chmutov-64");
    const Model model = build_model(scene);
    const auto start = std::chrono::steady_clock::now();
    EXPECT_FALSE(find_singular_locus(model, scene, {.budget = 50ms}).complete);
    EXPECT_LT(std::chrono::steady_clock::now() - start, 3s);
}

TEST(Limits, TheStopTokenCancelsARunningSearch) {
    const Scene scene = test_scene("hard/chmutov-64");
    const Model model = build_model(scene);
    std::stop_source source;
    const std::jthread stopper{[&] {
        std::this_thread::sleep_for(30ms);
        source.request_stop();
    }};
    EXPECT_THROW(find_singular_locus(model, scene, {.stop = source.get_token()}), Cancelled);
}

TEST(Limits, SmoothAndEmptySurfacesHaveNoLocus) {
    for (const char* formula : {"0*x", "1 + 0*x", "x", "x^2", "(x^2 + y^2 + z^2 - 1)^2", "x^40 + y^40 + z^40 - 1"}) {
        SCOPED_TRACE(formula);
        expect_only_nodes(complete_locus(formula), 0);
    }
}

}  // namespace
}  // namespace zeroset
