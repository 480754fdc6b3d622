#pragma once

#include "kernels/math/restriction.hpp"
#include "kernels/platform/team.hpp"

// The small matrix products from which cells are made: from values to Chebyshev coefficients, and from a series to
// that on a part of its interval, with a bound on what is cut off. A thread keeps one line's results in registers.
namespace zeroset::ZS_TARGET {

struct MatrixView {
    const double* data;
    int pitch;
};

struct alignas(16) DoublePair {
    double first, second;
};

// A sum of multiples of Count entries of a matrix's rows. They must start at even places, and a few more are read.
template <int Count>
class RowSum {
public:
    ZS_INLINE RowSum() {
        ZS_UNROLL
        for (Doubles& pack : packs_) pack = Doubles(0.0);
    }

    // The row's entries from Used on are 0.
    template <int Used = Count>
    ZS_INLINE void add(double factor, const double* row) {
        constexpr int used_packs = divide_up(Used, double_lanes);
        ZS_UNROLL
        for (int i = 0; i < used_packs; ++i) {
            if constexpr (double_lanes == 1) {
                const DoublePair& pair = reinterpret_cast<const DoublePair*>(row)[i / 2];
                packs_[i] += factor * (i % 2 == 0 ? pair.first : pair.second);
            } else {
                packs_[i] += load_lanes<Doubles>(row + i * double_lanes) * factor;
            }
        }
    }

    ZS_INLINE double operator[](int i) const { return lane(packs_[i / double_lanes], i % double_lanes); }

private:
    static constexpr int pack_count = divide_up(Count, double_lanes);
    Doubles packs_[pack_count];
};

// Calls put(column, row, entry) for (in times weights), all n x n, which suits storing it transposed. Applied twice,
// that transforms both modes of a table. The rows of `weights` are padded to whole packs of at least 4.
template <class Put>
ZS_INLINE void multiply_transposed(MatrixView in, MatrixView weights, int n, Put put) {
    constexpr int width = double_lanes > 4 ? double_lanes : 4;
    share_table<BlockTeam>(divide_up(n, width), n, [&](int part, int row) {
        RowSum<width> sums;
        ZS_BATCH_LOADS
        for (int k = 0; k < n; ++k)
            sums.add(in.data[row * in.pitch + k], weights.data + k * weights.pitch + part * width);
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
    template <int Most, class Put>
    ZS_INLINE double restrict_series(const Series& series, int degree, int widest, Put put) const {
        if constexpr (Most > 2) {
            constexpr int fewer = Most > 8 ? 8 : Most - 3;
            if (widest <= fewer) return restrict_series<fewer>(series, degree, widest, put);
        }
        RowSum<Most + 1> sums;
        double rest = 0;
        int i = 0;
        // The matrix is triangular, so its first rows are short.
        const auto add_rows_below = [&]<int End>(std::integral_constant<int, End>) {
            ZS_NO_UNROLL
            for (; i < smaller(series.length, End); ++i)
                sums.template add<End>(series.first[i * series.stride], matrix + i * size);
        };
        if constexpr (Most > 8) add_rows_below(std::integral_constant<int, 4>());
        if constexpr (Most > 5) add_rows_below(std::integral_constant<int, Most - 4>());
        add_rows_below(std::integral_constant<int, Most + 1>());
        ZS_NO_UNROLL
        for (; i < series.length; ++i) {
            const double value = series.first[i * series.stride];
            sums.add(value, matrix + i * size);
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
        share<BlockTeam>(size,
                         [&](int a) { matrix[i * size + a] = restriction_entry(matrix, size, i, a, centre, half); });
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
