#pragma once

#include <algorithm>

#include "kernels/frustum/grid.hpp"
#include "kernels/platform/team.hpp"

// What the team that builds a brick keeps in its scratch memory. Two areas take turns, so that each product reads one
// and writes the other. a, b and c are the powers along the rows, down the columns and in depth.
//
//                     | CellFacts | first area                   | second area          |
//     split in depth  |           | brick: [a][(b, c)]           > [b][(a, c)][slab]    |
//     into rows       |           | [a][(b, c)][slab][row]       <                      |
//     into cells      |           |                              > CellSeries           |
//     finish          |           | CellSums                     <                      |
namespace zeroset::ZS_TARGET {

inline constexpr int brick_warps = float_lanes == 1 ? gpu_brick_warps : 1;

// Calls work(std::integral_constant<int, i>) for i from 0 to Last. Where the work falls with i, pairing the first with
// the last gives each warp about the same.
template <int Last, int I = 0, class Work>
ZS_INLINE void share_among_warps(Work work) {
    if ((I < Last - I ? I : Last - I) % brick_warps == BlockTeam::warp()) work(std::integral_constant<int, I>());
    if constexpr (I < Last) share_among_warps<Last, I + 1>(work);
}

// The Chebyshev terms of a brick's cells. On a GPU, both a warp of cells and a warp of lines meet no bank conflict.
template <int Top>
struct CellSeries {
    static constexpr int term_pitch = float_lanes == 1 ? cells_per_column : brick_cells;
    static constexpr int column_pitch = (float_lanes == 1 ? term_count(Top) + 1 : 1) * cells_per_column;
    static constexpr int size = (term_count(Top) + 1) * brick_cells;

    ZS_SHARED static constexpr int index(int term, int cell) {
        return term * term_pitch + cell / cells_per_column * column_pitch + cell % cells_per_column;
    }
};

using CellRow = float[brick_cells];

// What is known of a brick's cells before they are finished.
struct CellFacts {
    CellRow aspect;    // Their width over their depth.
    CellRow slant;     // FrustumBox::slant.
    CellRow clipping;  // FrustumBox::clipping.
    // The errors of their series, in the parts that each warp has summed.
    float row_losses[brick_warps][cells_per_column];
    CellRow cell_losses[brick_warps];
};

// What the warps tell each other while they finish the cells.
struct CellSums {
    CellRow of_order[high_top_degree + 1];  // Magnitudes.
    CellRow slope;
    struct Part {
        CellRow low, high, beyond_hull;
        CellRow rounding, twist, bend;
    } parts[brick_warps];
};

// Later tables overwrite those that are done with. The places are counted in doubles.
template <int Top, class Row>
struct BrickLayout {
    static constexpr int degree = brick_degree_for(Top);

    // Its rows of cells, of the type Row: [a][(b, c)][slab][row], with b + c <= Top.
    ZS_SHARED static constexpr int row_lines_before(int a) {
        constexpr int full = degree - Top;
        return a <= full ? a * pair_count(Top) : full * pair_count(Top) + term_count(Top) - term_count(degree - a);
    }
    static constexpr int facts = 0;
    static constexpr int brick = facts + sizeof(CellFacts) / sizeof(double);
    static constexpr int rows = brick;
    static constexpr int sums = rows;
    static constexpr int row_doubles = row_lines_before(degree + 1) * cells_per_column * sizeof(Row) / sizeof(double);
    static constexpr int slabs =
        rows + std::max<int>({row_doubles, brick_pitch, sizeof(CellSums) / sizeof(double)});  // [b][(a, c)][slab]
    static constexpr int cells = slabs;
    static constexpr int end = slabs + std::max(brick_slabs * brick_pitch, CellSeries<Top>::size / 2);
};

template <int TopDegree, class RowType>
struct BrickKind {
    static constexpr int top = TopDegree;
    using Row = RowType;
};

// Returns visit(kind) for the grid's kind of brick. The CPU gains nothing from float.
template <class Visit>
auto visit_brick_kind(const CellGrid& grid, Visit visit) {
    using Narrow = std::conditional_t<float_lanes == 1, float, double>;
    if (grid.top_degree == low_top_degree) return visit(BrickKind<low_top_degree, Narrow>());
    if (grid.steep) return visit(BrickKind<high_top_degree, double>());
    return visit(BrickKind<high_top_degree, Narrow>());
}

}  // namespace zeroset::ZS_TARGET
