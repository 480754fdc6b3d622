#include <limits>
#include <random>

#include "app/base/cancelled.hpp"
#include "tests/mesh/support.hpp"

namespace zeroset::test {
namespace {

struct Counts {
    int pieces;
    int rims;
    long euler_number;
};

void expect_counts(const MeshResult& result, const Counts& counts) {
    const Topology topology = topology_of(result.mesh);
    const auto expected = std::tuple{counts.pieces, counts.rims, counts.euler_number};
    EXPECT_EQ(std::tuple(topology.pieces, topology.rims, topology.euler_number), expected);
    EXPECT_EQ(std::tuple(result.report.pieces, result.report.rims, result.report.euler_number), expected);
    EXPECT_TRUE(topology.oriented);
    EXPECT_EQ(topology.degenerate_faces, 0);
    EXPECT_THAT(mesh_warnings(result.report, {}), IsEmpty());
}

// The sheet of a scene with one surface and no repeated factor, once all that is promised of it has been checked.
Mesh checked_sheet(const Study& study, const Counts& counts, const MeshOptions& options = {}, int samples = 400) {
    SCOPED_TRACE(study.scene.surfaces[0].equation.text);
    MeshResult result = make_mesh(study, options);
    expect_counts(result, counts);
    const Errors errors = errors_of(result.mesh, study.model().surfaces[0].whole.expanded, samples);
    EXPECT_LE(errors.vertex, 1e-9 * study.scene.clip.radius);
    EXPECT_LE(errors.centroid, options.tolerance * study.scene.clip.radius);
    EXPECT_EQ(errors.flipped, 0);
    return std::move(result.mesh);
}

void expect_rims_on_sphere(const Mesh& mesh, double radius) {
    for (const Vec3& point : topology_of(mesh).rim_vertices) ASSERT_NEAR(glm::length(point), radius, 1e-9 * radius);
}

void expect_nodes_joined(const Mesh& mesh, const Scene& scene, long nodes) {
    const SingularLocus locus = complete_locus(scene);
    EXPECT_EQ(node_count(locus), nodes);
    for (const SingularPoint& node : locus.points) {
        EXPECT_LT(distance_to_nearest_vertex(mesh, node.position), 1e-9);
        EXPECT_EQ(fans_at(mesh, node.position), 2);
    }
}

TEST(Sheet, TheBarthSexticIsOnePiece) {
    const Scene scene = test_scene("speed/06-barth-sextic");
    const Mesh mesh = checked_sheet(scene, {1, 20, 10});
    EXPECT_LE(mesh.faces.size(), 300'000U);
    expect_rims_on_sphere(mesh, scene.clip.radius);
    expect_nodes_joined(mesh, scene, 50);
}

TEST(Sheet, TheKummerQuarticIsOnePiece) {
    const Scene scene = test_scene("speed/04-kummer");
    const Mesh mesh = checked_sheet(scene, {1, 6, 0});
    EXPECT_LE(mesh.faces.size(), 300'000U);
    expect_nodes_joined(mesh, scene, 16);
}

TEST(Sheet, TheBarthDecicIsJoinedAtAllItsNodes) {
    const Scene scene = test_scene("speed/10-barth-decic");
    const MeshResult result = make_mesh(scene, {});
    EXPECT_THAT(mesh_warnings(result.report, {}), IsEmpty());
    EXPECT_EQ(topology_of(result.mesh).pieces, 1);
    expect_nodes_joined(result.mesh, scene, 300);
}

TEST(Sheet, FindsASpeckAndAHairThinRing) {
    checked_sheet(scene_of("((x - 0.3)^2 + (y - 1.4)^2 + z^2 - 1e-6) (" + ball + ")"), {2, 0, 4});
    checked_sheet(scene_of("(x^2 + y^2 - 1)^2 + 4 (z - 0.1 x)^2 - 1e-5"), {1, 0, 0});
}

TEST(Sheet, TellsANeckFromAGapAndFromANode) {
    checked_sheet(scene_of("x^2 + y^2 - z^2 - 1e-6"), {1, 2, 0});
    checked_sheet(scene_of("x^2 + y^2 - z^2 + 1e-6"), {2, 2, 2});
    checked_sheet(scene_of("x^2 + y^2 - z^2"), {1, 2, 1});
}

TEST(Sheet, FollowsTheToleranceAtAnyPlaceAndScale) {
    const std::size_t coarse = checked_sheet(scene_of(ball), {1, 0, 2}, {.tolerance = 5e-3}).faces.size();
    EXPECT_GT(checked_sheet(scene_of(ball), {1, 0, 2}, {.tolerance = 2e-5}).faces.size(), 30 * coarse);
    Scene far = scene_of("(x - 1000)^2 + y^2 + z^2 - 0.01", 0.2);
    far.clip.center = {1000, 0, 0};
    checked_sheet(far, {1, 0, 2});
    checked_sheet(scene_of("x^2 + y^2 - z^2 - 1e-13", 1e-6), {1, 2, 0});
}

TEST(Sheet, ARepeatedFactorGivesOneSheet) {
    for (const char* power : {"2", "3"}) {
        const MeshResult result = make_mesh(scene_of("(" + ball + ")^" + power), {});
        expect_counts(result, {1, 0, 2});
        EXPECT_NEAR(area_of(result.mesh), 4 * pi, 0.05);
    }
}

TEST(Sheet, FacesTheSideWhereTheWholeFormulaIsPositive) {
    // The even factor is negative on the inner sphere.
    const Mesh mesh = make_mesh(scene_of("(x^2 + y^2 + z^2 - 0.25) (" + ball + ")^2"), {}).mesh;
    for (const Mesh::Triangle& face : mesh.faces) {
        const Vec3 a = mesh.vertices[face[0]].position;
        if (glm::length(a) > 0.75) continue;
        ASSERT_GT(glm::dot(a, glm::cross(mesh.vertices[face[1]].position, mesh.vertices[face[2]].position)), 0);
    }
}

TEST(Sheet, HasNoCracksAlongSingularCurves) {
    const Mesh planes = checked_sheet(scene_of("x y z"), {1, 1, 1});
    expect_rims_on_sphere(planes, 2);
    EXPECT_NEAR(area_of(planes), 3 * 4 * pi, 0.05);
    const Mesh balls = checked_sheet(scene_of("(" + ball + ") ((x - 0.7)^2 + y^2 + z^2 - 1)"), {1, 0, 4});
    EXPECT_NEAR(area_of(balls), 8 * pi, 0.1);
}

TEST(Sheet, GivesBareCurvesAndPointsAsSuch) {
    const MeshResult umbrella = make_mesh(scene_of("x^2 - y^2 z"), {});
    double length = 0;
    for (const auto& [a, b] : umbrella.mesh.lines) {
        length += glm::distance(umbrella.mesh.vertices[a].position, umbrella.mesh.vertices[b].position);
    }
    EXPECT_NEAR(length, 2, 0.01);
    expect_rims_on_sphere(umbrella.mesh, 2);

    const Mesh dot = make_mesh(scene_of("(x - 0.5)^2 + y^2 + z^2"), {}).mesh;
    ASSERT_EQ(dot.points.size(), 1U);
    EXPECT_LT(glm::distance(dot.vertices[dot.points[0]].position, Vec3{0.5, 0, 0}), 1e-9);
    EXPECT_THAT(dot.faces, IsEmpty());
}

TEST(Sheet, EndsOnAnOblongBoxACutAndInequalities) {
    Scene scene = scene_of("z - 0.1 x y");
    scene.clip.shape = Clip::Shape::box;
    scene.clip.proportions = {1, 0.25, 0.5};
    scene.clip.cut = CuttingPlane{{1, 0, 0}, 1.5};
    scene.clip.inequalities = {{"x^2 + y^2 - 0.09"}};
    scene.surfaces[0].inequalities = {{"x + 1"}};
    for (const Vec3& p : topology_of(checked_sheet(scene, {1, 2, 0})).rim_vertices) {
        ASSERT_NEAR(std::min({0.5 - std::abs(p.y), 1.5 - p.x, std::hypot(p.x, p.y) - 0.3, p.x + 1}), 0, 2e-9);
    }
}

TEST(Sheet, KeepsTheSmallHolesAndIslandsOfAnInequality) {
    Scene scene = scene_of("z");
    scene.surfaces[0].inequalities = {{"(x - 0.31)^2 + (y - 0.77)^2 - 0.005^2"}};
    checked_sheet(scene, {1, 2, 0});
    scene.surfaces[0].inequalities = {{"0.005^2 - (x - 0.31)^2 - (y - 0.77)^2"}};
    checked_sheet(scene, {1, 1, 1});
}

TEST(Sheet, EachSurfaceHasItsOwnInequalitiesAndColours) {
    Scene scene = scene_of(ball);
    scene.surfaces[0].inequalities = {{"z"}};
    scene.surfaces.push_back({.equation = {"x"}, .hidden = true});
    scene.surfaces.push_back({.equation = {"z + 1.5"}, .front = {.color = {0, 1, 0}}});
    const MeshResult result = make_mesh(scene, {});
    expect_counts(result, {2, 2, 2});
    for (const Mesh::Vertex& vertex : result.mesh.vertices) {
        ASSERT_EQ(result.mesh.palette[vertex.color], scene.surfaces[vertex.position.z < -1e-6 ? 2 : 0].front.color);
    }
}

TEST(Sheet, PiecesOfOneSurfaceMeetWithoutCracks) {
    // A lens: caps of two spheres.
    const Scene scene = scene_of(ball);
    Model model = build_model(scene);
    model.pieces.clear();
    for (const char* sign : {"+", "-"}) {
        Scene cap = scene_of(fmt::format("x^2 + y^2 + (z {} 0.5)^2 - 1", sign));
        cap.surfaces[0].inequalities = {{fmt::format("0 {} z", sign)}};
        model.pieces.push_back(build_model(cap).pieces.at(0));
    }
    expect_counts(mesh_scene(scene, model, {}, {}), {1, 0, 2});
    const MeshResult solid = mesh_scene(scene, model, {.solid = MeshOptions::Side::negative}, {});
    EXPECT_EQ(topology_of(solid.mesh).euler_number, 2);
    EXPECT_NEAR(solid.report.volume / (5 * pi / 12 * std::pow(100 / std::sqrt(3.0), 3)), 1, 0.02);
}

TEST(Sheet, SaysWhereItCannotTellSheetsApart) {
    const MeshReport report =
        make_mesh(scene_of("(x^2 + y^2 + z^2 - 0.01) (x^2 + y^2 + z^2 - 0.0100000001) (z - 1)"), {}).report;
    ASSERT_FALSE(report.unsettled.empty());
    EXPECT_LT(glm::length(report.unsettled[0].center) + report.unsettled[0].radius, 0.3);
    EXPECT_THAT(mesh_warnings(report, {}), testing::Contains(HasSubstr("could not be settled within")));
}

// The few faces beside a singular point would slip through a sample.
Mesh sheet_checked_at_every_face(const Study& study, const Counts& counts) {
    return checked_sheet(study, counts, {}, std::numeric_limits<int>::max());
}

TEST(Sheet, IsRightWhereCurvesTouch) {
    // Three discs that meet in one point, where their three double curves touch.
    for (const double radius : {1.3, 2.0})
        sheet_checked_at_every_face(scene_of("y z (x^2 + y - z)", radius), {1, 1, 1});
    // Two tubes of Euler number 0, which share two circles that cross twice.
    checked_sheet(scene_of("(x^2 + z^2 - 1) (y^2 + z^2 - 1)"), {1, 4, 2});
}

TEST(Sheet, TheSwallowtailsPointIsAVertexWhereItsWhiskerStarts) {
    const Mesh mesh = sheet_checked_at_every_face(
        scene_of("256 z^3 - 128 x^2 z^2 + 144 x y^2 z - 27 y^4 + 16 x^4 z - 4 x^3 y^2"), {1, 1, 1});
    EXPECT_LT(mesh.faces.size(), 20'000U);
    EXPECT_LT(distance_to_nearest_vertex(mesh, Vec3{0}), 1e-9);
    const auto is_at_origin = [&](int vertex) { return glm::length(mesh.vertices[vertex].position) < 1e-9; };
    EXPECT_EQ(
        std::ranges::count_if(mesh.lines, [&](const auto& line) { return std::ranges::any_of(line, is_at_origin); }),
        1);
}

TEST(Sheet, KeepsAThinTubeBesideADoubleCurve) {
    // Across the z-axis it is a nodal cubic, whose loop reaches to x = -z^2.
    const Mesh mesh = sheet_checked_at_every_face(scene_of("x^3 + x^2 z^2 - y^2", 1.5), {1, 1, 1});
    EXPECT_TRUE(std::ranges::any_of(mesh.vertices, [](const Mesh::Vertex& vertex) {
        const Vec3& at = vertex.position;
        return at.z > 0.02 && at.z < 0.1 && at.x < -0.8 * at.z * at.z;
    }));
}

TEST(Sheet, JoinsASheetThatTouchesACuspidalEdgeInOnePoint) {
    const MeshResult result = make_mesh(scene_of("x^2 + y^2 z^3 - z^4", 1.5), {});
    EXPECT_EQ(std::tuple(result.report.pieces, result.report.rims, result.report.euler_number), std::tuple(1, 2, 1));
    EXPECT_THAT(result.report.strays, IsEmpty());
}

TEST(Sheet, HasNoFlippedFaceAtThinHorns) {
    sheet_checked_at_every_face(scene_of("x^2 + y^2 z - z^4", 1.5), {1, 2, 1});  // D5
    sheet_checked_at_every_face(scene_of("x^2 + y^3 + y z^3", 1.5), {1, 2, 1});  // E7
}

TEST(Sheet, RefusesWhatIsEmptyOrTooFine) {
    EXPECT_THAT(refusal([] { make_mesh(scene_of("x^2 + 1"), {}); }), HasSubstr("nothing to mesh"));
    EXPECT_THAT(refusal([] { make_mesh(scene_of(ball), {.tolerance = 1e-9}); }),
                testing::ContainsRegex("million triangles.*e-07 would do"));
    for (const double tolerance : {0.0, -1.0, 1.0, std::nan("")}) {
        EXPECT_THAT(refusal([&] { make_mesh(scene_of(ball), {.tolerance = tolerance}); }), HasSubstr("tolerance"));
    }
}

TEST(Sheet, ReportsProgressAndCanBeCancelled) {
    std::stop_source source;
    std::vector<double> fractions;
    const Progress progress{[&](double fraction) {
                                fractions.push_back(fraction);
                                if (fraction > 0.5) source.request_stop();
                            },
                            source.get_token()};
    EXPECT_THROW(make_mesh(scene_of(ball), {}, progress), Cancelled);
    EXPECT_GT(fractions.size(), 1U);
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
}

// Surfaces of known topology, each under a random affine map that keeps it inside the clip region.
class RandomSheet : public testing::TestWithParam<int> {
protected:
    double between(double low, double high) { return std::round(std::lerp(low, high, random_() / 0x1p32) * 1e4) / 1e4; }

    // Of a formula in u, v and w.
    Scene skewed(const std::string& formula) {
        Scene scene = scene_of(formula, 3);
        const std::array names{"u", "v", "w"}, axes{"x", "y", "z"};
        for (int row = 0; row < 3; ++row) {
            std::string text = fmt::format("{} + ({})", axes[row], between(-0.1, 0.1));
            for (const char* axis : axes) text += fmt::format(" + ({}) {}", between(-0.12, 0.12), axis);
            scene.definitions[names[row]] = {text};
        }
        return scene;
    }

private:
    std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

TEST_P(RandomSheet, BallsOfManySizesStayApart) {
    const int count = 2 + GetParam() % 3;
    std::string formula = "1";
    for (int i = 0; i < count; ++i) {
        const double radius = std::pow(10, between(-2.5, -0.5));
        formula += fmt::format(" * ((u + 1 - 0.65 * {})^2 + v^2 + w^2 - {:.4f}^2)", i, radius);
    }
    checked_sheet(skewed(formula), {count, 0, 2 * count});
}

TEST_P(RandomSheet, AThickenedPlaneCurveHasAHandleForEachLoop) {
    const double thickness = between(0.01, 0.05);
    checked_sheet(skewed(fmt::format("(u^2 + v^2 - 1)^2 + w^2 - {}^2", thickness)), {1, 0, 0});
    checked_sheet(skewed(fmt::format("(u^2 (1 - u^2) - v^2)^2 + w^2 - {}^2", 2 * thickness)), {1, 0, -2});
}

TEST_P(RandomSheet, AStringOfBeadsIsJoinedAtItsNodes) {
    const int nodes = 1 + GetParam() % 3;
    std::string profile = "(1 - w^2)";
    for (int i = 0; i < nodes; ++i) {
        const double shift = between(0, 0.15);
        profile += fmt::format(" (w + 0.55 - 0.5 * {} - {})^2", i, shift);
    }
    const Scene scene = skewed("u^2 + v^2 - 0.5 " + profile);
    expect_nodes_joined(checked_sheet(scene, {1, 0, 2 + nodes}), scene, nodes);
}

TEST_P(RandomSheet, ThreeDiscsShareTheirTouchingCurves) {
    checked_sheet(skewed(fmt::format("v w ({} u^2 + v - w)", between(0.3, 0.8))), {1, 1, 1});
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSheet, testing::Range(0, 6));

}  // namespace
}  // namespace zeroset::test
