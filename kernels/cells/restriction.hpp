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

struct LineDegrees {
    int given;   // Of the line.
    int kept;    // Of the results. Negative for none.
    int widest;  // At least `given`, and the same for a whole warp.
};

// From a brick to its cells along one axis, for the cells beyond its middle. Their mirror images have the same
// entries, negated where i - a is odd.
template <int Pairs>
struct CellRestrictions {
    double entries[Pairs][brick_side * brick_side]{};
    double growth[brick_side]{};  // The largest sum of magnitudes in row i.

    ZS_SHARED constexpr CellRestrictions(double pitch, double half) {
        for (int pair = 0; pair < Pairs; ++pair) {
            for (int i = 0; i < brick_side; ++i) {
                double sum = 0;
                for (int a = 0; a <= i; ++a) {
                    const double entry = restriction_entry(entries[pair], brick_side, i, a, (pair + 0.5) * pitch, half);
                    entries[pair][i * brick_side + a] = entry;
                    sum += entry < 0 ? -entry : entry;
                }
                growth[i] = sum > growth[i] ? sum : growth[i];
            }
        }
    }
};

template <int Cells>
ZS_SHARED constexpr CellRestrictions<Cells / 2> cell_restrictions() {
    static_assert(Cells == brick_tiles || Cells == brick_slabs);
    constexpr double depth = CellGrid::half_depth(brick_slabs);
    if constexpr (Cells == brick_tiles)
        return {2.0 / brick_tiles, 1.0 / brick_tiles};
    else
        return {1 / depth, CellGrid::half_depth(1) / depth};
}

}  // namespace zeroset
