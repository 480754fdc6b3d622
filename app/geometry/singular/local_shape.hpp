#pragma once

#include "app/geometry/newton.hpp"
#include "app/geometry/precise_surface.hpp"

// What a surface looks like close to a singular point.
namespace zeroset::geometry::singular {

// Whether f is a quadratic form of this rank near the point: 3 at a node, 2 where two sheets cross, real or not.
bool is_ordinary(const PreciseSurface& surface, const Sample& point, int rank);

int multiplicity(const PreciseSurface& surface, const Sample& point);

// A square-free polynomial changes sign across each of its sheets, so a point is bare if f keeps its sign around it.
// `around` spans all of space for an isolated point, and the normal plane for a point of a curve.
bool is_bare(const PreciseSurface& surface, const Sample& point, const Directions& around);

}  // namespace zeroset::geometry::singular
