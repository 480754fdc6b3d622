#pragma once

#include "app/geometry/mesh/sheet.hpp"

namespace zeroset::geometry::mesh {

// The cores of the necks and plates, on the side of a sheet with this sign, that a ball of `radius` does not fit into.
// They run through the points and curves where sheets meet, and on until the ball fits.
std::vector<Simplex> strut_cores(const Sheet& sheet, double sign, double radius, double tolerance, Workers& workers);

}  // namespace zeroset::geometry::mesh
