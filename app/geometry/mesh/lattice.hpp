#pragma once

#include <glm/mat3x3.hpp>

#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/mesh/key_table.hpp"
#include "app/geometry/workers.hpp"

namespace zeroset::geometry::mesh {

// A cube cut into tetrahedra, each halved across its longest edge as often as is asked for. Three halvings of a cube's
// six tetrahedra give those of its eight octants. Neighbours always share whole faces, so a contour has no cracks, and
// a tetrahedron has no ambiguous cases.
class Lattice {
public:
    static constexpr int most_depth = 18;
    static constexpr double roughness = 1e-3;  // A vertex may miss the level by this part of its edge.

    // The cube's own coordinates u run from -1 to 1, and stand for the point center + frame * u.
    Lattice(const Vec3& center, const glm::dmat3& frame) : center_(center), frame_(frame) {}

    // Makes the tetrahedra fit into the octant of this depth whose centre is u.
    void require(const Vec3& u, int depth);

    // Triangles between the corners where the field is negative and the others, which they face. Their vertices are
    // on the edges, and no nearer to a corner than the part `margin` of an edge.
    EditableMesh contour(const Level& level, double margin, Workers& workers) const;

private:
    class Contourer;
    using Point = glm::ivec3;

    // Holds 4x4x4 neighbours of one scale as the bits of a word, so that a walk through them stays in the cache.
    class PointSet {
    public:
        bool insert(const Point& point);  // False if it was there.
        bool contains(const Point& point) const;
        std::size_t size() const { return size_; }

    private:
        KeyTable blocks_;
        std::vector<std::uint64_t> words_;
        std::size_t size_ = 0;
    };

    void halve_at(const Point& middle);

    Vec3 center_;
    glm::dmat3 frame_;
    PointSet middles_;  // Of the edges that are halved.
};

}  // namespace zeroset::geometry::mesh
