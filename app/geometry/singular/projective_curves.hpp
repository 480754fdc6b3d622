#pragma once

#include <glm/vec4.hpp>

#include <vector>

#include "app/geometry/singular/singular_locus.hpp"

namespace zeroset::geometry::singular {

using Homogeneous = glm::dvec4;  // Of length 1. At infinity, w is 0.

struct ProjectiveCurve {
    std::vector<Homogeneous> vertices;  // Neighbours are close, not opposite.
    SingularCurve curve;                // All but its polyline.
};

// Joins the arcs that end where another of their kind starts. A closed curve repeats its first vertex, up to sign.
std::vector<ProjectiveCurve> joined(std::vector<ProjectiveCurve> arcs);

bool lies_at_infinity(const ProjectiveCurve& curve);
// Cut off some way before infinity.
std::vector<ProjectiveCurve> finite_parts(const ProjectiveCurve& curve);

}  // namespace zeroset::geometry::singular
