#pragma once

#include "app/geometry/newton.hpp"
#include "app/geometry/precise_surface.hpp"

// What a surface looks like close to a singular point.
namespace zeroset::geometry::singular {

// An estimate, for a point whose germ cannot be read.
int multiplicity(const PreciseSurface& surface, const Sample& point);

// A square-free polynomial changes sign across each of its sheets, so a point is bare if f keeps its sign around it.
// `around` spans all of space for an isolated point, and the normal plane for a point of a curve.
bool is_bare(const PreciseSurface& surface, const Sample& point, const Directions& around);

}  // namespace zeroset::geometry::singular
