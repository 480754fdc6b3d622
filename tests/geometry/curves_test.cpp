#include <cmath>
#include <functional>
#include <numbers>
#include <random>

#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

constexpr double turn = 2 * std::numbers::pi;

void expect_curves(const SingularLocus& locus, double length, double bare_length) {
    EXPECT_TRUE(locus.points.empty());
    EXPECT_NEAR(curve_length(locus), length, 1e-3 * length);
    EXPECT_NEAR(curve_length(locus, true), bare_length, 1e-3 * length);
}

void expect_vertices_on(const SingularLocus& locus, const std::function<double(const Vec3&)>& distance) {
    for (const SingularCurve& curve : locus.curves) {
        for (const Vec3& vertex : curve.polyline) EXPECT_LT(distance(vertex), 1e-9);
    }
}

TEST(Curves, SteinersSurfaceHasThreeAxesOutToTheClipBall) {
    const SingularLocus locus = complete_locus(test_scene("hard/steiner"));
    expect_curves(locus, 3 * 2.4, 3 * 0.4);
    ASSERT_EQ(locus.curves.size(), 3U);
    for (const SingularCurve& curve : locus.curves) {
        EXPECT_NEAR(glm::length(curve.polyline.front()), 1.2, 1e-9);
        EXPECT_LT(glm::length(curve.polyline.front() + curve.polyline.back()), 1e-9);
    }
    expect_vertices_on(locus, [](const Vec3& p) {
        return std::min({std::hypot(p.x, p.y), std::hypot(p.y, p.z), std::hypot(p.z, p.x)});
    });
}

TEST(Curves, OnlyTheHandleOfWhitneysUmbrellaIsBare) {
    for (const bool bare_only : {false, true}) {
        const SingularLocus locus = complete_locus(scene_of("x^2 - y^2*z"), bare_only);
        expect_curves(locus, 4, 2);
        expect_vertices_on(locus, [](const Vec3& p) { return std::hypot(p.x, p.y); });
        ASSERT_EQ(locus.curves.size(), 1U);
        const SingularCurve& axis = locus.curves[0];
        for (std::size_t i = 0; i < axis.bare.size(); ++i) {
            const double height = (axis.polyline[i].z + axis.polyline[i + 1].z) / 2;
            EXPECT_TRUE(std::abs(height) < 1e-6 || axis.bare[i] == (height < 0)) << height;
        }
    }
}

TEST(Curves, ABareCircleIsOneClosedPolyline) {
    const SingularLocus locus = complete_locus("(x^2 + y^2 - 1)^2 + z^2");
    expect_curves(locus, turn, turn);
    expect_vertices_on(locus, [](const Vec3& p) { return std::hypot(std::hypot(p.x, p.y) - 1, p.z); });
    ASSERT_EQ(locus.curves.size(), 1U);
    EXPECT_EQ(locus.curves[0].polyline.front(), locus.curves[0].polyline.back());
}

TEST(Curves, EachKindOfCrossSection) {
    struct Section {
        const char* formula;
        bool bare;
    };
    for (const Section& section : {Section{"u*z", false},
                                   {"u^2 - z^3", false},
                                   {"z^2 + u^5", false},
                                   {"u^2 - z^4", false},
                                   {"u^2 + z^4", true},
                                   {"u^3 - 3*u*z^2", false},
                                   {"u^4 - u^2*z^2 + z^4", true},
                                   {"u^2*z", false},
                                   {"(u + z^2)^2 - z^6", false}}) {
        SCOPED_TRACE(section.formula);
        Scene scene = scene_of(section.formula);
        scene.definitions = {{"u", {"x^2 + y^2 - 1"}}};
        expect_curves(complete_locus(scene), turn, section.bare ? turn : 0);
    }
}

TEST(Curves, TaubinsHeartHasAnEquatorAndTwoPoles) {
    const SingularLocus locus = complete_locus(test_scene("hard/heart"));
    EXPECT_EQ(locus.points.size(), 2U);
    EXPECT_LT(distance_to_nearest_point(locus, {0, 0, 1}), 1e-9);
    EXPECT_EQ(locus.curves.size(), 1U);
    EXPECT_NEAR(curve_length(locus), 5.2885, 5e-3);  // An ellipse with half axes 1 and 2/3.
    EXPECT_EQ(curve_length(locus, true), 0);
}

