#pragma once

#include <algorithm>
#include <cmath>

#include "app/geometry/mesh/editable_mesh.hpp"

namespace zeroset::geometry::mesh {

// How far a triangle may be from the surface: less than the tolerance where another part of the surface is near.
inline double allowance(const Vertex& a, const Vertex& b, const Vertex& c, double tolerance) {
    return std::min(tolerance, 0.4 * std::min({a.room, b.room, c.room}));
}

// Rounding its corners to float could turn such a triangle over.
inline bool is_sliver(const Simplex& corners) {
    constexpr double least_height = 1e-6;
    const auto& [a, b, c] = corners;
    const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    return !(glm::length(glm::cross(b - a, c - a)) > longest * std::max(1e-4 * longest, least_height));
}

// What the corners and their normals say of a triangle. Each figure is at most 1 for a good one.
struct Grade {
    static constexpr double flipped = 1e6;  // A `form` from here on: it faces the wrong way, or nearly.
    static constexpr double degenerate = 4 * flipped;

    double error = 0;  // Its distance from the surface, in parts of what is allowed.
    double form = 0;   // How thin it is, or how far it is turned from the normals.

    double worst() const { return std::max(error, form); }
    void include(const Grade& other) { *this = {std::max(error, other.error), std::max(form, other.form)}; }
};

inline Grade grade(const Vertex& a, const Vertex& b, const Vertex& c, double tolerance) {
    constexpr double least_facing = 0.88, flipped_facing = 0.02;  // Cosines.
    constexpr double least_height = 0.06;                         // In parts of the longest edge.
    constexpr double trust = 0.7;                                 // Leaves room for what the normals do not show.

    const Vec3 normal = glm::cross(b.position - a.position, c.position - a.position);
    const double area = glm::length(normal);
    double longest = 0, facing = area, bulges = 0, bulge = 0, twist = 0;
    const std::array corners{&a, &b, &c, &a};
    for (int i = 0; i < 3; ++i) {
        const Vertex &from = *corners[i], &to = *corners[i + 1];
        const Vec3 edge = to.position - from.position;
        longest = std::max(longest, glm::dot(edge, edge));
        if (!from.singular) facing = std::min(facing, glm::dot(normal, Vec3{from.normal}));
        // The cubic with these slopes at the ends of the edge.
        const double leaving = glm::dot(Vec3{from.normal}, edge), arriving = -glm::dot(Vec3{to.normal}, edge);
        const bool one_sided = from.singular || to.singular;
        const double middle = (leaving + arriving) / (one_sided ? 4 : 8);
        bulges += middle;
        bulge = std::max(bulge, std::abs(middle));
        if (!one_sided) twist = std::max(twist, 0.05 * std::abs(leaving - arriving));
    }
    Grade result{(std::max(bulge, std::abs(bulges) * 4 / 9) + twist) / (trust * allowance(a, b, c, tolerance)), 0};
    if (!(area > 1e-4 * longest)) {
        result.form = Grade::degenerate;
    } else if (facing < flipped_facing * area) {
        result.form = (2 - facing / area) * Grade::flipped;
    } else {
        result.form = std::max((1 - facing / area) / (1 - least_facing), least_height * longest / area);
    }
    return result;
}

}  // namespace zeroset::geometry::mesh
