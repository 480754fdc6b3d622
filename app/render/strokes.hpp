#pragma once

#include "app/render/view_space.hpp"
#include "kernels/light/studio.hpp"

namespace zeroset {

double width_in_pixels(const Mark& mark, const Frame& frame);

// A frame's marks, projected and sorted into bins of the picture, so that a pixel looks at a few only.
struct StrokeBins {
    std::vector<Stroke> strokes;
    std::vector<int> starts;   // For each bin, and one more: where its part of `members` begins.
    std::vector<int> members;  // Indices of strokes.

    void fill(const Frame& frame, const ViewSpace& space, const PixelRect& area);
};

}  // namespace zeroset
