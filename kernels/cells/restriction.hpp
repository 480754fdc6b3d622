#pragma once

#include "kernels/cells/grid.hpp"

// Restricting a Chebyshev series to the part centre +- half of its interval is a product with a triangular matrix:
// entry [i][a] is coefficient a of T_i on that part.
namespace zeroset {

// By T_i = 2 x T_(i-1) - T_(i-2) with x = centre + half s, from the rows before row i.
ZS_SHARED constexpr double restriction_entry(const double* matrix, int pitch, int i, int a, double centre,
                                             double half) {
    if (i == 0) return a == 0 ? 1 : 0;
    const auto at = [&](int row, int column) {
        return column >= 0 && column <= row ? matrix[row * pitch + column] : 0.0;
    };
    const double times_s = 0.5 * ((a == 1 ? 2 : 1) * at(i - 1, a - 1) + at(i - 1, a + 1));
    const double times_x = centre * at(i - 1, a) + half * times_s;
    return i == 1 ? times_x : 2 * times_x - at(i - 2, a);
}

inline constexpr int brick_side = max_brick_degree + 1;

// From a brick to its cells along one axis, for the cells beyond its middle. Their mirror images have the same
// entries, negated where i - a is odd.
template <int Pairs>
struct alignas(16) CellRestrictions {
    double entries[brick_side][high_top_degree + 1][Pairs];
};

// All of a frame's fixed tables for bricks.
struct BrickTables {
    struct Matrices {
        CellRestrictions<brick_tiles / 2> tiles;
        CellRestrictions<brick_slabs / 2> slabs;
    } matrices;
    // [low or high top degree][a][(b, c)]: the most that a brick's term has beyond that degree, in any one cell.
    double cell_loss[2][brick_side][pair_count(max_brick_degree)];
};

}  // namespace zeroset
