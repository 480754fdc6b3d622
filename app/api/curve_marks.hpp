#pragma once

#include <vector>

#include "app/geometry/curves/traced_curves.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// Adds the curves' lines and dots, in the colours and widths of their surfaces.
void add_curve_marks(const Scene& scene, const TracedCurves& curves, std::vector<Mark>& marks);

}  // namespace zeroset
