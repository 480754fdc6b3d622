#pragma once

#include "kernels/backend.hpp"

namespace zeroset {

// An area that would need more bricks is drawn in parts. This many take 256 MiB of texture.
inline constexpr int max_bricks = 16384;

// One warp as a compact patch, whose rays mostly end in the same cell.
inline constexpr int default_block_width = 8;
inline constexpr int default_block_height = 4;

// `tuning` with the renderer's choices filled in, for one sheet's program. The working degree stays 0 for Auto.
Tuning complete_tuning(const Tuning& tuning, const Viewport& port, const Program& program, const Backend& backend);

// Sets the shape of the job's grid and regions, for its area and sheet.
void plan_cells(Job& job, const Tuning& tuning, const Backend& backend);

// Points their tables at memory of the back end.
void place_cells(Job& job, Backend& backend);

}  // namespace zeroset
