#pragma once

#include "kernels/cells/restriction.hpp"
#include "kernels/team.hpp"

// The small matrix products from which cells are made. A thread keeps one line's results in registers.
namespace zeroset::ZS_TARGET {

// An odd pitch spreads a column of a shared-memory tile over all banks.
ZS_SHARED constexpr int conflict_free_pitch(int columns) { return columns | 1; }

struct MatrixView {
    const double* data;
    int pitch;
};

struct alignas(16) DoublePair {
    double first, second;
};

// sums += factor times a part of a matrix's row, which must start at an even place.
template <int Count>
ZS_INLINE void add_multiple(double (&sums)[Count], double factor, const double* row) {
    const auto* pairs = reinterpret_cast<const DoublePair*>(row);
    ZS_UNROLL
    for (int i = 0; i < Count; ++i) sums[i] += factor * (i % 2 == 0 ? pairs[i / 2].first : pairs[i / 2].second);
}

// Calls put(column, row, entry) for (in times weights), all n x n, which suits storing it transposed. Applied twice, that
// transforms both modes of a table. The rows of `weights` are padded to a multiple of 4.
template <class Put>
ZS_INLINE void multiply_transposed(MatrixView in, MatrixView weights, int n, Put put) {
    constexpr int width = 4;
    share_table<BlockTeam>(divide_up(n, width), n, [&](int part, int row) {
        double sums[width]{};
        ZS_BATCH_LOADS
        for (int k = 0; k < n; ++k) add_multiple(sums, in.data[row * in.pitch + k], weights.data + k * weights.pitch + part * width);
        ZS_UNROLL
        for (int i = 0; i < width; ++i) {
            if (part * width + i < n) put(part * width + i, row, sums[i]);
        }
    });
}

// One line of a table of Chebyshev coefficients.
struct Series {
    const double* first;
    int stride;
    int length;
};

// A restriction matrix [i][a], followed by the table of its tails: the sum of the magnitudes after each entry.
struct Basis {
    const double* matrix;
    int size;  // Even.
    int rows;

    // Calls put(a, coefficient) for a up to `degree`, and returns a bound on what is left out. `widest` is at least
    // `degree`, and best the same for a whole warp.
    template <int Most = max_brick_degree, class Put>
    ZS_INLINE double restrict_series(const Series& series, int degree, int widest, Put put) const {
        if constexpr (Most > 2) {
            constexpr int fewer = Most > 8 ? 8 : Most - 3;
            if (widest <= fewer) return restrict_series<fewer>(series, degree, widest, put);
        }
        double sums[Most + 1]{};
        double rest = 0;
        ZS_UNROLL_TWICE
 for (int i = 0; i < series.length; ++i) {
            const double value = series.first[i * series.stride];
            add_multiple(sums, value, matrix + i * size);
            rest += abs(value) * matrix[(rows + i) * size + Most];
        }
        ZS_UNROLL
        for (int a = 0; a <= Most; ++a) {
            if (a <= degree) {
                put(a, sums[a]);
            } else {
                rest += abs(sums[a]);
            }
        }
        return rest;
    }
};

ZS_INLINE Basis make_basis(double* matrix, int size, int rows, double centre, double half) {
    for (int i = 0; i < rows; ++i) {
        share<BlockTeam>(size, [&](int a) { matrix[i * size + a] = restriction_entry(matrix, size, i, a, centre, half); });
        BlockTeam::sync();
    }
    share<BlockTeam>(rows, [&](int i) {
        double rest = 0;
        for (int a = size - 1; a >= 0; --a) {
            matrix[(rows + i) * size + a] = rest;
            rest += abs(matrix[i * size + a]);
        }
    });
    BlockTeam::sync();
    return {matrix, size, rows};
}

}  // namespace zeroset::ZS_TARGET
