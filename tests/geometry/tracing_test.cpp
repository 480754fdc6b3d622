#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <numbers>
#include <random>
#include <set>

#include "app/base/cancelled.hpp"
#include "app/geometry/curves/plane_singularities.hpp"
#include "app/geometry/curves/traced_curves.hpp"
#include "app/geometry/singular/neighbourhoods.hpp"
#include "tests/geometry/locus_fixture.hpp"
#include "tests/support/messages.hpp"

// Curves in their own right, against lengths and points that are known in closed form.
namespace zeroset {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr double merging = 1e-3;  // In clip radii. Branches that touch are one line while they are this close.

Scene plane_scene(const std::string& formula, double radius = 2) {
    Scene scene = scene_of(formula, radius);
    scene.flat = true;
    return scene;
}

// All pieces as one.
TracedCurve traced(const Scene& scene) {
    const TracedCurves curves = trace_curves(build_model(scene), scene, {.budget = std::chrono::minutes{5}});
    EXPECT_TRUE(curves.complete) << scene.surfaces[0].equation.text;
    TracedCurve all;
    for (const TracedCurve& piece : curves.pieces) {
        all.lines.insert(all.lines.end(), piece.lines.begin(), piece.lines.end());
        all.points.insert(all.points.end(), piece.points.begin(), piece.points.end());
        all.junctions.insert(all.junctions.end(), piece.junctions.begin(), piece.junctions.end());
    }
    return all;
}

double length_of(const TracedCurve& curve) {
    double length = 0;
    for (const std::vector<Vec3>& line : curve.lines) {
        for (std::size_t i = 1; i < line.size(); ++i) length += glm::distance(line[i - 1], line[i]);
    }
    return length;
}

double distance_to(const TracedCurve& curve, const Vec3& point) {
    double nearest = INFINITY;
    for (const std::vector<Vec3>& line : curve.lines) {
        for (std::size_t i = 1; i < line.size(); ++i)
            nearest = std::min(nearest, geometry::singular::distance_to_segment(point, line[i - 1], line[i]));
    }
    return nearest;
}

void expect_points(const std::vector<Vec3>& found, const std::vector<Vec3>& expected) {
    EXPECT_EQ(found.size(), expected.size());
    for (const Vec3& point : expected) {
        EXPECT_TRUE(std::ranges::any_of(found, [&](const Vec3& each) { return glm::distance(each, point) < 1e-6; }))
            << point.x << ", " << point.y << ", " << point.z;
    }
}

// Returns the length of the closed curve `at`.
double expect_along(const TracedCurve& curve, double error, const std::function<Vec3(double)>& at) {
    constexpr int steps = 400;
    double length = 0, farthest = 0;
    for (int step = 0; step < steps; ++step) {
        length += glm::distance(at(turn * step / steps), at(turn * (step + 1) / steps));
        farthest = std::max(farthest, distance_to(curve, at(turn * step / steps)));
    }
    EXPECT_LT(farthest, error);
    return length;
}

struct KnownCurve {
    std::string formula;
    double length;
    std::vector<Vec3> points = {};
};

void expect_curve(const Scene& scene, const KnownCurve& known) {
    SCOPED_TRACE(known.formula);
    const TracedCurve curve = traced(scene);
    EXPECT_NEAR(length_of(curve), known.length, 3e-4 * known.length);
    expect_points(curve.points, known.points);
}

void expect_in_space(std::initializer_list<KnownCurve> curves) {
    for (const KnownCurve& known : curves) expect_curve(scene_of(known.formula), known);
}

void expect_in_plane(std::initializer_list<KnownCurve> curves) {
    for (const KnownCurve& known : curves) expect_curve(plane_scene(known.formula), known);
}

TEST(Tracing, EverySpellingOfASystemGivesItsCurve) {
    expect_in_space({{"ideal(x^2 + y^2 - 1, z)", turn},
                     {"x^2 + y^2 - 1 = z = 0", turn},
                     {"x^2 + y^2 = z + 1 = 1", turn},
                     {"x = y = z", 4},
                     {"x^2 + y^2 == 1 && z == 0", turn},
                     {"(x == 0) && z >= 0 && (y == 0)", 2},
                     {"ideal(x, y)", 4},
                     {"f = x^2 + y^2 - 1; g = z; f = g = 0", turn},
                     {"ring r = 0, (x,y,z), dp; ideal I = x2+y2-1, z; I;", turn},
                     {"R = QQ[x,y,z]\nI = ideal(x^2+y^2-1)\nJ = ideal(z)\nI + J", turn},
                     {"R.ideal([x^2 + y^2 - 1, z])", turn},
                     {"{ideal(x, y), ideal(x - 1, z)}", 4 + 2 * std::sqrt(3)},
                     {"x^2 + y^2 - 1 = z = 0, x > 0", turn / 2},
                     {"abs(x) + abs(y) - 1 = z = 0", 4 * std::sqrt(2)}});
}

TEST(Tracing, SurfacesMayTouchOrRepeat) {
    expect_in_space({{"ideal(x^2 + y^2 + z^2 - 1, x^2 + y^2 - 1)", turn},
                     {"ideal((x^2 + y^2 + z^2 + 3/4)^2 - 4(x^2 + y^2), z - 1/2)", turn},
                     {"ideal((x^2 + y^2 - 1)^2, z^3)", turn},
                     {"ideal(x^2, x y, y^2)", 4},
                     {"ideal(z - x^4, z)", 4},
                     {"ideal(x^2 + y^2, z x)", 4},
                     {"ideal(x y, y z, z x)", 12}});
}

TEST(Tracing, KeepsIsolatedPoints) {
    expect_in_space({{"ideal(x^2 + y^2 + z^2 - 1, z - 1)", 0, {{0, 0, 1}}},
                     {"ideal(x^2 + y^2, z - 1/3)", 0, {{0, 0, 1.0 / 3}}},
                     {"ideal(x^2 - 1, y - x, z)", 0, {{1, 1, 0}, {-1, -1, 0}}},
                     {"ideal(x (x - 1), y (x - 1), x z, x y)", 4, {{1, 0, 0}}},
                     {"ideal(x^2 + y^2 + z^2 - 1, z - 1.000001)", 0}});
    expect_in_plane({{"x^2 + y^2", 0, {{0, 0, 0}}},
                     {"x^4 + y^6", 0, {{0, 0, 0}}},
                     {"(x^2 - 2)^2 + y^2", 0, {{std::sqrt(2), 0, 0}, {-std::sqrt(2), 0, 0}}},
                     {"(x^2 + y^2)(x^2 + y^2 - 1)", turn, {{0, 0, 0}}},
                     {"x^2 + y^2 + 1e-12", 0}});
}

TEST(Tracing, BranchesMeetAtSingularPoints) {
    // The lemniscate and the cardioid.
    expect_in_plane({{"(x^2 + y^2)^2 = x^2 - y^2", 5.2441151},
                     {"(x^2 + y^2 + x/2)^2 = (x^2 + y^2)/4", 4},
                     {"(x^2 + y^2 - 1)^2", turn},
                     {"x y (x^2 - y^2)", 16}});
    const TracedCurve astroid = traced(plane_scene("(x^2 + y^2 - 1)^3 + 27 x^2 y^2"));
    expect_points(astroid.junctions, {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}});
    expect_along(astroid, 2 * merging, [](double t) {
        return Vec3{std::pow(std::cos(t), 3), std::pow(std::sin(t), 3), 0};
    });
    const TracedCurve viviani = traced(scene_of("x^2 + y^2 + z^2 - 1 = x^2 + y^2 - x = 0"));
    EXPECT_NEAR(length_of(viviani), 7.6403956, 1e-3);
    expect_points(viviani.junctions, {{1, 0, 0}});
}

