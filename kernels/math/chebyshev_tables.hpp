#pragma once

#include "kernels/platform/portable.hpp"

// The constants that turn values at Chebyshev nodes into coefficients. The host fills them.
namespace zeroset {

inline constexpr int widest_pack = 8;  // Of doubles.

// For each number n of Chebyshev nodes: a row of the nodes in [0, 1], then for each node a row of the weights that
// its value has in the n Chebyshev coefficients. Rows are padded with zeros to whole packs of lanes.
struct ChebyshevTables {
    const double* rows;
    int pitch;

    ZS_SHARED static constexpr int first_row(int n) { return n * (n + 1) / 2 - 1; }
    ZS_SHARED const double* nodes(int n) const { return rows + first_row(n) * pitch; }
    ZS_SHARED const double* weights(int n) const { return nodes(n) + pitch; }
};

}  // namespace zeroset
