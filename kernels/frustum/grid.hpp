#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/frustum/tuned.hpp"
#include "kernels/math/terms.hpp"

// The part of the frustum that sees the clip region is cut into a few regions, those into bricks, and each brick into
// 4 x 4 x 2 cells. A cell is one slab of depth behind one tile of pixels. Axis 0 runs along the picture's rows, 1 down
// its columns, and 2 in depth. The steps that the headers name are those of docs/method.md.
//
//      a region, from above               one brick
//      +-------+-------+-------+          +--+--+--+--+
//      |       |       |       | layer 1  |  |  |  |  | slab 1
//      +-------+-------+-------+          +--+--+--+--+
//      | brick | brick | brick | layer 0  |  |  |  |  | slab 0
//      +-------+-------+-------+          +--+--+--+--+
//      \________ strip ________/           4 tiles, and 4 more rows of them below
namespace zeroset {

inline constexpr int brick_tiles = 4;
inline constexpr int brick_slabs = 2;
inline constexpr int cells_per_column = brick_tiles * brick_slabs;
inline constexpr int brick_cells = brick_tiles * cells_per_column;
inline constexpr int max_layers = 32;  // Of bricks, so that a tile's live cells fit a 64-bit mask.
inline constexpr int max_brick_degree = 12;
inline constexpr int max_cell_surface_degree = 30;
// The brick kernel comes in two sizes, by the highest degree of its cells' series.
inline constexpr int low_top_degree = 5;
inline constexpr int high_top_degree = 7;
inline constexpr int least_cast_degree = 3;

// A cell's coordinates run over [-1, 1]. In depth its slab is only this part of that, so that a root at the slab's
// very end can still be bracketed.
inline constexpr float slab_reach = 31.F / 32;
// So a cell overhangs its slab at each end by this part of a slab. What must cover the cell takes the larger round
// number, and what must stay inside it the smaller; the differences absorb rounding.
inline constexpr double overhang = 0.5 / slab_reach - 0.5;
inline constexpr double overhang_at_most = 0.02;
inline constexpr double overhang_at_least = 0.015;
static_assert(overhang_at_least < overhang - 1e-3 && overhang + 1e-3 < overhang_at_most);

// What a cell must achieve for a pixel to count as settled.
inline constexpr float depth_tolerance = 0.08F;    // Pixel widths.
inline constexpr float normal_tolerance = 0.016F;  // Radians.

ZS_SHARED constexpr int brick_degree_for(int top_degree) { return top_degree == low_top_degree ? 8 : max_brick_degree; }

ZS_SHARED constexpr int eighth_of_brick(int column, int row, int slab) { return column / 2 + row / 2 * 2 + slab * 4; }

struct CellPlace {
    int column, row, slab;
};
ZS_SHARED constexpr int cell_in_brick(int column, int row, int slab) {
    return column * cells_per_column + slab * brick_tiles + row;
}
ZS_SHARED constexpr CellPlace cell_at(int cell) {
    return {cell / cells_per_column, cell % brick_tiles, cell / brick_tiles % brick_slabs};
}

// A brick's series in CellTables::brick_terms. Line a holds the pairs (b, c) that leave room for it in the degree:
//
//     0                 lines_before(1)                     brick_error_at          brick_pitch
//     | a = 0: 91 pairs | a = 1: 78 pairs | ... | a = 12: 1 | error | scale | unused |
//
// The scale is 1 over the sum of the error and the terms' magnitudes. The error is already scaled, the terms are not.
inline constexpr int brick_side = max_brick_degree + 1;
ZS_SHARED constexpr int lines_before(int index) {
    return term_count(max_brick_degree) - term_count(max_brick_degree - index);
}
inline constexpr int brick_error_at = lines_before(brick_side);
inline constexpr int brick_scale_at = brick_error_at + 1;
inline constexpr int brick_pitch = round_up(brick_scale_at + 1, 16);

// How far the work on cells goes.
enum class CellMode {
    none,      // Every ray that meets the clip region is doubtful.
    screened,  // So is every ray that meets a brick which screening has left.
    built,
};

// The shape of the grid, without any memory.
struct CellGrid {
    CellMode mode;
    int tile;           // Pixels a side.
    int first_tile[2];  // From the area's corner.
    int bricks[3];      // All 0 if no ray meets the clip region.
    double first_z, slab;
    // The same in float, in the forms that the tile kernel needs.
    float half_tile, per_pixel;
    float first_middle, float_slab;  // The middle of slab i is at first_middle + i float_slab.
    float cell_half_depth, per_depth;
    bool steep;                     // f may grow too much across a brick for float.
    int top_degree;                 // Of the cells' Chebyshev series.
    int least_degree, most_degree;  // The range of working degrees.

    ZS_SHARED bool is_screened() const { return mode != CellMode::none; }
    ZS_SHARED bool is_built() const { return mode == CellMode::built; }
    ZS_SHARED int brick_degree() const { return brick_degree_for(top_degree); }

    ZS_SHARED int brick_count() const { return bricks[0] * bricks[1] * bricks[2]; }
    ZS_SHARED int tile_count() const { return bricks[0] * bricks[1] * brick_tiles * brick_tiles; }
    ZS_SHARED int brick_index(int column, int row, int layer) const {
        return (layer * bricks[1] + row) * bricks[0] + column;
    }

    // These two count tiles from the grid's corner.
    ZS_SHARED int tile_index(int column, int row) const { return row * bricks[0] * brick_tiles + column; }
    ZS_SHARED int cell_index(unsigned column, unsigned row, unsigned depth) const {
        return brick_index(column / brick_tiles, row / brick_tiles, depth / brick_slabs) * brick_cells +
               cell_in_brick(column % brick_tiles, row % brick_tiles, depth % brick_slabs);
    }
    // This one counts them from the area's corner.
    ZS_SHARED bool covers(int tile_x, int tile_y) const {
        return tile_x >= first_tile[0] && tile_x < first_tile[0] + bricks[0] * brick_tiles && tile_y >= first_tile[1] &&
               tile_y < first_tile[1] + bricks[1] * brick_tiles;
    }

    // Half the depth that the coordinates of `slabs` neighbouring cells span together, in slabs.
    ZS_SHARED static constexpr double half_depth(int slabs) { return 0.5 * (slabs - 1 + 1.0 / slab_reach); }
};

}  // namespace zeroset
