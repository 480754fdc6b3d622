#include <fmt/format.h>

#include <random>
#include <set>

#include "tests/geometry/locus_fixture.hpp"

namespace zeroset {
namespace {

// A node at each root on the z axis.
std::string beads(const std::vector<std::string>& roots) {
    std::string product = "1";
    for (const std::string& root : roots) product += "*(z - " + root + ")";
    return "x^2 + y^2 - (" + product + ")^2";
}

TEST(Completeness, NodesAlongAFaintValleyAreAllFound) {
    for (const int count : {6, 12}) {
        std::vector<std::string> roots;
        for (int i = 1; i <= count; ++i) roots.push_back(fmt::format("1/{}", i));
        expect_only_nodes(complete_locus(beads(roots)), count);
    }
}

TEST(Completeness, NodesAtRandomDistancesAreAllFound) {
    std::mt19937 random{2};
    for (int round = 0; round < 12; ++round) {
        std::set<std::string> roots;
        const int scale = 1 + round % 4;
        while (std::ssize(roots) < 2 + round / 2) roots.insert(fmt::format("{}e-{}", 1 + random() % 15, scale));
        Scene scene = scene_of(beads({roots.begin(), roots.end()}));
        SCOPED_TRACE(scene.surfaces[0].equation.text);
        scene.transform.matrix = {{1, 0.3, -0.1}, {-0.2, 1, 0.1 * round / 4}, {0.1, 0, 1}};
        // Between the closest nodes, the sheets may come nearer to each other than the search resolves.
        const SingularLocus locus = scale < 4 ? complete_locus(scene) : find_singular_locus(build_model(scene), scene);
        if (locus.complete) expect_only_nodes(locus, std::ssize(roots));
    }
}

TEST(Completeness, ALargeRegionLosesNoNode) {
    Scene sextic = test_scene("speed/06-barth-sextic");
    sextic.clip.radius = 5000;
    expect_only_nodes(complete_locus(sextic), 50);

    std::mt19937 random{4};
    Scene quartic = test_scene("speed/04-kummer");
    for (quartic.clip.radius = 30; quartic.clip.radius < 1e8; quartic.clip.radius *= 23) {
        SCOPED_TRACE(quartic.clip.radius);
        for (int axis = 0; axis < 3; ++axis) quartic.clip.center[axis] = static_cast<double>(random() % 100) / 10;
        expect_only_nodes(complete_locus(quartic), 16);
    }
}

TEST(Completeness, APointBesideAWorseOneOrACurveIsFound) {
    for (const std::string gap : {"1e-2", "1e-3", "1e-5"}) {
        SCOPED_TRACE(gap);
        const SingularLocus pair = complete_locus("x*y + z^3*(z - " + gap + ")^2");
        EXPECT_EQ(pair.points.size(), 2U);
        EXPECT_EQ(node_count(pair), 1);
        const SingularLocus beside_line = complete_locus("(x^2 + y^2)*((x - " + gap + ")^2 + y^2 + z^2)");
        EXPECT_EQ(beside_line.curves.size(), 1U);
        EXPECT_EQ(node_count(beside_line), 1);
    }
}

TEST(Completeness, AProductOfRealSheetsNeedsNoSearchForBareParts) {
    std::mt19937 random{6};
    std::string planes = "1";
    for (int plane = 0; plane < 12; ++plane) {
        planes += "*(1";
        for (const char axis : {'x', 'y', 'z'}) planes += fmt::format(" + {}*({} - 10)/7", axis, random() % 21);
        planes += ")";
    }
    EXPECT_TRUE(complete_locus(scene_of(planes), true).curves.empty());
    EXPECT_EQ(complete_locus(scene_of("(x - 1)*(y - 1)*(x^2 + y^2 + z^2)"), true).points.size(), 1U);
}

}  // namespace
}  // namespace zeroset
