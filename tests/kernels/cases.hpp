#pragma once

#include <span>

#include "kernels/cells/restriction.hpp"
#include "kernels/program.hpp"

// The inputs and results of small pieces of the kernels, as plain values that can be copied to a GPU and back.
namespace zeroset::test {

struct Block {
    int width, height;
};

// Runs each case in a thread block of its own.
template <class Case>
void run_on_gpu(std::span<Case> cases, Block block);

inline constexpr int largest_side = max_cell_surface_degree + 1;
inline constexpr int largest_table = largest_side * (largest_side + 2);
inline constexpr int case_scratch_doubles = 2 * largest_table + 256;

struct TransposedProduct {
    int n, in_pitch, weights_pitch, out_pitch;
    double in[largest_table], weights[largest_table];
    double once[largest_table], twice[largest_table];
};

// Several series, side by side in the columns of `series`.
struct Restriction {
    static constexpr int columns = 5;
    int length, degree;
    double centre, half;
    double series[largest_side][columns];
    double restricted[brick_side][columns], rest[columns];
};

struct Split {
    static constexpr int columns = 8;
    BrickTables::Matrices matrices;
    int length, degree;
    double series[brick_side][columns];
    double tiles[brick_tiles][high_top_degree + 1][columns], slabs[brick_slabs][high_top_degree + 1][columns];
};

struct TableTransposition {
    static constexpr int most_texels = texels_for(high_top_degree);
    int top_degree;
    float rows[4 * most_texels][brick_cells];
    Texel texels[brick_cells][most_texels];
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
};

}  // namespace zeroset::test
