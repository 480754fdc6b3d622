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

// For where the corners' normals mislead, as beside a cusp: makes an edit at the vertex, if one leaves fewer
// triangles for which `is_bad` holds. Triangles keep their numbers.
using IsBad = std::function<bool(const Triangle&)>;
void rescue(EditableMesh& mesh, int vertex, const IsBad& is_bad);

}  // namespace zeroset::geometry::mesh
