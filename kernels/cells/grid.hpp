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
inline constexpr int cells_per_column = brick_tiles * brick_slabs;
inline constexpr int brick_cells = brick_tiles * cells_per_column;
inline constexpr int max_layers = 32;  // Of bricks, so that a tile's live cells fit a 64-bit mask.
inline constexpr int max_brick_degree = 12;
inline constexpr int max_cell_surface_degree = 30;
inline constexpr int hull_side = 4;  // See hull.hpp.
inline constexpr int hull_size = hull_side * hull_side * hull_side;
inline constexpr int most_strip_warps = 8;

// The brick kernel comes in two sizes, by the highest degree of its cells' series.
inline constexpr int low_top_degree = 5;
inline constexpr int high_top_degree = 7;
inline constexpr int least_cast_degree = 3;
inline constexpr int any_block_degree = 4;  // Up to this working degree, the tile kernel runs with the largest blocks.

// A cell's coordinates run over [-1, 1]. In depth its slab is only this part of that, so that a root at the slab's
// very end can still be bracketed.
inline constexpr float slab_reach = 31.F / 32;

// What a cell must achieve for a pixel to count as settled.
inline constexpr float depth_tolerance = 0.08F;    // Pixel widths.
inline constexpr float normal_tolerance = 0.016F;  // Radians.

struct alignas(16) Texel {
    float x, y, z, w;
};

// A cell is one tile of the texture: this texel, then T's coefficients by rising total degree. They are those of
// the Chebyshev polynomials of u, and the powers of v and s.
struct alignas(16) CellHeader {
    float error;              // |f - T| is at most this, rounding in the tile kernel included.
    float worst_slope_error;  // Of the gradient per half tile, anywhere in the cell.
    float drift;              // That gradient changes by at most this along a ray, for each unit of depth.
    float degree;             // Negative if the clip boundary or the camera's plane may cut the cell.

    // In the middle of the cell. The slope of the first term left out is about its size times its degree.
    ZS_SHARED float slope_error() const { return error * (std::abs(degree) + 1); }
};
inline constexpr int header_floats = 4;
inline constexpr int degree_float = 3;

// Pairs of powers, numbered by rising sum.
struct Pair {
    int first, second;
};
ZS_SHARED constexpr int pair_count(int degree) { return (degree + 1) * (degree + 2) >> 1; }
ZS_SHARED constexpr int pair_index(int first, int second) { return pair_count(first + second - 1) + second; }
// From (0, second) to (first, second): one multiplication where `first` is a constant.
ZS_SHARED constexpr int pairs_onward(int first, int second) { return pair_count(first - 1) + first * second; }
ZS_SHARED int order_at(int pair) { return static_cast<int>(std::sqrt(static_cast<float>(2 * pair) + 0.5F) - 0.5F); }
ZS_SHARED Pair pair_at(int index) {
    const int sum = order_at(index);
    const int second = index - pair_count(sum - 1);
    return {sum - second, second};
}

ZS_SHARED constexpr int term_count(int degree) { return (degree + 1) * (degree + 2) * (degree + 3) / 6; }
ZS_SHARED constexpr int term_index(int a, int b, int c) { return term_count(a + b + c - 1) + pair_index(b, c); }
ZS_SHARED constexpr int texels_for(int degree) { return divide_up(header_floats + term_count(degree), 4); }
ZS_SHARED constexpr int brick_degree_for(int top_degree) { return top_degree == low_top_degree ? 8 : max_brick_degree; }
inline constexpr int cell_pitch = round_up(texels_for(high_top_degree), 8);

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

// A brick's series is a table of lines: for each index along them, the pairs of the other two that leave room for it.
inline constexpr int brick_side = max_brick_degree + 1;
ZS_SHARED constexpr int lines_before(int index) {
    return term_count(max_brick_degree) - term_count(max_brick_degree - index);
}
// Behind them are its error after scaling, and its scale: 1 over the sum of the error and their magnitudes.
inline constexpr int brick_error_at = lines_before(brick_side);
inline constexpr int brick_scale_at = brick_error_at + 1;
inline constexpr int brick_pitch = round_up(brick_scale_at + 1, 16);