TEST(Curves, SixPlanesMeetInFifteenLines) {
    const SingularLocus locus = complete_locus(test_scene("reported/six-planes"));
    expect_curves(locus, 15 * 4, 0);
    EXPECT_EQ(locus.curves.size(), 15U);
}

TEST(Curves, BranchesThatCrossTouchOrTurnBack) {
    expect_curves(complete_locus("z^2 + (x^2 + y^2 - 1)^2*x^2"), turn + 4, turn + 4);
    // Where two circles touch, they run too close together to need two polylines.
    EXPECT_NEAR(curve_length(complete_locus("z^2 + (x^2 + y^2 - 1)^2*(x^2 - x + y^2)^2")), 1.5 * turn - 0.05, 0.06);
    // An astroid of radius 1 is 6 long.
    const SingularLocus astroid = complete_locus("z^2 + ((x^2 + y^2 - 1)^3 + 27*x^2*y^2)^2");
    EXPECT_TRUE(astroid.points.empty());
    EXPECT_NEAR(curve_length(astroid, true), 6, 0.02);
}

TEST(Curves, SmallCirclesAreNotPoints) {
    expect_curves(complete_locus("((x - 0.3)^2 + y^2 - 1e-4)^2 + z^2"), turn / 100, turn / 100);
}

TEST(Curves, RoundedConstantsKeepTheirCurves) {
    for (const char* formula : {"u^2 + w^2", "u^2 - w^3", "u^3 - u*w^2"}) {
        SCOPED_TRACE(formula);
        Scene scene = scene_of(formula);
        scene.definitions = {{"u", {"x^2 + y^2 - 1/sqrt(2)"}}, {"w", {"z - 1/pi"}}};
        scene.surfaces[0].equation = {build_model(scene).surfaces[0].whole.expanded.to_string()};
        EXPECT_NEAR(curve_length(complete_locus(scene)), turn * std::pow(0.5, 0.25), 5e-3);
    }
}

long count_of(const SingularLocus& locus, SpecialPoint::Kind kind) {
    return std::ranges::count(locus.special_points, kind, &SpecialPoint::kind);
}

TEST(Curves, PinchAndTriplePointsAreListedInAnyCoordinates) {
    std::mt19937 random{9};
    Scene scene = test_scene("hard/steiner");
    scene.clip.radius = 2.5;
    for (int round = 0; round < 4; ++round) {
        SCOPED_TRACE(round);
        const SingularLocus locus = complete_locus(scene);
        EXPECT_EQ(count_of(locus, SpecialPoint::Kind::pinch), 6);
        EXPECT_EQ(count_of(locus, SpecialPoint::Kind::triple), 1);
        EXPECT_EQ(locus.special_points.size(), 7U);
        EXPECT_EQ(locus.curves.size(), 3U);
        for (const SingularCurve& curve : locus.curves) EXPECT_EQ(curve.type, "A1");
        for (int entry = 0; entry < 9; ++entry) {
            const double change = static_cast<double>(random() % 41) / 100 - 0.2;
            scene.transform.matrix[entry / 3][entry % 3] = (entry % 4 == 0 ? 1 : 0) + change;
        }
    }
}

TEST(Curves, ClosePinchPointsStayApart) {
    for (const std::string gap : {"1e-2", "1e-3", "1e-4", "1e-5"}) {
        const SingularLocus locus = complete_locus("x^2 + y^2*(z - 0.3)*(z - 0.3 - " + gap + ")");
        EXPECT_EQ(count_of(locus, SpecialPoint::Kind::pinch), 2) << gap;
    }
}

TEST(Curves, BoysSurfaceHasATriplePointAndNoPinch) {
    const SingularLocus locus = complete_locus(load_file(ZEROSET_SOURCE_DIR "/scenes/classics/boy.toml").scene);
    EXPECT_EQ(locus.curves.size(), 1U);
    EXPECT_EQ(count_of(locus, SpecialPoint::Kind::triple), 1);
    EXPECT_EQ(count_of(locus, SpecialPoint::Kind::pinch), 0);
}

