#pragma once

#include "app/geometry/curves/joining.hpp"
#include "app/geometry/curves/traced_curves.hpp"

namespace zeroset::geometry::curves {

// What the region keeps of a drawing, with no more vertices than it needs. `defined`, if given, is the same region
// without the zeros of some denominators.
TracedCurve trimmed_to(const Region& region, const Region* defined, const Drawing& drawing, const Grain& grain);

}  // namespace zeroset::geometry::curves
