#pragma once

#include "kernels/cells/bases.hpp"

// The second step towards cells: a region's frustum form is restricted in depth and down the columns, which all bricks
// of a row have in common. One item is a few rows of one layer of a region.
namespace zeroset::ZS_TARGET {

inline constexpr int rows_per_item = 6;

ZS_SHARED int row_groups(const CellGrid& grid) { return divide_up(grid.region_bricks[1], rows_per_item); }
ZS_SHARED int strip_items(const CellGrid& grid) {
    return grid.bricks[2] * grid.regions[0] * grid.regions[1] * row_groups(grid);
}

// The layer's table: for each c and then once more for the errors, a row of the region's coefficients (i, j) across.
ZS_SHARED int strip_scratch_size(const CellGrid& grid) { return (grid.brick_degree + 2) * grid.slice_pitch(); }

class StripBuilder {
public:
    ZS_INLINE StripBuilder(const Job& job, int item, double* scratch) : grid_(job.grid), counters_(*job.counters), table_(scratch) {
        const auto next_digit = [&](int base) {
            const int rest = small_quotient(item, base);
            const int digit = item - rest * base;
            item = rest;
            return digit;
        };
        first_place_ = next_digit(row_groups(grid_)) * rows_per_item;
        region_column_ = next_digit(grid_.regions[0]);
        const int region_row = next_digit(grid_.regions[1]);
        layer_ = item;
        layer_place_ = next_digit(grid_.region_bricks[2]);
        region_ = (item * grid_.regions[1] + region_row) * grid_.regions[0] + region_column_;
        first_row_ = region_row * grid_.region_bricks[1] + first_place_;
        rows_ = smaller(smaller(rows_per_item, grid_.region_bricks[1] - first_place_), grid_.bricks[1] - first_row_);
    }

    ZS_INLINE void build() const {
        if (!list_bricks()) return;
        restrict_depth();
        BlockTeam::sync();
        restrict_rows();
    }

private:
    // Returns whether any is wanted.
    ZS_INLINE bool list_bricks() const {
        const int first = region_column_ * grid_.region_bricks[0];
        bool wanted = false;
        share_table<BlockTeam>(rows_, smaller(grid_.region_bricks[0], grid_.bricks[0] - first), [&](int row, int column) {
            const int brick = grid_.brick_index(first + column, first_row_ + row, layer_);
            if (grid_.live_eighths(brick) == 0) return;
            grid_.wanted_bricks[atomic_add(&counters_.bricks, 1)] = brick;
            wanted = true;
        });
        warm_cache<BlockTeam>(brick_basis(grid_, 2, layer_place_).matrix, grid_.basis_pitch());
        warm_cache<BlockTeam>(brick_basis(grid_, 1, first_place_).matrix, rows_ * grid_.basis_pitch());
        return BlockTeam::any(wanted);
    }

    ZS_INLINE void restrict_depth() const {
        const int n = grid_.nodes;
        const int pitch = grid_.slice_pitch();
        const int degree = grid_.brick_degree;
        const Basis depth = brick_basis(grid_, 2, layer_place_);
        const double* slices = grid_.slices + std::size_t(region_) * n * pitch;
        warm_cache<BlockTeam>(slices, n * pitch);
        // Each item makes a few coefficients of a line. The last makes those beyond the brick's degree, for its error.
        constexpr int width = 4;
        const int kept_items = divide_up(degree + 1, width);
        share_table<BlockTeam>(kept_items, pair_count(n - 1), [&](int part, int pair) {
            double error = 0;
            const bool is_last = part + 1 == kept_items;
            for (int first = part * width; first < (is_last ? larger(n, degree + 1) : (part + 1) * width); first += width) {
                double sums[width]{};
                ZS_BATCH_LOADS
                for (int node = 0; node < n; ++node)
                    add_multiple(sums, slices[node * pitch + pair], depth.matrix + node * depth.size + first);
                ZS_UNROLL
                for (int c = 0; c < width; ++c) {
                    if (first + c <= degree) {
                        table_[(first + c) * pitch + pair] = sums[c];
                    } else {
                        error += abs(sums[c]);
                    }
                }
            }
            if (is_last) table_[(degree + 1) * pitch + pair] = error;
        });
    }

    // A warp's lines all have one c, and so one degree.
    ZS_INLINE void restrict_rows() const {
        const int n = grid_.nodes;
        const int degree = grid_.brick_degree;
        share_table<BlockTeam>(degree + 2, whole_warps(rows_ * n), [&](int c, int line) {
            const int row = small_quotient(line, n);
            if (row >= rows_) return;
            const int i = line - row * n;
            const Series series{table_ + c * grid_.slice_pitch() + grid_.slice_row(i), 1, n - i};
            double* out = grid_.strip(layer_, first_row_ + row, region_column_) + i;
            double error = 0;
            if (c <= degree) {
                double* first = out + pair_index(0, c) * grid_.strip_pitch();
                error = brick_basis(grid_, 1, first_place_ + row).restrict_series(series, degree - c, degree - c, [&](int b, double value) {
                    first[pairs_onward(b, c) * grid_.strip_pitch()] = value;
                });
            } else {
                // Each node's noise counts by how much weight the node has on this layer.
                error = 2 * grid_.noise[region_ * n + i] * brick_basis(grid_, 2, layer_place_).matrix[n * grid_.basis_size() + i];
                for (int j = 0; j < series.length; ++j) error += series.first[j];
            }
            out[(pair_count(degree) + c) * grid_.strip_pitch()] = error;
        });
    }

    const CellGrid& grid_;
    Counters& counters_;
    double* table_;
    int region_, region_column_;
    int layer_, layer_place_;      // In the grid, and in the region.
    int first_row_, first_place_;  // Likewise.
    int rows_;
};

}  // namespace zeroset::ZS_TARGET
