#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/workers.hpp"

namespace zeroset::geometry::mesh {

// A triangle that is not as promised.
struct Stray {
    Vec3 centroid;
    // It is folded over or beyond the tolerance. Otherwise it lies on its sheet, and faces as its corners do, but is a
    // sliver, or its centroid is nearer to a sheet that faces the other way.
    bool gross;
};

// Searches for edits that leave none of these triangles, or of those that replace them, flipped, degenerate or beyond
// the tolerance. The edits keep the topology, and are random but the same in every run. Gives what is left.
std::vector<Stray> repair(EditableMesh& mesh, const Level& level, double tolerance, const std::vector<int>& suspects,
                          Workers& workers);

}  // namespace zeroset::geometry::mesh
