#pragma once

#include <algorithm>
#include <string>

#include "app/geometry/mesh/repair.hpp"

namespace zeroset::geometry::mesh {

inline constexpr double most_triangles = 20e6;

// About how many triangles refine() would leave.
struct Demand {
    double least = 0;
    double error = 0;  // Summed over the triangles.

    double triangles(double tolerance) const { return std::max(least, error / tolerance); }
};
Demand demand_of(const EditableMesh& mesh);

// Throws InputError, with a larger value that would do, if this value of an option needs too many triangles.
void refuse_triangles(const std::string& name, double value, const std::string& unit,
                      const std::function<double(double value)>& triangles_for);

// With `centroid_first`, the edges are measured only if the centroid or the corners' normals raise a doubt.
enum class Probes { all, centroid_first };

// Measures each triangle against the level, at its centroid and the middles of its edges, and splits it until it is
// within the tolerance and faces the right way. With all probes, it then repairs the rest, and gives what is left.
std::vector<Stray> refine(EditableMesh& mesh, const Level& level, double tolerance, Workers& workers,
                          Probes probes = Probes::all);

}  // namespace zeroset::geometry::mesh
