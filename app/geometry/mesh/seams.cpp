#include "app/geometry/mesh/seams.hpp"

#include <map>

namespace zeroset::geometry::mesh {
namespace {

constexpr double same_vertex = 1e-5;  // Nearer ones become one, so that no triangle is too thin for float.

}  // namespace

void match_seam(const Sheet& from, Sheet& onto) {
    EditableMesh& mesh = onto.mesh;
    std::vector<std::array<int, 2>> rim_edges;
    std::vector<Simplex> segments;
    for (const Triangle& t : mesh.triangles()) {
        for (int i = 0; i < 3; ++i) {
            const int a = t[i], b = t[(i + 1) % 3];
            if (mesh.vertices[a].rims == 0 || mesh.triangles_on(a, b) != 1) continue;
            rim_edges.push_back({a, b});
            segments.push_back(mesh.corners({a, b, b}));
        }
    }
    const Shape rim{std::move(segments)};

    std::map<int, std::map<double, Vertex>> added;  // By edge, and by the distance from its start.
    for (const Vertex& vertex : from.mesh.vertices) {
        if (vertex.rims == 0) continue;
        const Vec3& point = vertex.position;
        const int edge = rim.nearest(point, 2 * onto.tolerance()).simplex;
        if (edge < 0) continue;
        Vertex &a = mesh.vertices[rim_edges[edge][0]], &b = mesh.vertices[rim_edges[edge][1]];
        Vertex& nearer = glm::distance(point, a.position) < glm::distance(point, b.position) ? a : b;
        const bool coincides = glm::distance(point, nearer.position) < same_vertex;
        const Reading reading = onto.level().field(point);
        const bool is_on_sheet = std::abs(reading.distance) < on_bound || (coincides && nearer.singular);
        if (!is_on_sheet || onto.level().clearance(point) < -2 * on_bound) continue;
        if (coincides) {
            nearer.position = point;
        } else {
            added[edge][glm::distance(point, a.position)] = {point, a.rims & b.rims, reading.normal, nearer.room};
        }
    }
    for (const auto& [edge, vertices] : added) {
        int start = rim_edges[edge][0];
        for (const auto& [distance, vertex] : vertices) start = mesh.split(start, rim_edges[edge][1], vertex);
    }
}

}  // namespace zeroset::geometry::mesh
