#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "app/compile/tape.hpp"
#include "kernels/frustum/atlas.hpp"

namespace zeroset {

// An Atlas in the host's memory.
struct Charting {
    int side;
    V3d corner, edge;  // Of the first box, in the program's coordinates.
    std::vector<int> boxes = {};
    std::vector<Chart> charts = {};
};

// Covers the image under `from_clip` of the unit ball, or of the cube around it. Throws Cancelled.
Charting chart_polynomial(std::span<const PlainTerm> terms, const Affine& from_clip, bool is_ball,
                          const std::stop_token& stop);

}  // namespace zeroset