TEST(Curves, ACuspidalEdgeIsToldFromADoubleCurve) {
    for (const auto& [formula, type] : {std::pair{"(x - z^2)^2 - (y + z/3)^3", "A2"},
                                        {"(x - z^2)*(y + z/3)", "A1"},
                                        {"(x - z^2)^2 - (y + z/3)^4", "A3"}}) {
        SCOPED_TRACE(formula);
        const SingularLocus locus = complete_locus(formula);
        ASSERT_EQ(locus.curves.size(), 1U);
        EXPECT_EQ(locus.curves[0].type, type);
        EXPECT_TRUE(locus.special_points.empty());
    }
}

TEST(Curves, ParabolasThatTouchALineStayWhole) {
    for (const double radius : {1.0, 2.0, 3.7})
        EXPECT_EQ(complete_locus("y*z*(x^2 + y - z)", radius).curves.size(), 3U);
}

TEST(Curves, NoCuspidalEdgeIsBare) {
    const SingularLocus locus = complete_locus("(x^2 - y^3)^2 - (z^2 - y^2)^3");
    EXPECT_GT(curve_length(locus), 8);
    EXPECT_EQ(curve_length(locus, true), 0);
}

// The three curves leave its point along one line.
TEST(Curves, ASwallowtailKeepsItsCurvesApartInAnyRegion) {
    std::mt19937 random(3);
    const auto tenths = [&](int least, int most) {
        return (least + static_cast<int>(random() % (most - least))) / 10.0;
    };
    for (int round = 0; round < 6; ++round) {
        Scene scene = scene_of("16 x^4 z - 4 x^3 y^2 - 128 x^2 z^2 + 144 x y^2 z - 27 y^4 + 256 z^3", tenths(10, 30));
        scene.clip.center = {tenths(-6, 3), tenths(-3, 3), tenths(-3, 3)};
        const SingularLocus locus = complete_locus(scene);
        ASSERT_EQ(locus.special_points.size(), 1U) << round;
        EXPECT_EQ(locus.special_points[0].multiplicity, 3);
        EXPECT_EQ(std::ranges::count(locus.curves, "A2", &SingularCurve::type), 2) << round;
        for (const SingularCurve& curve : locus.curves) {
            if (curve.type == "A2") continue;
            for (const Vec3& vertex : curve.polyline) EXPECT_NEAR(vertex.y, 0, 1e-3) << round;
        }
    }
}

TEST(Curves, ACuspidalEdgeCrossesADoubleCurveInASpecialPoint) {
    for (int round = 0; round < 8; ++round) {
        Scene scene = scene_of(round % 2 == 0 ? "x^2 - y^2 z^3" : "x^2 - y^3 z^2", 1 + round / 7.0);
        scene.clip.center = Vec3{0.03, -0.05, 0.02} * static_cast<double>(round);
        const SingularLocus locus = complete_locus(scene);
        ASSERT_EQ(locus.special_points.size(), 1U) << round;
        EXPECT_LT(glm::length(locus.special_points[0].position), 1e-9) << round;
    }
}

TEST(Curves, TheRegionCutsCurves) {
    Scene scene = scene_of("(x^2 + y^2 - 1)^2 + z^2");
    scene.clip.cut = CuttingPlane{{0, 1, 0}, 0};
    const SingularLocus half = complete_locus(scene);
    expect_curves(half, turn / 2, turn / 2);
    EXPECT_EQ(half.curves.size(), 1U);
    scene.clip.inequalities = {{"x"}, {"z"}};
    expect_curves(complete_locus(scene), turn / 4, turn / 4);
}

TEST(Curves, EachSurfaceHasItsOwnLocus) {
    Scene scene = scene_of("x^2 + y^2 - z^2");
    scene.surfaces.push_back({.equation = {"x - 1"}});
    scene.surfaces.push_back({.equation = {"x*y"}});
    const SingularLocus locus = complete_locus(scene);
    ASSERT_EQ(locus.points.size(), 1U);
    ASSERT_EQ(locus.curves.size(), 1U);
    EXPECT_EQ(locus.points[0].surface, 0);
    EXPECT_EQ(locus.curves[0].surface, 2);
}

}  // namespace
}  // namespace zeroset
