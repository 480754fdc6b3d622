#include "app/geometry/mesh/editable_mesh.hpp"

#include "app/geometry/mesh/disjoint_sets.hpp"

namespace zeroset::geometry::mesh {
namespace {

int corner_after(int corner, int steps) { return corner - corner % 3 + (corner + steps) % 3; }

}  // namespace

std::vector<Simplex> EditableMesh::simplices() const {
    std::vector<Simplex> all;
    all.reserve(triangles_.size());
    for (const Triangle& t : triangles_) all.push_back(corners(t));
    return all;
}

int EditableMesh::triangles_on(int a, int b) const {
    int count = 0;
    around(a, [&](int /*triangle*/, int next, int previous) { count += next == b || previous == b ? 1 : 0; });
    return count;
}

int EditableMesh::fans_at(int vertex) const {
    std::vector<std::array<int, 2>> wedges;
    around(vertex, [&](int /*triangle*/, int next, int previous) { wedges.push_back({next, previous}); });
    DisjointSets fans{wedges.size()};
    int count = static_cast<int>(wedges.size());
    for (int i = 0; i < std::ssize(wedges); ++i) {
        for (int j = 0; j < std::ssize(wedges); ++j) count -= wedges[i][0] == wedges[j][1] && fans.join(i, j) ? 1 : 0;
    }
    return count;
}

int EditableMesh::corner_before(int from, int to) const {
    int corner = first_corner_[from];
    while (corner >= 0 && triangles_[corner / 3][(corner + 1) % 3] != to) corner = next_corner_[corner];
    return corner;
}

int EditableMesh::apex_over(int from, int to) const {
    const int corner = corner_before(from, to);
    return corner < 0 ? -1 : triangles_[corner / 3][(corner + 2) % 3];
}

void EditableMesh::reserve(std::size_t triangles) {
    triangles_.reserve(triangles);
    next_corner_.reserve(3 * triangles);
    vertices.reserve(triangles * 9 / 16);
    first_corner_.reserve(triangles * 9 / 16);
}

int EditableMesh::add_vertex(const Vertex& vertex) {
    vertices.push_back(vertex);
    first_corner_.push_back(-1);
    return vertex_count() - 1;
}

void EditableMesh::link(int corner, int vertex) {
    triangles_[corner / 3][corner % 3] = vertex;
    next_corner_[corner] = first_corner_[vertex];
    first_corner_[vertex] = corner;
}

void EditableMesh::unlink(int corner) {
    int* place = &first_corner_[triangles_[corner / 3][corner % 3]];
    while (*place != corner) place = &next_corner_[*place];
    *place = next_corner_[corner];
}

void EditableMesh::add_triangle(const Triangle& corners) {
    const int first = 3 * triangle_count();
    triangles_.emplace_back();
    next_corner_.resize(first + 3);
    for (int i = 0; i < 3; ++i) link(first + i, corners[i]);
}

void EditableMesh::remove_triangle(int triangle) {
    for (int i = 0; i < 3; ++i) unlink(3 * triangle + i);
    triangles_[triangle] = {-1, -1, -1};
}

int EditableMesh::split(int a, int b, const Vertex& middle) {
    const int added = add_vertex(middle);
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
        for (int corner = corner_before(from, to); corner >= 0; corner = corner_before(from, to)) {
            const int apex = triangles_[corner / 3][(corner + 2) % 3];
            unlink(corner_after(corner, 1));
            link(corner_after(corner, 1), added);
            add_triangle({added, to, apex});
        }
    }
    return added;
}

void EditableMesh::collapse(int from, int onto) {
    while (first_corner_[from] >= 0) {
        const int corner = first_corner_[from];
        const Triangle& corners = triangles_[corner / 3];
        if (corners[0] == onto || corners[1] == onto || corners[2] == onto) {
            remove_triangle(corner / 3);
        } else {
            unlink(corner);
            link(corner, onto);
        }
    }
}

void EditableMesh::flip(int a, int b) {
    const int left = apex_over(a, b), right = apex_over(b, a);
    const int left_b = corner_after(corner_before(a, b), 1), right_a = corner_after(corner_before(b, a), 1);
    unlink(left_b);
    unlink(right_a);
    link(left_b, right);
    link(right_a, left);
}

void EditableMesh::compact() {
    std::vector<int> renumbered(vertices.size(), -1);
    int kept = 0;
    for (int vertex = 0; vertex < vertex_count(); ++vertex) {
        if (first_corner_[vertex] < 0) continue;
        vertices[kept] = vertices[vertex];
        renumbered[vertex] = kept++;
    }
    vertices.resize(kept);
    std::erase_if(triangles_, [](const Triangle& corners) { return corners[0] < 0; });
    first_corner_.assign(kept, -1);
    next_corner_.resize(3 * triangles_.size());
    for (int corner = 0; corner < 3 * triangle_count(); ++corner) {
        link(corner, renumbered[triangles_[corner / 3][corner % 3]]);
    }
}

std::vector<Triangle> EditableMesh::release_triangles() {
    first_corner_ = std::vector<int>{};
    next_corner_ = std::vector<int>{};
    return std::move(triangles_);
}

}  // namespace zeroset::geometry::mesh
