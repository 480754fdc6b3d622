#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/mesh/patch_field.hpp"

namespace zeroset::geometry::mesh {

// The triangles at `tip` are a cone over a graph, its link. While that cone strays from the surface, this follows the
// link inwards ring by ring, each vertex on its own sheet or singular curve. That keeps apart what splitting the cone's
// long edges would confuse. The last cone is frozen. It adds patches to the field, which the level reads.
// False if the link was lost on the way, so that the surface may not be such a cone.
bool follow_link(EditableMesh& mesh, int tip, const Level& level, PatchField& field, double tolerance);

}  // namespace zeroset::geometry::mesh
