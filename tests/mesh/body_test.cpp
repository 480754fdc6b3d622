#include "tests/mesh/support.hpp"
#include "tests/mesh/thickness.hpp"

namespace zeroset::test {
namespace {

constexpr auto positive = MeshOptions::Side::positive, negative = MeshOptions::Side::negative;

MeshResult checked_body(const Scene& scene, const MeshOptions& options, int bodies = 1, int cavities = 0) {
    SCOPED_TRACE(scene.surfaces[0].equation.text);
    MeshResult result = make_mesh(scene, options);
    const MeshReport& report = result.report;
    const Mesh printed = rounded_to_float(result.mesh);
    const Topology topology = topology_of(printed);
    EXPECT_TRUE(topology.is_closed_manifold());
    EXPECT_EQ(count_self_intersections(printed), 0);
    EXPECT_EQ(topology.pieces, bodies + (options.fill ? 0 : cavities));
    EXPECT_EQ(report.bodies, bodies);
    EXPECT_EQ(report.cavities, cavities);
    EXPECT_NEAR(volume_of(printed) / report.volume, 1, 1e-4);
    EXPECT_NEAR(std::max({report.size.x, report.size.y, report.size.z}), options.size, 1e-9);
    return result;
}

// `distance` is from the sheet, for an offset in millimetres from the middle of the body.
void expect_thickness(const MeshResult& body, double wall, const std::function<double(const Vec3&)>& distance) {
    std::size_t near = 0;
    for (const Mesh::Triangle& face : body.mesh.faces) {
        const double thickness = 2 * distance(centroid_of(body.mesh, face) - body.report.size / 2.0);
        ASSERT_GT(thickness, 0.9 * wall);
        near += std::abs(thickness / wall - 1) < 0.03 ? 1 : 0;
    }
    EXPECT_GT(near, 0.98 * body.mesh.faces.size());
}

TEST(Wall, HasItsThicknessWhereTheGradientVaries) {
    // A sphere, on which the gradient's length varies by a factor of 20.
    const MeshResult shell = checked_body(scene_of("(" + ball + ") ((x - 1.2)^2 + 0.2)"), {.wall = 3}, 1, 1);
    expect_thickness(shell, 3, [](const Vec3& point) { return std::abs(glm::length(point) - 48.5); });
    EXPECT_THAT(mesh_warnings(shell.report, {.wall = 3}), ElementsAre(HasSubstr("--fill")));
}

TEST(Wall, RoundsRimsAndThickensBareCurves) {
    expect_thickness(checked_body(scene_of("z"), {.wall = 4, .size = 60}), 4,
                     [](const Vec3& p) { return std::hypot(std::max(std::hypot(p.x, p.y) - 28, 0.0), p.z); });
    expect_thickness(checked_body(scene_of("(x^2 + y^2 - 1)^2 + z^2"), {.wall = 4}), 4,
                     [](const Vec3& p) { return std::hypot(std::hypot(p.x, p.y) - 48, p.z); });
}

TEST(Wall, FillingLeavesNothingInsideACavity) {
    const Scene nested = scene_of("(" + ball + ") (x^2 + y^2 + z^2 - 0.25)");
    checked_body(nested, {.wall = 4}, 2, 2);
    EXPECT_NEAR(checked_body(nested, {.wall = 4, .fill = true}, 1, 2).report.volume / (pi / 6 * 1e6), 1, 0.01);
}

TEST(Wall, SealsTheSexticsTwentyTetrahedraAndKeepsItsThicknessInTheirTightBends) {
    const Scene sextic = test_scene("speed/06-barth-sextic");
    const Mesh wall = checked_body(sextic, {.wall = 2}, 1, 20).mesh;
    const Thickness thickness = thickness_of(wall, 2, make_mesh(sextic, {.tolerance = 2e-4}).mesh, 2000);
    EXPECT_GT(thickness.measured, 0.7);
    EXPECT_GE(thickness.within_3_percent, 0.98);
    EXPECT_GE(thickness.least, 0.9);
}

TEST(Solid, FillsTheChosenSide) {
    const double whole = pi / 6 * 1e6;
    EXPECT_NEAR(checked_body(scene_of(ball), {.solid = negative}).report.volume / whole, 1, 0.01);
    EXPECT_NEAR(checked_body(scene_of(ball), {.solid = positive}, 1, 1).report.volume / whole, 7.0 / 8, 0.01);
}

TEST(Solid, EndsOnAnOblongBoxAndTheSurfacesInequalities) {
    Scene scene = scene_of("z");
    scene.clip.shape = Clip::Shape::box;
    scene.clip.proportions = {1, 0.5, 0.25};
    scene.surfaces[0].inequalities = {{"y"}};
    const MeshReport report = checked_body(scene, {.solid = positive}).report;
    EXPECT_LT(glm::distance(report.size, Vec3{100, 25, 12.5}), 0.2);
    EXPECT_NEAR(report.volume / (100 * 25 * 12.5), 1, 0.01);
    scene.clip.proportions.z = 0.001;
    EXPECT_THAT(refusal([&] { make_mesh(scene, {.solid = positive}); }), HasSubstr("thinner than the strut"));
}

TEST(Solid, NoNeckIsThinnerThanTheStrut) {
    for (const char* formula :
         {"x^2 + y^2 - z^2", "8 x^2 + 8 y^2 - z^2", "x^2 + y^2 - z^2 - 1e-4", "x^2 + y^2 - z^4"}) {
        const MeshResult body = checked_body(scene_of(formula, 1), {.solid = negative, .strut = 4});
        for (const Mesh::Triangle& face : body.mesh.faces) {
            const Vec3 offset = centroid_of(body.mesh, face) - body.report.size / 2.0;
            if (std::abs(offset.z) > 40) continue;
            ASSERT_GT(std::hypot(offset.x, offset.y), 2) << formula;
        }
    }
}

TEST(Solid, TheSexticsTetrahedraAreOneBody) {
    const MeshResult body = checked_body(test_scene("speed/06-barth-sextic"), {.solid = positive});
    EXPECT_LT(50 * body.mesh.faces.size(), 20e6);  // As STL.
}

TEST(Body, RefusalsNameTheCause) {
    const auto refused = [](const MeshOptions& options, const std::string& formula = ball) {
        return refusal([&] { make_mesh(scene_of(formula), options); });
    };
    EXPECT_THAT(refused({.wall = 0.01}), testing::ContainsRegex("million triangles.* mm would do"));
    EXPECT_THAT(refused({.solid = negative, .strut = 0.01}), HasSubstr("mm would do"));
    EXPECT_THAT(refused({.wall = 0}), HasSubstr("a wall is above 0"));
    EXPECT_THAT(refused({.wall = 1, .size = -1}), HasSubstr("the size"));
    EXPECT_THAT(refused({.wall = 1, .solid = positive}), HasSubstr("not both"));
    EXPECT_THAT(refused({.fill = true}), HasSubstr("--fill needs"));
    EXPECT_THAT(refused({.solid = negative}, "(" + ball + ")^2"), HasSubstr("nowhere negative"));
    EXPECT_THAT(refused({.wall = 1}, "x^2 + y^2 + z^2"), HasSubstr("single point"));
}

}  // namespace
}  // namespace zeroset::test
