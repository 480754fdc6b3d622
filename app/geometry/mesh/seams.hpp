#pragma once

#include "app/geometry/mesh/sheet.hpp"

namespace zeroset::geometry::mesh {

// Where two pieces of one surface end on the same curve, as the faces of |x| + |y| + |z| = 1 do, gives the rim of
// `onto` a vertex at each of those of `from`. Done both ways, that leaves no crack between them.
void match_seam(const Sheet& from, Sheet& onto);

}  // namespace zeroset::geometry::mesh