TEST(Tracing, ACommonFactorIsASurface) {
    const Scene scene = scene_of("ideal(z x, z y)");
    const Model model = build_model(scene);
    ASSERT_EQ(model.pieces.size(), 1);
    EXPECT_EQ(model.pieces[0].equation.whole.expanded.to_string(), "z");
    EXPECT_NEAR(length_of(traced(scene)), 4, 1e-3);
}

TEST(Tracing, RefusesWhatIsNoCurve) {
    using test::HasSubstr;
    const auto refusal_of = [](const Scene& scene) { return test::refusal([&] { build_model(scene); }); };
    EXPECT_THAT(refusal_of(scene_of("x = 0, y = 0")), HasSubstr("write a curve as f = g = 0"));
    EXPECT_THAT(refusal_of(scene_of("ideal(x, sin(y))")), HasSubstr("not a polynomial"));
    std::string many = "ideal(x";
    for (int i = 0; i < 200; ++i) many += fmt::format(", y - {} x", i);
    EXPECT_THAT(refusal_of(scene_of(many + ")")), HasSubstr("at most"));
    Scene painted = scene_of("z");
    painted.curves = {{.equation = {"ideal(x, y)"}}};
    EXPECT_THAT(refusal_of(painted), HasSubstr("one equation"));
}

