#pragma once

#include <array>
#include <cstddef>

#include "kernels/frustum/grid.hpp"

namespace zeroset {

inline constexpr int max_working_degree = high_top_degree;
inline constexpr std::array<int, 4> tile_sizes{8, 16, 32, 64};

// How a frame is cut up. No choice changes what is drawn, only how fast. 0 leaves the choice to the renderer.
struct Tuning {
    int block_width = 0;
    int block_height = 0;
    int tile_size = 0;       // Pixels a side, one of tile_sizes.
    int working_degree = 0;  // Of every cell, 1 to max_working_degree.
    bool operator==(const Tuning&) const = default;
};

inline constexpr std::array<const char*, 4> stage_names{"cells", "tiles", "doubtful rays", "lighting"};

struct FrameStats {
    Tuning used;                                     // With the renderer's choices filled in.
    std::array<float, stage_names.size()> stages{};  // Milliseconds.
    float longest_launch = 0;                        // Milliseconds, with `stages`; 0 on the CPU.
    int cells = 0;                                   // That may hold a part of the surface.
    int world_cells = 0;       // That rays of light went through; 0 if those were traced exactly, or there were none.
    int doubtful_pixels = 0;   // That their cells could not settle.
    int open_pixels = 0;       // Of those, that a second look through their bricks could not either.
    int unsettled_pixels = 0;  // That no precision could.
    std::size_t memory = 0;    // Bytes that the back end holds.
};

}  // namespace zeroset
