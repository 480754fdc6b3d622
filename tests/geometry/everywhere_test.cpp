#include <fmt/format.h>

#include <random>

#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

SingularLocus everywhere(const Scene& scene) {
    SingularLocus locus =
        find_singular_locus(build_model(scene), scene, {.budget = std::chrono::minutes{5}, .everywhere = true});
    EXPECT_TRUE(locus.complete);
    return locus;
}

TEST(Everywhere, RecordSurfacesHaveAllTheirNodes) {
    struct Count {
        std::string scene;
        long finite;
        long at_infinity;
    };
    for (const Count& count : {Count{"05-togliatti-quintic", 31, 0},
                               {"06-barth-sextic", 50, 15},
                               {"07-labs-septic", 99, 0},
                               {"10-barth-decic", 300, 45}}) {
        SCOPED_TRACE(count.scene);
        Scene scene = load_file(ZEROSET_SOURCE_DIR "/scenes/records/" + count.scene + ".toml").scene;
        scene.clip.radius = 0.1;
        const SingularLocus locus = everywhere(scene);
        expect_only_nodes(locus, count.finite);
        expect_only_nodes(locus.at_infinity, count.at_infinity);
    }
}

TEST(Everywhere, ACubicHasThreeCuspsAtInfinity) {
    const SingularLocus locus = everywhere(scene_of("x*y*z = 1"));
    EXPECT_TRUE(locus.points.empty());
    ASSERT_EQ(locus.at_infinity.points.size(), 3U);
    for (const SingularPoint& point : locus.at_infinity.points) EXPECT_EQ(point.type, "A2");
    for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        EXPECT_LT(distance_to_nearest_point(locus.at_infinity, axis), 1e-12);
    }
}

TEST(Everywhere, CayleysCubicHasFourNodesInAnyProjectiveCoordinates) {
    std::mt19937 random{8};
    for (int round = 0; round < 10; ++round) {
        const auto weight = [&] { return fmt::format("*({} - 9)/3", random() % 19); };
        Scene scene = scene_of("a*b*c + a*b*d + a*c*d + b*c*d");
        scene.definitions = {{"a", {"x + y" + weight() + " + 1" + weight()}},
                             {"b", {"y + a" + weight() + " + z" + weight()}},
                             {"c", {"z + b" + weight()}},
                             {"d", {round % 2 == 0 ? "1 + c" + weight() : "1"}}};
        const SingularLocus locus = everywhere(scene);
        EXPECT_EQ(node_count(locus) + node_count(locus.at_infinity), 4) << round;
        if (round % 2 == 1) expect_only_nodes(locus.at_infinity, 3);
    }
}

TEST(Everywhere, AFarPointIsNotAtInfinity) {
    for (const double far : {1e3, 1e9, 1e20}) {
        SCOPED_TRACE(far);
        const SingularLocus locus = everywhere(scene_of(fmt::format("x*y + (z - {})^2", far)));
        expect_only_nodes(locus, 1);
        EXPECT_LT(distance_to_nearest_point(locus, {0, 0, far}), 1e-9 * far);
    }
}

TEST(Everywhere, CurvesAreJoinedAcrossTheCharts) {
    const SingularLocus steiner = everywhere(test_scene("hard/steiner"));
    EXPECT_EQ(steiner.curves.size(), 3U);
    EXPECT_EQ(steiner.special_points.size(), 7U);
    const SingularLocus planes = everywhere(scene_of("x^2 - 1"));
    EXPECT_TRUE(planes.curves.empty());
    EXPECT_EQ(planes.at_infinity.curves.size(), 1U);
}

}  // namespace
}  // namespace zeroset
