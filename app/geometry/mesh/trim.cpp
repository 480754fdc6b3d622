#include "app/geometry/mesh/trim.hpp"

#include <algorithm>
#include <unordered_map>

namespace zeroset::geometry::mesh {
namespace {

// Where an edge leaves the bound. `rim` is the bound's own bit, or 0 if the vertex need not lie on it exactly.
Vertex exit_of(const EditableMesh& mesh, int outer, int inner, const Level& level, const Field& bound, Rims rim) {
    const Vertex &a = mesh.vertices[outer], &b = mesh.vertices[inner];
    const double part = find_crossing(bound, a.position, b.position, 0.5, level.precision).part;
    Vertex exit{.position = glm::mix(a.position, b.position, part), .room = std::min(a.room, b.room)};
    const Rims earlier = (a.rims & b.rims) != 0 && mesh.triangles_on(outer, inner) == 1 ? a.rims & b.rims : 0;
    exit.rims = earlier | rim;
    exit.singular = a.singular && b.singular;
    if (exit.singular) {
        exit.position = level.curve_exit(a.position, b.position, bound);
        return exit;
    }
    const double length = glm::distance(a.position, b.position);
    // Where the sheet touches the bound, the two need not meet nearby.
    for (const Rims rims : {earlier | rim, earlier}) {
        if (const auto foot = level.project(exit.position, rims, std::max<double>(length, exit.room))) {
            exit.position = foot->position;
            exit.normal = foot->normal;
            return exit;
        }
    }
    exit.position = (part < 0.5 ? a : b).position;
    exit.normal = (part < 0.5 ? a : b).normal;
    return exit;
}

// Removes what lies where `bound` is negative, and gives the directed edges that this lays open.
std::vector<std::array<int, 2>> cut(EditableMesh& mesh, const Level& level, const Field& bound, Rims rim,
                                    Workers& workers) {
    std::vector<int> sides(mesh.vertices.size());
    workers.for_each(sides.size(), 4096, [&](int vertex) {
        const double distance = bound(mesh.vertices[vertex].position).distance;
        sides[vertex] = distance > on_bound ? 1 : distance < -on_bound ? -1 : 0;
    });
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        // Each edge that is crossed runs inwards in one triangle, or else is the only one of its triangle.
        for (int i = 0; i < 3 && !mesh.is_removed(triangle); ++i) {
            const int a = mesh.triangle(triangle)[i], b = mesh.triangle(triangle)[(i + 1) % 3];
            if (sides[a] * sides[b] >= 0) continue;
            mesh.split(a, b, exit_of(mesh, sides[a] < 0 ? a : b, sides[a] < 0 ? b : a, level, bound, rim));
            sides.push_back(0);
        }
    }
    std::vector<std::array<int, 2>> opened;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const Triangle t = mesh.triangle(triangle);
        if (mesh.is_removed(triangle) || std::min({sides[t[0]], sides[t[1]], sides[t[2]]}) >= 0) continue;
        mesh.remove_triangle(triangle);
        for (int i = 0; i < 3; ++i) {
            if (sides[t[i]] != 0) continue;
            mesh.vertices[t[i]].rims |= rim;
            if (sides[t[(i + 1) % 3]] == 0) opened.push_back({t[(i + 1) % 3], t[i]});
        }
    }
    std::erase_if(opened, [&](const auto& edge) { return mesh.apex_over(edge[0], edge[1]) < 0; });
    return opened;
}

// In the crease between two balls, a few vertices can stay outside both, and be cut off from their sheet.
void remove_crumbs(EditableMesh& mesh, std::vector<std::array<int, 2>>& opened) {
    constexpr std::size_t most_vertices = 24;
    Marks on_sheet(mesh.vertices.size());
    std::vector<int> reached, triangles;
    for (const auto& edge : opened) {
        reached = {edge[0]};
        triangles.clear();
        bool is_crumb = true;
        for (std::size_t i = 0; i < reached.size() && is_crumb; ++i) {
            is_crumb = !on_sheet[reached[i]] && reached.size() <= most_vertices;
            mesh.around(reached[i], [&](int triangle, int next, int previous) {
                triangles.push_back(triangle);
                for (const int corner : {next, previous}) {
                    if (std::ranges::find(reached, corner) == reached.end()) reached.push_back(corner);
                }
            });
        }
        for (const int vertex : reached) on_sheet[vertex] = !is_crumb;
        for (const int triangle : triangles) {
            if (is_crumb && !mesh.is_removed(triangle)) mesh.remove_triangle(triangle);
        }
    }
    std::erase_if(opened, [&](const auto& edge) { return !on_sheet[edge[0]]; });
}

}  // namespace

void join_to_skeleton(EditableMesh& mesh, const Level& level, const Skeleton& skeleton, Workers& workers) {
    const Field outside = [&](const Vec3& point) { return skeleton.outside(point); };
    std::vector<std::array<int, 2>> opened = cut(mesh, level, outside, 0, workers);
    remove_crumbs(mesh, opened);
    const int first_joint = mesh.vertex_count();
    for (const Skeleton::Joint& joint : skeleton.joints()) {
        mesh.add_vertex({.position = joint.center, .singular = true, .hub = joint.kind == Skeleton::Joint::Kind::hub});
    }
    std::unordered_map<int, int> joint_of, after;
    for (const auto& [a, b] : opened) {
        after[a] = b;
        for (const int end : {a, b}) joint_of[end] = skeleton.nearest(mesh.vertices[end].position);
    }
    // A step to another joint and straight back would fold two triangles onto each other.
    for (const auto& [a, b] : opened) {
        if (after.contains(b) && joint_of[after[b]] == joint_of[a]) joint_of[b] = joint_of[a];
    }
    for (const auto& [a, b] : opened) {
        const std::vector<int> path = skeleton.path(joint_of[a], joint_of[b]);
        mesh.add_triangle({b, a, first_joint + path.front()});
        for (std::size_t i = 1; i < path.size(); ++i) {
            mesh.add_triangle({b, first_joint + path[i - 1], first_joint + path[i]});
        }
    }
}

bool trim_to_bounds(EditableMesh& mesh, const Level& level, Workers& workers) {
    bool trimmed = false;
    for (std::size_t i = 0; i < level.bounds.size(); ++i) {
        trimmed = !cut(mesh, level, level.bounds[i], Rims{1} << i, workers).empty() || trimmed;
    }
    mesh.compact();
    return trimmed;
}

}  // namespace zeroset::geometry::mesh
