#pragma once

#include "app/geometry/mesh/sheets.hpp"

namespace zeroset::geometry::mesh {

// All that lies inside the bounds and on the chosen side of any surface, with struts where that is too thin.
MeshResult solid_of(Sheets& sheets, const MeshOptions& options, Workers& workers, const Progress& progress);

}  // namespace zeroset::geometry::mesh
