#pragma once

#include <vector>

#include "app/render/view_space.hpp"
#include "kernels/light/studio.hpp"

namespace zeroset {

double roughness_of(const Material& material);

// The part of a lamp's light that gets through a surface.
double passing_light(const Surface& surface, const Lighting& lighting);

// Completes `studio` for physical shading, but for its tables. Its lamps and background must be there.
void describe_optics(Studio& studio, const Frame& frame, const ViewSpace& space, double floor_height);

// Those tables.
std::vector<Substance> substances_of(const Frame& frame, const Studio& studio);
std::vector<Panel> panels_of(const Lighting& lighting);

}  // namespace zeroset