TEST(Tracing, SaysWhenItRanOutOfTimeAndStopsWhenAsked) {
    const Scene scene = scene_of("ideal(x^2 + y^2 - 1, z)");
    const Model model = build_model(scene);
    EXPECT_FALSE(trace_curves(model, scene, {.budget = std::chrono::seconds{-1}}).complete);
    const std::stop_source source;
    source.request_stop();
    EXPECT_THROW(trace_curves(model, scene, {.stop = source.get_token()}), Cancelled);
}

TEST(Tracing, PlaneCurvesHaveTheirSingularPointsNamed) {
    for (const auto& [formula, type] :
         {std::pair{"y^2 - x^2 (x - 1)", "A1"}, {"y^2 - x^3", "A2"}, {"y^2 - x^4", "A3"}, {"x^3 - x y^2", "D4"}}) {
        const Scene scene = plane_scene(formula);
        const SingularLocus locus =
            find_plane_singularities(build_model(scene), scene, {.budget = std::chrono::minutes{5}});
        EXPECT_TRUE(locus.complete);
        ASSERT_EQ(locus.points.size(), 1) << formula;
        EXPECT_EQ(locus.points[0].type, type);
        EXPECT_LT(glm::length(locus.points[0].position), 1e-9);
    }
}

class RandomCurves : public testing::Test {
protected:
    int between(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }

private:
    std::mt19937 random_{17};
};

// On a coarse lattice, circles often touch, coincide or pass through one point. Those of radius 0 are points.
TEST_F(RandomCurves, ProductsOfCirclesAreThoseCircles) {
    for (int round = 0; round < 25; ++round) {
        std::set<std::array<int, 3>> circles;
        std::string formula = "1";
        for (int count = between(1, 4); count > 0; --count) {
            const std::array circle{between(-2, 2), between(-2, 2), between(0, 3)};
            circles.insert(circle);
            formula += fmt::format("*((x - ({}))^2 + (y - ({}))^2 - {}^2)", circle[0], circle[1], circle[2]);
        }
        SCOPED_TRACE(formula);
        const TracedCurve curve = traced(plane_scene(formula, 6));
        double length = 0;
        std::vector<Vec3> points;
        for (const std::array<int, 3>& circle : circles) {
            const Vec3 center(circle[0], circle[1], 0);
            const double radius = circle[2];
            const auto at = [&](double angle) { return center + radius * Vec3{std::cos(angle), std::sin(angle), 0}; };
            const auto passes = [&](const std::array<int, 3>& other) {
                return other[2] > 0 && glm::distance(center, Vec3(other[0], other[1], 0)) == other[2];
            };
            if (radius > 0) length += expect_along(curve, 6 * merging, at);
            if (radius == 0 && std::ranges::none_of(circles, passes)) points.push_back(center);
        }
        EXPECT_NEAR(length_of(curve), 0.99 * length, 0.011 * length);
        expect_points(curve.points, points);
    }
}

// Row operations with polynomial factors keep an ideal, and a power of a generator keeps its zeros.
TEST_F(RandomCurves, DoNotDependOnTheGenerators) {
    const auto linear = [&] {
        return fmt::format("(({}) x + ({}) y + ({}) z + 1)", between(-2, 2), between(-2, 2), between(-2, 2));
    };
    for (int round = 0; round < 15; ++round) {
        const double a = between(-4, 4) / 4.0, b = between(-4, 4) / 4.0;
        const std::string f = "(x^2 + y^2 - 1)", g = fmt::format("(z - ({}) x y - ({}) x)", a, b);
        const std::string mixed = fmt::format("({} + {} {})", f, linear(), g);
        const std::string second =
            round % 3 == 0 ? fmt::format("{}^2 + {}", g, mixed) : fmt::format("{} + {} {}", g, linear(), mixed);
        const std::string third = round % 3 == 1 ? ", " + linear() + f : "";
        const std::string formula = fmt::format("ideal({}, {}{})", mixed, second, third);
        SCOPED_TRACE(formula);
        const TracedCurve curve = traced(scene_of(formula));
        const double length = expect_along(curve, 2 * 2 * curve_error, [&](double angle) {
            const double x = std::cos(angle), y = std::sin(angle);
            return Vec3{x, y, a * x * y + b * x};
        });
        EXPECT_NEAR(length_of(curve), length, 2e-3);
        EXPECT_TRUE(curve.points.empty());
    }
}

}  // namespace
}  // namespace zeroset
