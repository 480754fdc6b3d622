#pragma once

#include "app/geometry/mesh/sheets.hpp"

namespace zeroset::geometry::mesh {

// All that lies within half the wall's thickness of the sheets and their bare parts.
MeshResult wall_of(Sheets& sheets, const MeshOptions& options, Workers& workers, const Progress& progress);

}  // namespace zeroset::geometry::mesh
