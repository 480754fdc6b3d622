#pragma once

#include "kernels/frustum/cells/cell_restrictions.hpp"
#include "kernels/platform/lanes.hpp"

// The product that restricts one line of a brick's series to each of its cells along that line's axis. The matrices
// are fixed, so they are compiled in, and mirror cells share their products.
namespace zeroset::ZS_TARGET {

// Reads coefficient i by get(i), and calls put(a, values) with coefficient a of each cell. `losses` grow by the
// magnitudes of each cell's other coefficients, and by the rounding if Real is float. Fixed says that degrees.given is
// Most.
template <class Real, int Most, bool Fixed = false, int Cells, class Lanes, class Get, class Put>
ZS_INLINE void split_line(const LineDegrees& degrees, Lanes (&losses)[Cells], Get get, Put put) {
    // A size for every degree would overflow a GPU's instruction cache.
    if constexpr (Most > 2 && !Fixed) {
        constexpr int fewer = Most > 8 ? 7 : Most > 5 ? 5 : 2;
        if (degrees.widest <= fewer) return split_line<Real, fewer>(degrees, losses, get, put);
    }
    constexpr bool in_float = std::is_same_v<Real, float>;
    constexpr int pairs = Cells / 2;
    constexpr CellRestrictions<pairs> matrices = cell_restrictions<Cells>();
    Lanes line[Most + 1];
    Lanes rounding(0.F);
    ZS_UNROLL
    for (int i = 0; i <= Most; ++i) {
        line[i] = i <= degrees.given ? get(i) : Lanes(0.F);
        // The coefficient's own, the matrix's, one for each term added to it, and one for joining even and odd.
        if (in_float) rounding += abs(line[i]) * static_cast<Real>(matrices.growth[i] * (4 + (i >> 1)) * 0x1p-24);
    }
    ZS_UNROLL
    for (int a = 0; a <= Most; ++a) {
        Lanes values[Cells];
        ZS_UNROLL
        for (int pair = 0; pair < pairs; ++pair) {
            Lanes sums[2];  // Over even and odd i - a.
            ZS_UNROLL
            for (int i = Most; i >= a; --i) {
                const Lanes term = line[i] * static_cast<Real>(matrices.entries[pair][i * brick_side + a]);
                sums[(i - a) % 2] = i + 2 > Most ? term : sums[(i - a) % 2] + term;
            }
            values[pairs + pair] = a == Most ? sums[0] : sums[0] + sums[1];
            values[pairs - 1 - pair] = a == Most ? sums[0] : sums[0] - sums[1];
        }
        if (a <= degrees.kept) {
            put(a, values);
        } else {
            ZS_UNROLL
            for (int cell = 0; cell < Cells; ++cell) losses[cell] += abs(values[cell]);
        }
    }
    ZS_UNROLL
    for (int cell = 0; in_float && cell < Cells; ++cell) losses[cell] += rounding;
}

}  // namespace zeroset::ZS_TARGET
