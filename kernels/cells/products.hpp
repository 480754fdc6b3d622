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

// out = (in times weights) transposed, all n x n. Applied twice, it transforms both modes of a table.
ZS_INLINE void multiply_transposed(MatrixView in, MatrixView weights, int n, double* out, int out_pitch) {
    share_table<BlockTeam>(n, n, [&](int column, int row) {
        double sum = 0;
        ZS_BATCH_LOADS
        for (int k = 0; k < n; ++k) sum += in.data[row * in.pitch + k] * weights.data[k * weights.pitch + column];
        out[column * out_pitch + row] = sum;
    });
}

// Into scratch memory, with all of a thread's loads in flight together. Wait for the team afterwards.
ZS_INLINE void copy_in(double* to, const double* from, int count) {
    constexpr int batch = 8;
    for (int first = BlockTeam::rank(); first < count; first += batch * BlockTeam::size()) {
        double values[batch];
        ZS_UNROLL
        for (int i = 0; i < batch; ++i) values[i] = from[smaller(first + i * BlockTeam::size(), count - 1)];
        ZS_UNROLL
        for (int i = 0; i < batch; ++i) {
            if (first + i * BlockTeam::size() < count) to[first + i * BlockTeam::size()] = values[i];
        }
    }
}

// One line of a table of Chebyshev coefficients.
struct Series {
    const double* first;
    int stride;
    int length;
};

// A restriction matrix [i][a], followed by the table of its tails: the sum of the magnitudes after each entry.
struct Basis {
    double* matrix;
    int size;
    int rows;

    ZS_INLINE double* tails() const { return matrix + rows * size; }

    // Calls put(a, coefficient) for a up to `degree`, and returns a bound on what is left out.
    template <int Most = max_brick_degree, class Put>
    ZS_INLINE double restrict_series(const Series& series, int degree, Put put) const {
        if constexpr (Most > 3) {
            constexpr int fewer = Most > 7 ? 7 : 3;
            if (degree <= fewer) return restrict_series<fewer>(series, degree, put);
        }
        double sums[Most + 1]{};
        double rest = 0;
        ZS_BATCH_LOADS
        for (int i = 0; i < series.length; ++i) {
            const double value = series.first[i * series.stride];
            ZS_UNROLL
            for (int a = 0; a <= Most; ++a) sums[a] += value * matrix[i * size + a];
            rest += abs(value) * tails()[i * size + degree];
        }
        ZS_UNROLL
        for (int a = 0; a <= Most; ++a) {
            if (a <= degree) put(a, sums[a]);
        }
        return rest;
    }
};

ZS_INLINE void make_basis(const Basis& basis, double centre, double half) {
    const int n = basis.size;
    const int rows = basis.rows;
    for (int i = 0; i < rows; ++i) {
        share<BlockTeam>(
            n, [&](int a) { basis.matrix[i * n + a] = restriction_entry(basis.matrix, n, i, a, centre, half); });
        BlockTeam::sync();
    }
    share<BlockTeam>(rows, [&](int i) {
        double rest = 0;
        for (int a = n - 1; a >= 0; --a) {
            basis.tails()[i * n + a] = rest;
            rest += abs(basis.matrix[i * n + a]);
        }
    });
    BlockTeam::sync();
}

// Restricts a brick's series to each of its cells along one axis: calls put(cell, a, coefficient) for a up to
// `degree`. Mirror cells share their products. Unrolling this for each degree overflows a GPU's instruction cache.
template <class Lanes, int Most = high_top_degree, int Pairs, class Put>
ZS_INLINE void split_series(const CellRestrictions<Pairs>& matrices, const Series& series, int degree, Put put) {
    if constexpr (Most > 1) {
        if (degree <= Most - 2) return split_series<Lanes, Most - 2>(matrices, series, degree, put);
    }
    Lanes sums[2][Most + 1][Pairs];  // Over even and odd i.
    ZS_UNROLL
    for (int entry = 0; entry < (Most + 1) * Pairs; ++entry) {
        sums[0][entry / Pairs][entry % Pairs] = entry < Pairs ? load_lanes<Lanes>(series.first) : Lanes(0.0);
        sums[1][entry / Pairs][entry % Pairs] = Lanes(0.0);
    }
    const auto add_row = [&](int i, int parity) {
        const auto value = load_lanes<Lanes>(series.first + i * series.stride);
        ZS_UNROLL
        for (int entry = 0; entry < (Most + 1) * Pairs; ++entry) {
            sums[parity][entry / Pairs][entry % Pairs] += value * matrices.entries[i][entry / Pairs][entry % Pairs];
        }
    };
    ZS_NO_UNROLL
    for (int i = 1; i < series.length; i += 2) {
        add_row(i, 1);
        if (i + 1 < series.length) add_row(i + 1, 0);
    }
    ZS_UNROLL
    for (int a = 0; a <= Most; ++a) {
        if (a == Most && degree < Most) break;
        ZS_UNROLL
        for (int pair = 0; pair < Pairs; ++pair) {
            put(Pairs + pair, a, sums[0][a][pair] + sums[1][a][pair]);
            put(Pairs - 1 - pair, a, sums[a % 2][a][pair] - sums[1 - a % 2][a][pair]);
        }
    }
}

}  // namespace zeroset::ZS_TARGET
