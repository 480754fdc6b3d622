#pragma once

// Constants that only tune. Other values would be slower, but no pixel would be wrong. They were measured on the
// scenes in tests/scenes/speed, with an H200 and with two AVX2 cores.
namespace zeroset {

// A term is dropped while the truncation stays below this part of the gradient across half a tile. Lower values
// make the tile kernel slower, higher ones leave more pixels in doubt.
inline constexpr float truncation_share = 2e-4F;

// Steps of the root finder in one cell. A ray that needs more grazes a sheet, and is better off with its brick.
inline constexpr int max_cell_steps = 16;

// More doubts than this mean that the bricks themselves are at their limit, and are not worth a second look.
inline constexpr int most_second_looks = 1 << 18;

// Up to this working degree, the tile kernel has few enough registers to run with the largest blocks.
inline constexpr int any_block_degree = 4;

// The sizes of a GPU's teams. Each is about as many threads as its tables have lines.
inline constexpr int screened_eighths = 128;  // Of bricks, for one team.
inline constexpr int most_strip_warps = 8;
inline constexpr int gpu_brick_warps = 4;

}  // namespace zeroset
