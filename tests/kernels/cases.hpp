#pragma once

#include <span>

#include "kernels/field/program.hpp"
#include "kernels/frustum/cells/cell_restrictions.hpp"

// The inputs and results of small pieces of the kernels, as plain values that can be copied to a GPU and back.
namespace zeroset::test {

struct Block {
    int width, height;
};

// Runs each case in a thread block of its own.
template <class Case>
void run_on_gpu(std::span<Case> cases, Block block);

inline constexpr int largest_side = max_cell_surface_degree + 1;
inline constexpr int largest_table = (largest_side + 1) * (largest_side + 5);
inline constexpr int case_scratch_doubles = 2 * largest_table + 256;

struct TransposedProduct {
    int n, in_pitch, weights_pitch, out_pitch;
    double in[largest_table];
    alignas(16) double weights[largest_table];
    double once[largest_table], twice[largest_table];
};

// Several series, side by side in the columns of `series`.
struct Restriction {
    static constexpr int columns = 5;
    int length, degree, widest;
    double centre, half;
    double series[largest_side][columns];
    double restricted[brick_side][columns], rest[columns];
};

struct Split {
    static constexpr int columns = 8;
    template <int Cells>
    struct Result {
        double kept[Cells][brick_side][columns], losses[Cells][columns];
    };
    LineDegrees degrees;
    double series[brick_side][columns];
    Result<brick_tiles> tiles, tiles_in_float;
    Result<brick_slabs> slabs;
};

struct Hull {
    double terms[hull_size];
    double slack;
    bool keeps_sign;
    float low, high;
};

struct FrustumProduct {
    static constexpr int most_side = 16;
    struct Result {
        float along_ray[high_top_degree + 1][most_side];
        float by_u[most_side], by_v[most_side];
    };
    int degree, columns, rows;
    float tensor[term_count(high_top_degree)];
    float u[most_side], v[most_side], s;
    Result results[most_side];  // For each row.
    float middle[most_side], reach[most_side];
};

template <class Real>
struct SumAndProduct {
    Real a, b;
    Real sum, product;
};

struct RootSearch {
    static constexpr int degree = 5;
    float c[degree + 1], error, from, to, precision;
    float clear_to, width, sign;
    bool excluded, stopped, bracketed;
    struct {
        float at, uncertainty, sign;
        bool stopped, proved;
    } crossing;
};

}  // namespace zeroset::test
