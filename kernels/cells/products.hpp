#pragma once

#include "kernels/team.hpp"

// The two small matrix products from which cells are made.
namespace zeroset::ZS_TARGET {

// An odd pitch spreads a column of a shared-memory tile over all banks.
ZS_SHARED constexpr int conflict_free_pitch(int columns) { return columns | 1; }

struct MatrixView {
    const double* data;
    int pitch;
};

// out = (in times weights) transposed, all n x n. Applied twice, it transforms both modes of a table.
ZS_INLINE void multiply_transposed(MatrixView in, MatrixView weights, int n, double* out, int out_pitch) {
    share_table<BlockTeam>(n, n, [&](int column, int row) {
        double sum = 0;
        for (int k = 0; k < n; ++k) sum += in.data[row * in.pitch + k] * weights.data[k * weights.pitch + column];
        out[column * out_pitch + row] = sum;
    });
}

// Restricts Chebyshev series to a part of their interval. matrix[a][i] is coefficient a of T_i there, which is 0 for
// a > i, and tail[a][i] is the sum of the magnitudes of its later coefficients.
struct Basis {
    double* matrix;
    int size;

    ZS_INLINE double* tail() const { return matrix + size * size; }

    // Calls put(a, coefficient) for a up to `degree`, and returns a bound on what is left out.
    template <class Lanes = double, class Put>
    ZS_INLINE Lanes restrict_series(const double* series, int stride, int length, int degree, Put put) const {
        ZS_NO_UNROLL
        for (int a = 0; a <= degree; ++a) {
            Lanes sum(0.0);
            for (int i = a; i < length; ++i) sum += load_lanes<Lanes>(series + i * stride) * matrix[a * size + i];
            put(a, sum);
        }
        Lanes rest(0.0);
        for (int i = degree + 1; i < length; ++i) rest += abs(load_lanes<Lanes>(series + i * stride)) * tail()[degree * size + i];
        return rest;
    }
};

// For the part centre +- half of [-1, 1], by the recurrence T_(i+1) = 2 x T_i - T_(i-1) with x = centre + half s.
ZS_INLINE void make_basis(const Basis& basis, double centre, double half) {
    const int n = basis.size;
    const auto at = [&](int a, int i) { return a >= 0 && a <= i ? basis.matrix[a * n + i] : 0.0; };
    for (int i = 0; i < n; ++i) {
        share<BlockTeam>(n, [&](int a) {
            const double times_s = 0.5 * ((a == 1 ? 2 : 1) * at(a - 1, i - 1) + at(a + 1, i - 1));
            const double times_x = centre * at(a, i - 1) + half * times_s;
            basis.matrix[a * n + i] = i == 0 ? (a == 0 ? 1 : 0) : i == 1 ? times_x : 2 * times_x - at(a, i - 2);
        });
        BlockTeam::sync();
    }
    share<BlockTeam>(n, [&](int i) {
        double rest = 0;
        for (int a = n - 1; a >= 0; --a) {
            basis.tail()[a * n + i] = rest;
            rest += abs(basis.matrix[a * n + i]);
        }
    });
    BlockTeam::sync();
}

}  // namespace zeroset::ZS_TARGET
