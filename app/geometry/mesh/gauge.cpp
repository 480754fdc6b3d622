#include "app/geometry/mesh/gauge.hpp"

#include <algorithm>

namespace zeroset::geometry::mesh {

// An edge that is only being tried has no triangle yet.
Rims Gauge::rims_of(int a, int b) const {
    const Rims common = at(a).rims & at(b).rims;
    if (common == 0) return 0;
    return mesh_.triangles_on(a, b) <= 1 ? common : 0;
}

double Gauge::error_at_middle(int a, int b, double allowed) const {
    const Vec3 middle = (at(a).position + at(b).position) / 2.0;
    if (at(a).singular && at(b).singular) {
        // The first-order distance is too short by the curve's multiplicity, but costs far less.
        if (std::abs(level_.field(middle).distance) < allowed / 8) return 0;
        return glm::distance(level_.onto_curve(middle, at(b).position - at(a).position), middle);
    }
    if (const Rims rims = rims_of(a, b); rims != 0) {
        const auto foot = level_.project(middle, rims, glm::distance(middle, at(a).position));
        if (foot) return glm::distance(foot->position, middle);
    }
    return std::abs(level_.field(middle).distance);
}

std::optional<Vertex> Gauge::vertex_between(int a, int b, double part) const {
    const Vec3 edge = at(b).position - at(a).position, start = at(a).position + part * edge;
    if (at(a).singular && at(b).singular) {
        return Vertex{.position = level_.onto_curve(start, edge), .rims = at(a).rims & at(b).rims, .singular = true};
    }
    const Rims rims = rims_of(a, b);
    const auto foot = level_.project_facing(start, at(a).normal + at(b).normal, rims, 0.6 * glm::length(edge));
    if (!foot) return std::nullopt;
    return Vertex{foot->position, rims, foot->normal, std::min(at(a).room, at(b).room)};
}

}  // namespace zeroset::geometry::mesh
