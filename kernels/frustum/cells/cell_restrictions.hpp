#pragma once

#include "kernels/frustum/grid.hpp"
#include "kernels/math/restriction.hpp"

// The matrices that restrict a brick to its cells. They are the same for every brick, so the compiler makes them.
namespace zeroset {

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
