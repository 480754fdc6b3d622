#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <span>

#include "app/api/mesh.hpp"
#include "app/base/child_process.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"
#include "tests/mesh/inspection.hpp"
#include "tests/mesh/thickness.hpp"
#include "tests/support/files.hpp"

namespace zeroset::bench {
namespace {

constexpr int grid_samples = 256;

struct Timed {
    Mesh mesh;
    double seconds = 0;
};

Timed marching_cubes(const Study& study) {
    std::string terms;
    for (const Term& term : study.model().surfaces[0].whole.expanded.terms()) {
        terms +=
            fmt::format("{} {} {} {}\n", term.powers[0], term.powers[1], term.powers[2], term.coefficient.to_double());
    }
    const test::TemporaryFolder folder;
    ChildProcess script{{exact::source_path("tests/bench/marching_cubes.py"),
                         fmt::format("{}", study.scene.clip.radius), std::to_string(grid_samples), folder / "mesh.txt"},
                        {}};
    script.write(std::as_bytes(std::span{terms}));
    script.finish();

    Timed result;
    std::ifstream file{folder / "mesh.txt"};
    std::size_t vertices = 0, faces = 0;
    file >> result.seconds >> vertices >> faces;
    result.mesh.vertices.resize(vertices);
    result.mesh.faces.resize(faces);
    for (Mesh::Vertex& vertex : result.mesh.vertices)
        file >> vertex.position.x >> vertex.position.y >> vertex.position.z;
    for (auto& [a, b, c] : result.mesh.faces) file >> a >> b >> c;
    if (!file) throw std::runtime_error{"marching_cubes.py wrote no whole mesh"};
    return result;
}

void print_sheet(const std::string& name, const std::string& method, const Study& study, const Timed& timed) {
    const Mesh& mesh = timed.mesh;
    const double radius = study.scene.clip.radius;
    const test::Topology topology = test::topology_of(mesh);
    const test::Errors errors = test::errors_of(mesh, study.model().surfaces[0].whole.expanded, 2000);
    const std::vector<SingularPoint>& nodes = study.locus().points;
    const auto joined = std::ranges::count_if(nodes, [&](const SingularPoint& node) {
        return test::distance_to_nearest_vertex(mesh, node.position) < 1e-9 * radius &&
               test::fans_at(mesh, node.position) == 2;
    });
    print_row({name, method, std::to_string(topology.pieces), std::to_string(topology.rims),
               std::to_string(topology.euler_number), fmt::format("{} of {}", joined, nodes.size()),
               fmt::format("{:.0e}", errors.vertex / radius), fmt::format("{:.0e}", errors.centroid / radius),
               std::to_string(mesh.faces.size()), figure(timed.seconds)});
}

void print_thickness(const std::string& name, const Study& study) {
    constexpr double wall = 1.5;
    const test::Thickness thickness = test::thickness_of(make_mesh(study, {.wall = wall}).mesh, wall,
                                                         make_mesh(study, {.tolerance = 1e-4}).mesh, 4000);
    const auto percent = [](double share) { return fmt::format("{:.1f}%", 100 * share); };
    print_row({name, percent(thickness.measured), percent(thickness.within_3_percent), percent(thickness.least),
               percent(thickness.most)});
}

Study study_of(const std::string& name) { return exact::Subject::from_file("speed/" + name + ".toml"); }

}  // namespace

void mesh_section(const Bench& /*bench*/) {
    begin_table("Bodies for a printer", "The Barth sextic at 100 mm, on all cores and without writing the file.",
                {"Flags", "Bodies", "Cavities", "Triangles", "Megabytes as STL", "Seconds"});
    const Study sextic = study_of("06-barth-sextic");
    for (const auto& body : {std::pair{"`--wall 1.5`", MeshOptions{.wall = 1.5}},
                             std::pair{"`--solid positive`", MeshOptions{.solid = MeshOptions::Side::positive}}}) {
        MeshReport report;
        const double ms = median_ms(1, [&] { report = make_mesh(sextic, body.second).report; });
        print_row({body.first, std::to_string(report.bodies), std::to_string(report.cavities),
                   std::to_string(report.triangles), figure(50e-6 * report.triangles), figure(ms / 1e3)});
    }

    begin_table("Walls",
                "Of 1.5 mm at 100 mm, from face to face at 4,000 points of the sheet, but not where walls merge.",
                {"Scene", "Points measured", "Within 3%", "Thinnest", "Thickest"});
    for (const std::string name : {"04-kummer", "06-barth-sextic"}) print_thickness(name, study_of(name));

    begin_table(
        "Sheets",
        fmt::format("Beside scikit-image's marching cubes on {}³ samples, which runs on one core. Distances are "
                    "in clip radii, and the worst of 2,000. No file is written.",
                    grid_samples),
        {"Scene", "Method", "Pieces", "Rims", "Euler number", "Nodes joined", "Worst vertex", "Worst centroid",
         "Triangles", "Seconds"});
    for (const std::string name : {"04-kummer", "06-barth-sextic", "10-barth-decic"}) {
        const Study study = study_of(name);
        Timed own;
        own.seconds = median_ms(1, [&] { own.mesh = make_mesh(study, {}).mesh; }) / 1e3;
        print_sheet(name, "zeroset", study, own);
        print_sheet(name, "marching cubes", study, marching_cubes(study));
    }
}

}  // namespace zeroset::bench
