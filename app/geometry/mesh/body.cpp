#include "app/geometry/mesh/body.hpp"

#include <fmt/format.h>

#include "app/base/input_error.hpp"
#include "app/geometry/mesh/crossings.hpp"
#include "app/geometry/mesh/lattice.hpp"
#include "app/geometry/mesh/refine.hpp"
#include "app/geometry/mesh/shells.hpp"
#include "app/geometry/mesh/simplify.hpp"

namespace zeroset::geometry::mesh {
namespace {

constexpr double float_rounding = 0x1p-24;  // In parts of the body's size.

class LatticeMaker {
public:
    explicit LatticeMaker(const Body& body)
        : body_(body), center_(body.span.center() + Vec3{0.137, 0.291, -0.213} * body.cell) {
        while (std::ldexp(body.cell, depth_) < body.span.longest_side() + 2 * body.cell) ++depth_;
        half_ = std::ldexp(body.cell, depth_ - 1);
    }

    Lattice make(Workers& workers) const {
        constexpr int side = 1 << first_depth;
        std::vector<std::vector<Cube>> blocks(side * side * side);
        workers.for_each(blocks.size(), 1, [&](int i) {
            descend({(2.0 * Vec3{i % side, i / side % side, i / side / side} + 1.0) / double{side} - 1.0, first_depth},
                    blocks[i]);
        });
        Lattice lattice{center_, glm::dmat3{half_}};
        for (const std::vector<Cube>& block : blocks) {
            workers.check();
            for (const Cube& cube : block) lattice.require(cube.center, cube.depth);
        }
        return lattice;
    }

private:
    static constexpr int first_depth = 4;
    struct Cube {
        Vec3 center;  // In the lattice's own coordinates.
        int depth;
    };

    void descend(const Cube& cube, std::vector<Cube>& leaves) const {
        const Vec3 point = center_ + half_ * cube.center;
        const double half = std::ldexp(1.0, -cube.depth), reach = std::sqrt(3.0) * half * half_;
        if (!body_.is_near(point, reach)) return;
        if (cube.depth >= depth_ && !body_.is_sharp(point, reach, cube.depth - depth_)) return leaves.push_back(cube);
        for (int i = 0; i < 8; ++i) {
            descend({cube.center + half * (Vec3{i & 1, (i >> 1) & 1, i >> 2} - 0.5), cube.depth + 1}, leaves);
        }
    }

