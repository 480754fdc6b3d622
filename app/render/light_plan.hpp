#pragma once

#include <vector>

#include "app/render/renderer.hpp"
#include "kernels/backend.hpp"

namespace zeroset {

// The frame's own choice, or else the renderer's. Its stride is 0 if the frame has neither shadows nor occlusion.
LightSampling choose_sampling(const Frame& frame, const Studio& studio, bool on_gpu);

// The rows to either side of a pixel whose hits its light depends on.
int lattice_reach(const LightSampling& sampling);

// For pass `sample`: the pattern at the camera's hits, and one more for each bounce.
std::vector<PatternPoint> light_pattern(int sample, int bounces);

// Lays the lattice over the job's area, in memory of the back end. Its pattern is left as it is.
void place_lattice(Job& job, const LightSampling& sampling, Backend& backend);

}  // namespace zeroset
