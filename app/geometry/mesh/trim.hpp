#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/mesh/skeleton.hpp"

namespace zeroset::geometry::mesh {

// Replaces what lies inside the skeleton's balls by triangles from the edge of the rest to the skeleton itself.
// Its joints become the last vertices.
void join_to_skeleton(EditableMesh& mesh, const Level& level, const Skeleton& skeleton, Workers& workers);

// Removes what lies outside the level's bounds, and puts the new rims on them. False if there are no new rims.
bool trim_to_bounds(EditableMesh& mesh, const Level& level, Workers& workers);

}  // namespace zeroset::geometry::mesh