struct CellGrid {
    int tile;  // Pixels a side.
    int first_tile[2];
    int bricks[3];  // All 0 if no ray meets the clip region.
    int regions[3];
    int region_bricks[3];
    double first_z, slab;
    // The same in float, in the forms that the tile kernel needs.
    float half_tile, per_pixel;
    float first_middle, float_slab;  // The middle of slab i is at first_middle + i float_slab.
    float cell_half_depth, per_depth;
    double point_error;  // The rounding of a sample's position, in the program's coordinates.
    bool screened;       // Whether maybe_live is filled.
    bool built;          // If not, every ray that meets the clip region and was not screened out is doubtful.
    int nodes;           // The sheet's degree + 1.
    bool steep;          // f may grow too much across a brick for float.
    int brick_degree;
    int top_degree;                 // Of the cells' Chebyshev series.
    int least_degree, most_degree;  // The range of working degrees.

    double* bases;             // Restriction matrices, see bases.hpp.
    double* slices;            // [region][depth node][(i, j)]: Chebyshev coefficients across.
    double* sample_errors;     // [region][depth node][column node][row node]
    double* noise;             // [region][depth node]: their mean.
    int* live_bricks;          // Those that may hold a zero, in any order.
    double* brick_terms;       // [brick][a][(b, c)]
    std::uint8_t* maybe_live;  // [brick][eighth]: neither the clip region nor interval arithmetic rules it out.
    Texel* texels;             // [brick][cell][cell_pitch]
    unsigned long long* live;  // For each tile, a bit for each slab.

    ZS_SHARED int region_count() const { return regions[0] * regions[1] * regions[2]; }
    ZS_SHARED int brick_count() const { return bricks[0] * bricks[1] * bricks[2]; }
    ZS_SHARED int tile_count() const { return bricks[0] * bricks[1] * brick_tiles * brick_tiles; }
    ZS_SHARED int brick_index(int column, int row, int layer) const {
        return (layer * bricks[1] + row) * bricks[0] + column;
    }

    // Of the tile (column, row) from the grid's corner.
    ZS_SHARED int cell_index(unsigned column, unsigned row, unsigned depth) const {
        return brick_index(column / brick_tiles, row / brick_tiles, depth / brick_slabs) * brick_cells +
               cell_in_brick(column % brick_tiles, row % brick_tiles, depth % brick_slabs);
    }
    // A tile, counted from the area's corner.
    ZS_SHARED bool covers(int tile_x, int tile_y) const {
        return tile_x >= first_tile[0] && tile_x < first_tile[0] + bricks[0] * brick_tiles && tile_y >= first_tile[1] &&
               tile_y < first_tile[1] + bricks[1] * brick_tiles;
    }
    ZS_SHARED std::uint64_t live_eighths(int brick) const {
        return reinterpret_cast<const std::uint64_t*>(maybe_live)[brick];
    }
    ZS_SHARED double* brick_series(int brick) const { return brick_terms + brick * brick_pitch; }

    ZS_SHARED int basis_size() const { return round_up(nodes > brick_side ? nodes : brick_side, 2); }
    ZS_SHARED int basis_count() const { return region_bricks[0] + region_bricks[1] + region_bricks[2]; }
    ZS_SHARED int basis_pitch() const { return 2 * basis_size() * basis_size(); }

    // Across the picture, the total degree is at most the surface's.
    ZS_SHARED int slice_pitch() const { return pair_count(nodes - 1); }
    ZS_SHARED int slice_row(int i) const { return slice_pitch() - pair_count(nodes - 1 - i); }

    ZS_SHARED int strip_count() const { return bricks[2] * bricks[1] * regions[0]; }
    ZS_SHARED int strip_pitch() const { return nodes | 1; }
    // In doubles. See strips.hpp.
    ZS_SHARED int strip_scratch_size() const {
        const int layer_table = (brick_degree + 1) * slice_pitch();
        const int hulls = most_strip_warps * hull_size;
        return most_strip_warps + pair_count(brick_degree) * strip_pitch() +
               (layer_table > hulls ? layer_table : hulls);
    }

    // Half the depth that the coordinates of `slabs` neighbouring cells span together, in slabs.
    ZS_SHARED static constexpr double half_depth(int slabs) { return 0.5 * (slabs - 1 + 1.0 / slab_reach); }
};

}  // namespace zeroset
