#pragma once

#include <array>
#include <limits>
#include <vector>

#include "app/geometry/mesh/field.hpp"

namespace zeroset::geometry::mesh {

using Triangle = std::array<int, 3>;
using Marks = std::vector<std::uint8_t>;  // Flags that threads can set side by side.

struct Vertex {
    Vec3 position{0};
    Rims rims = 0;                                        // The bounds that end the sheet here.
    glm::vec3 normal{0};                                  // 0 if it is singular.
    float room = std::numeric_limits<float>::infinity();  // No other part of the surface is much nearer than this.
    bool singular = false;                                // On the singular locus, where it stays.
    bool frozen = false;                                  // Its triangles stay as they are.
    bool hub = false;                                     // Singular curves meet here.
};

// The two other corners of a triangle at some vertex.
struct Wedge {
    int next;
    int previous;
};

// Triangles, and for each vertex the list of those around it. Any number of sheets may share a vertex or an edge.
class EditableMesh {
public:
    std::vector<Vertex> vertices;  // Add to them with add_vertex().

    int triangle_count() const { return static_cast<int>(triangles_.size()); }  // With the removed ones.
    int vertex_count() const { return static_cast<int>(vertices.size()); }
    const std::vector<Triangle>& triangles() const { return triangles_; }
    const Triangle& triangle(int index) const { return triangles_[index]; }
    Simplex corners(const Triangle& t) const {
        return {vertices[t[0]].position, vertices[t[1]].position, vertices[t[2]].position};
    }
    std::vector<Simplex> simplices() const;  // Of a compact mesh.
    bool is_removed(int triangle) const { return triangles_[triangle][0] < 0; }

    // Calls `visit(triangle, next, previous)` with the two other corners of each triangle at a vertex.
    template <class Visit>
    void around(int vertex, Visit visit) const {
        for (int corner = first_corner_[vertex]; corner >= 0; corner = next_corner_[corner]) {
            const Triangle& corners = triangles_[corner / 3];
            visit(corner / 3, corners[(corner + 1) % 3], corners[(corner + 2) % 3]);
        }
    }
    int fans_at(int vertex) const;  // The sets of its triangles that share no edge with each other.
    int triangles_on(int a, int b) const;
    int apex_over(int from, int to) const;  // The third corner of a triangle with this directed edge, or -1.

    void reserve(std::size_t triangles);
    int add_vertex(const Vertex& vertex);
    void add_triangle(const Triangle& corners);
    void remove_triangle(int triangle);

    int split(int a, int b, const Vertex& middle);  // Halves each triangle on an edge, and gives the new vertex.
    void collapse(int from, int onto);              // Removes the edge between them, and its triangles.
    void flip(int a, int b);                        // Turns an edge between two triangles into the other diagonal.
    void compact();  // Forgets removed triangles and unused vertices, and renumbers the rest.
    std::vector<Triangle> release_triangles();  // Leaves only `vertices` fit for use.

private:
    int corner_before(int from, int to) const;  // At `from`, of a triangle with this directed edge; or -1.
    void link(int corner, int vertex);
    void unlink(int corner);

    std::vector<Triangle> triangles_;
    // Corner 3t + i is corner i of triangle t. Those at one vertex form a list that ends with -1.
    std::vector<int> first_corner_;
    std::vector<int> next_corner_;
};

}  // namespace zeroset::geometry::mesh
