#pragma once

#include "app/geometry/singular/germ/germ.hpp"
#include "app/geometry/singular/tracer.hpp"

namespace zeroset::geometry::singular {

// Where curves touch, as at a swallowtail's point, a trace may go on along another, but a curve has one cross-section
// for all its length. This leaves the stretch around the seed that has one. The search finds the rest again.
void cut_to_one_kind(Trace& trace, const Vec3& seed, const GermReader& reader);

}  // namespace zeroset::geometry::singular
