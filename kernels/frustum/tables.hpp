#pragma once

#include "kernels/frustum/cell_format.hpp"

// The memory that steps 1 to 4 fill, and that steps 5 to 7 read.
namespace zeroset {

// The regions' samples, from which strips are cut. With n = `nodes`, a slice is a triangle of Chebyshev coefficients
// (i, j) across the picture, since the total degree there is at most the surface's:
//
//     slices   | region 0: depth node 0 | depth node 1 | ... | depth node n - 1 | region 1: ...
//     a slice  | i = 0: n values of j | i = 1: n - 1 values | ... | i = n - 1: 1 value |
struct Regions {
    int count[3];        // Along each axis. 0 unless cells are built.
    int bricks[3];       // In each region.
    int nodes;           // The sheet's degree + 1.
    bool precise;        // Samples are taken in double-double.
    double point_error;  // The rounding of a sample's position, in the program's coordinates.

    double* bases;  // Restriction matrices, see cells/bases.hpp.
    double* slices;
    double* sample_errors;  // [region][depth node][column node][row node]
    double* noise;          // [region][depth node]: their mean.

    ZS_SHARED int total() const { return count[0] * count[1] * count[2]; }
    ZS_SHARED int index(int column, int row, int layer) const { return (layer * count[1] + row) * count[0] + column; }

    ZS_SHARED int basis_size() const { return round_up(nodes > brick_side ? nodes : brick_side, 2); }
    ZS_SHARED int basis_count() const { return bricks[0] + bricks[1] + bricks[2]; }
    ZS_SHARED int basis_pitch() const { return 2 * basis_size() * basis_size(); }

    ZS_SHARED int slice_pitch() const { return pair_count(nodes - 1); }
    ZS_SHARED int slice_row(int i) const { return slice_pitch() - pair_count(nodes - 1 - i); }

    ZS_SHARED int strip_count(const CellGrid& grid) const { return grid.bricks[2] * grid.bricks[1] * count[0]; }
    // In doubles. cells/strips.hpp draws this memory.
    ZS_SHARED int strip_scratch_size(int brick_degree) const {
        const int layer_table = (brick_degree + 1) * slice_pitch();
        const int hulls = most_strip_warps * hull_size;
        return most_strip_warps + pair_count(brick_degree) * conflict_free_pitch(nodes) +
               (layer_table > hulls ? layer_table : hulls);
    }
};

struct CellTables {
    std::uint8_t* maybe_live;  // [brick][eighth]: neither the clip region nor interval arithmetic rules it out.
    int* live_bricks;          // Those that may hold a zero, in any order.
    double* brick_terms;       // [brick][brick_pitch]
    Texel* texels;             // [brick][cell][cell_pitch]
    int first_texel;           // Where those start in the texture.
    unsigned long long* live;  // For each tile, a bit for each slab whose cell may hold a zero.

    ZS_SHARED std::uint64_t live_eighths(int brick) const {
        return reinterpret_cast<const std::uint64_t*>(maybe_live)[brick];
    }
    ZS_SHARED double* brick_series(int brick) const { return brick_terms + brick * brick_pitch; }
};

// A pixel that its cells could not settle. They did prove it empty up to `slab`.
struct Doubt {
    std::uint32_t pixel : 26;  // Counted along the area's rows.
    std::uint32_t slab : 6;
};
inline constexpr long max_area_pixels = 1 << 26;

// A pixel whose second look is right unless there is a zero at a depth between these two.
struct OpenDoubt {
    std::uint32_t pixel;
    double from, to;
};

struct DoubtLists {
    Doubt* doubts;
    OpenDoubt* open;
};

}  // namespace zeroset
