#pragma once

#include <vector>

#include "app/geometry/singular/singular_locus.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

// What the scene itself asks for: its plain axes, and the bare parts of `locus` if it draws parts without area.
std::vector<Mark> scene_marks(const Scene& scene, const SingularLocus& locus);

// The singular and special points that Scene::singular_points asks for, but for those that have a point of the scene.
std::vector<MarkedPoint> marked_singular_points(const Scene& scene, const SingularLocus& locus);
std::string label_of(const SingularPoint& point);  // "A_1", or "multiplicity 3".
std::string label_of(const SpecialPoint& point);

// Highlights for exploring.
std::vector<Mark> singular_curve_marks(const SingularLocus& locus);

}  // namespace zeroset
