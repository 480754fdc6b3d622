#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/workers.hpp"

// Collapses and flips of edges. They keep the topology, and move no vertex off the surface or off its rim.
namespace zeroset::geometry::mesh {

// Removes the vertices that the tolerance does not need, and mends thin or turned triangles.
void simplify(EditableMesh& mesh, double tolerance, Workers& workers);

// Only mends what is worse than `worst_form`, and only around the vertices that are marked.
// It marks those whose triangles it changes.
void mend(EditableMesh& mesh, double tolerance, double worst_form, Marks& marked, Workers& workers);

// Whether a vertex with these triangles around it may be collapsed onto a neighbour.
bool keeps_topology(const EditableMesh& mesh, int vertex, const std::vector<Wedge>& star, int onto);

}  // namespace zeroset::geometry::mesh
