#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "kernels/portable.hpp"

// The part of the frustum that sees the clip region is cut into a few regions, those into bricks, and each brick into
// 4 x 4 x 2 cells. Axis 0 runs along the picture's rows, 1 down its columns, and 2 in depth.
namespace zeroset {

inline constexpr int brick_tiles = 4;
inline constexpr int brick_slabs = 2;
inline constexpr int brick_cells = brick_tiles * brick_tiles * brick_slabs;
inline constexpr int max_layers = 32;  // Of bricks, so that a tile's live cells fit a 64-bit mask.
inline constexpr int max_brick_degree = 12;
inline constexpr int max_cell_surface_degree = 30;

// The kernels come in sizes, by the highest degree that they hold in registers. The smallest is for huge blocks.
inline constexpr int least_top_degree = 4;
inline constexpr int low_top_degree = 5;
inline constexpr int high_top_degree = 7;
inline constexpr int least_cast_degree = 3;

// A cell's coordinates run over [-1, 1]. In depth its slab is only this part of that, so that a root at the slab's
// very end can still be bracketed.
inline constexpr float slab_reach = 31.F / 32;

// What a cell must achieve for a pixel to count as settled.
inline constexpr float depth_tolerance = 0.08F;    // Pixel widths.
inline constexpr float normal_tolerance = 0.016F;  // Radians.
inline constexpr float polished_error = 0.002F;    // Pixel widths. Most roots are known this well after a Newton step.

struct alignas(16) Texel {
    float x, y, z, w;
};

// A cell is one tile of the texture: this texel, then T's coefficients by rising total degree.
struct CellHeader {
    float error;          // |f - T| is at most this, rounding in the tile kernel included.
    float slope_error;    // About the error of T's derivatives, in the middle of the cell.
    float safe_gradient;  // Per pixel. Above this, the normal is right wherever the root is.
    float degree;         // Negative if the clip boundary or the camera's plane may cut the cell.
};
inline constexpr int header_floats = 4;
inline constexpr int degree_float = 3;

inline constexpr float empty_brick = -1;

// Pairs of powers, numbered by rising sum.
struct Pair {
    int first, second;
};
ZS_SHARED constexpr int pair_count(int degree) { return (degree + 1) * (degree + 2) / 2; }
ZS_SHARED constexpr int pair_index(int first, int second) { return pair_count(first + second - 1) + second; }
ZS_SHARED Pair pair_at(int index) {
    const int sum = static_cast<int>(std::sqrt(static_cast<float>(2 * index) + 0.5F) - 0.5F);
    const int second = index - pair_count(sum - 1);
    return {sum - second, second};
}

ZS_SHARED constexpr int term_count(int degree) { return (degree + 1) * (degree + 2) * (degree + 3) / 6; }
ZS_SHARED constexpr int term_index(int a, int b, int c) { return term_count(a + b + c - 1) + pair_index(b, c); }
// The order in which bricks leave their cells' Chebyshev terms: a runs fastest.
ZS_SHARED constexpr int series_index(int top_degree, int a, int b, int c) {
    const int order = b + c;
    return (top_degree + 2 - order) * pair_count(order - 1) + term_count(order - 2) + c * (top_degree + 1 - order) + a;
}
ZS_SHARED constexpr int texels_for(int degree) { return divide_up(header_floats + term_count(degree), 4); }
ZS_SHARED constexpr int cell_pitch(int top_degree) { return round_up(texels_for(top_degree), 8); }

ZS_SHARED constexpr int eighth_of_brick(int column, int row, int slab) { return column / 2 + row / 2 * 2 + slab * 4; }
ZS_SHARED constexpr int cell_in_brick(int column, int row, int slab) {
    return (column * brick_tiles + row) * brick_slabs + slab;
}

struct CellGrid {
    int tile;  // Pixels a side.
    int first_tile[2];
    int bricks[3];  // All 0 if no ray meets the clip region.
    int regions[3];
    int region_bricks[3];
    double first_z, slab;
    double point_error;  // The rounding of a sample's position, in the program's coordinates.
    bool screened;       // Whether maybe_live is filled.
    bool built;          // If not, every ray that meets the clip region and was not screened out is doubtful.
    int nodes;           // The sheet's degree + 1.
    int brick_degree;
    int top_degree;                 // Of the cells' Chebyshev series.
    int least_degree, most_degree;  // The range of working degrees.

    double* bases;             // Restriction matrices, see bases.hpp.
    double* slices;            // [region][i][depth node][j]: Chebyshev coefficients (i, j) across.
    double* noise;             // [region][depth node]
    double* strips;            // [layer][brick row][region column][i][strip_pitch()]
    float* brick_errors;       // Of their cells' Chebyshev series, or empty_brick.
    std::uint8_t* maybe_live;  // [brick][eighth]: neither the clip region nor interval arithmetic rules it out.
    Texel* texels;             // [brick][cell][cell_pitch()]
    unsigned long long* live;  // For each tile, a bit for each slab.

    ZS_SHARED int region_count() const { return regions[0] * regions[1] * regions[2]; }
    ZS_SHARED int brick_count() const { return bricks[0] * bricks[1] * bricks[2]; }
    ZS_SHARED int tile_count() const { return bricks[0] * bricks[1] * brick_tiles * brick_tiles; }
    ZS_SHARED int brick_index(int column, int row, int layer) const {
        return (layer * bricks[1] + row) * bricks[0] + column;
    }

    ZS_SHARED float* brick_floats(int brick) const { return &texels[brick * brick_cells * cell_pitch(top_degree)].x; }

    ZS_SHARED int basis_size() const { return nodes > max_brick_degree ? nodes : max_brick_degree + 1; }
    ZS_SHARED int basis_count() const { return region_bricks[0] + region_bricks[1] + region_bricks[2]; }

    // A strip's entry holds the coefficients (b, c) down the columns and in depth, then an error bound for each c.
    ZS_SHARED int strip_pitch() const { return pair_count(brick_degree) + nodes; }
    ZS_SHARED int strip_count() const { return bricks[2] * bricks[1] * regions[0]; }
    ZS_SHARED double* strip(int layer, int row, int region_column) const {
        return strips + std::size_t((layer * bricks[1] + row) * regions[0] + region_column) * nodes * strip_pitch();
    }

    // Half the depth that the coordinates of `slabs` neighbouring cells span together, in slabs.
    ZS_SHARED static constexpr double half_depth(int slabs) { return 0.5 * (slabs - 1 + 1.0 / slab_reach); }
};

}  // namespace zeroset
