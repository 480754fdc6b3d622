#pragma once

#include "app/compile/decay.hpp"
#include "kernels/backend.hpp"

namespace zeroset {

// One warp as a compact patch, whose rays mostly end in the same cell.
inline constexpr int default_block_width = 8;
inline constexpr int default_block_height = 4;

// How one sheet's part of the frustum is cut up. No choice changes what is drawn, only how fast.
struct CellChoice {
    Tuning tuning;   // With block and tile filled in. The working degree stays 0 for Auto.
    int degree = 0;  // That suits the cells' size.
    int layers = 0;  // Of bricks, over the whole depth of the clip region. That may be more than one grid can have.
    int regions_across = 0;  // The clip region.
    bool steep = false;      // See CellGrid.
};

CellChoice choose_cells(const Tuning& tuning, const Viewport& port, const Decay& decay, bool on_gpu);

}  // namespace zeroset