    const Body& body_;
    Vec3 center_;  // A little aside, so that planes of symmetry are not where cubes meet.
    int depth_ = first_depth;
    double half_;
};

// Whether the normal jumps somewhere along an edge, and does not just turn fast.
bool crosses_crease(const Vertex& from, const Vertex& to, const Body& body) {
    constexpr double smooth_turn = 0.4, sharp_turn = 1;  // Between the normals at its ends.
    const Vec3 edge = to.position - from.position, turn = to.normal - from.normal;
    const double squared = glm::dot(turn, turn);
    const bool is_rounded = glm::dot(edge, turn) > 0.35 * body.thickness * squared;
    if (squared <= smooth_turn * smooth_turn || is_rounded) return false;
    if (squared > sharp_turn * sharp_turn) return true;
    // At a crease, the normal at the middle is that of one end.
    const Vec3 off_mean = body.field(from.position + edge / 2.0).normal - glm::normalize(Vec3{from.normal + to.normal});
    return glm::length(off_mean) > 0.25 * std::sqrt(squared);
}

// A contour of tetrahedra never crosses itself, but an edit could make it do so where it has a crease or nearly
// touches itself. There it stays as it is.
void freeze_creases(EditableMesh& mesh, const Body& body, Workers& workers) {
    const double probe = 5 * body.tolerance;
    workers.for_each(mesh.vertices.size(), 2048, [&](int index) {
        Vertex& vertex = mesh.vertices[index];
        bool creased = !(body.field(vertex.position + probe * Vec3{vertex.normal}).distance > 0.6 * probe);
        mesh.around(index, [&](int /*triangle*/, int next, int /*previous*/) {
            creased = creased || crosses_crease(vertex, mesh.vertices[next], body);
        });
        vertex.frozen = creased;
    });
}

EditableMesh boundary_of(const Body& body, bool fill, ShellCount& shells, Workers& workers, const Progress& progress) {
    constexpr int attempts = 4;
    const Level level{.field = body.field, .precision = 0.05 * body.tolerance};
    const double rounding = float_rounding * body.span.longest_side();
    // Keeps vertices far enough apart to stay so in float.
    const double margin = std::clamp(32 * rounding / body.cell, 0.004, 0.05);
    const Lattice lattice = LatticeMaker{body}.make(workers);
    progress.reach(0.2);
    std::vector<Simplex> crossed;
    for (int attempt = 0;; ++attempt) {
        EditableMesh mesh = lattice.contour(level, margin, workers);
        shells = sort_out_shells(mesh, 0.4 * std::pow(body.thickness, 3), fill);
        if (attempt == attempts) return mesh;
        if (attempt == 0) progress.reach(0.5);
        freeze_creases(mesh, body, workers);
        const Shape trouble{crossed};
        for (Vertex& vertex : mesh.vertices) {
            vertex.frozen = vertex.frozen || trouble.is_within(vertex.position, (attempt + 1) * body.cell);
        }
        simplify(mesh, body.tolerance, workers);
        if (attempt == 0) progress.reach(0.75);
        const Demand demand = demand_of(mesh);
        refuse_triangles("tolerance", body.tolerance, "", [&](double value) { return demand.triangles(value); });
        refine(mesh, level, body.tolerance, workers, Probes::centroid_first);
        const std::vector<Simplex> found = crossed_triangles(mesh, rounding / 1024, workers);
        if (found.empty()) return mesh;
        crossed.insert(crossed.end(), found.begin(), found.end());
    }
}

}  // namespace

void refuse_proportion(const char* name, double thickness, double size) {
    constexpr double most = 5000;
    if (thickness * most >= size) return;
    throw InputError(fmt::format("a {} of {:g} mm is too thin for a size of {:g} mm; {:g} mm would do", name, thickness,
                                 size, size / most));
}

Shape sharp_parts(const Sheets& sheets, double radius) {
    std::vector<Simplex> parts;
    for (const Sheets::Part& part : sheets.parts()) {
        const EditableMesh& mesh = part.sheet->mesh;
        for (const Triangle& t : mesh.triangles()) {
            for (int i = 0; i < 3; ++i) {
                const int from = t[i], to = t[(i + 1) % 3];
                const Vertex &a = mesh.vertices[from], &b = mesh.vertices[to];
                const bool on_rim = (a.rims & b.rims) != 0 && mesh.triangles_on(from, to) == 1;
                const bool bent = a.singular || b.singular ? a.singular && b.singular
                                                           : glm::distance(a.position, b.position) <
                                                                 radius * glm::distance(a.normal, b.normal);
                if (on_rim || (bent && from < to)) {
                    parts.push_back({a.position, b.position, b.position});
                } else if (a.singular) {
                    parts.push_back({a.position, a.position, a.position});
                }
            }
        }
        part.sheet->add_bare_simplices(parts);
    }
    return Shape{std::move(parts)};
}

MeshResult mesh_body(const Body& body, const Sheets& sheets, const MeshOptions& options, Workers& workers,
                     const Progress& progress) {
    ShellCount shells;
    EditableMesh boundary = boundary_of(body, options.fill, shells, workers, progress);
    if (shells.bodies == 0) throw InputError("the body is too thin to be meshed");
    MeshResult result{.mesh = {}, .report = sheets.doubts()};
    Mesh& mesh = result.mesh;
    mesh.palette = sheets.palette();
    mesh.faces = boundary.release_triangles();
    Span span;
    for (const Vertex& vertex : boundary.vertices) span.add(vertex.position);
    const double scale = options.size / span.longest_side();
    mesh.vertices.resize(boundary.vertices.size());
    workers.for_each(mesh.vertices.size(), 2048, [&](int index) {
        const Vertex& vertex = boundary.vertices[index];
        Mesh::Vertex& scaled = mesh.vertices[index];
        scaled = {.position = scale * (vertex.position - span.low), .color = body.color(vertex.position)};
        if (vertex.normal != glm::vec3{0}) scaled.normal = vertex.normal;
    });

    MeshReport& report = result.report;
    report.triangles = std::ssize(mesh.faces);
    report.size = scale * span.size();
    report.bodies = shells.bodies;
    report.cavities = shells.cavities;
    for (const auto& [a, b, c] : mesh.faces) {
        report.volume +=
            volume_under({mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position}, Vec3{0});
    }
    return result;
}

}  // namespace zeroset::geometry::mesh
