#pragma once

#include <vector>

#include "app/formats/mesh/mesh.hpp"
#include "app/geometry/mesh/report.hpp"
#include "app/geometry/mesh/space.hpp"

// What the report says of a sheet.
namespace zeroset::geometry::mesh {

// Sets the pieces, the rims and the Euler number of the faces, in which vertex i counts as vertex `twins[i]`.
void count_topology(const std::vector<Mesh::Triangle>& faces, const std::vector<int>& twins, MeshReport& report);

// A ball around each cluster of the points, largest first.
std::vector<MeshReport::Spot> spots_around(const std::vector<Vec3>& points, const Space& space);

}  // namespace zeroset::geometry::mesh
