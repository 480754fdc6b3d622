#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"
#include "app/geometry/mesh/shape.hpp"
#include "app/geometry/workers.hpp"

namespace zeroset::geometry::mesh {

// The triangles of a compact mesh that another passes through, by more than `depth`.
std::vector<Simplex> crossed_triangles(const EditableMesh& mesh, double depth, Workers& workers);

}  // namespace zeroset::geometry::mesh
