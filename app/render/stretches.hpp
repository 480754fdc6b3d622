#pragma once

#include <span>
#include <vector>

#include "app/render/soundings.hpp"

namespace zeroset {

// A range of depth with a grid of cells to itself. One grid has at most 64 equal slabs, which is too few for a deep
// zoom or a very fine surface. Those are cast a stretch at a time, and each stretch takes the rays that are still open.
struct Stretch {
    double from, to;
    int layers = 0;        // Of bricks. 0 leaves that to the plan of its cells.
    bool precise = false;  // Its samples are taken in double-double.

    double length() const { return to - from; }
};

Stretch whole_depth(const Viewport& port);

// Short stretches around what a close view sees, and ever longer ones away from there. None for an ordinary view.
std::vector<Stretch> zoomed_stretches(const Viewport& port, Size size, std::span<const Sounding> soundings);

// Equal ones with this many layers in all.
std::vector<Stretch> even_stretches(const Viewport& port, int layers);

}  // namespace zeroset
