#pragma once

#include <vector>

#include "app/geometry/singular/singular_locus.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// What the scene itself asks for: its axes, and the bare parts of `locus` if it draws parts without area.
std::vector<Mark> scene_marks(const Scene& scene, const SingularLocus& locus);

// Highlights for exploring: every singular point, and every singular curve.
std::vector<Mark> singular_point_marks(const SingularLocus& locus);
std::vector<Mark> singular_curve_marks(const SingularLocus& locus);

}  // namespace zeroset
