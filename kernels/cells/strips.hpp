#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/hull.hpp"
#include "kernels/cells/noise.hpp"

// The second step, from a region to its bricks. A team restricts the region's frustum form in depth and down the
// columns, which gives a strip: what the bricks of one row have in common. Then each warp takes bricks out of that.
namespace zeroset::ZS_TARGET {

class StripBuilder {
public:
    ZS_INLINE StripBuilder(const Job& job, int strip, double* scratch)
        : job_(job),
          grid_(job.grid),
          warp_errors_(scratch),
          lines_(scratch + most_strip_warps),
          layer_table_(lines_ + pair_count(grid_.brick_degree) * grid_.strip_pitch()) {
        const int line = small_quotient(strip, grid_.regions[0]);
        const int region_column = strip - line * grid_.regions[0];
        layer_ = small_quotient(line, grid_.bricks[1]);
        row_ = line - layer_ * grid_.bricks[1];
        first_column_ = region_column * grid_.region_bricks[0];
        columns_ = smaller(grid_.region_bricks[0], grid_.bricks[0] - first_column_);
        const int region_row = small_quotient(row_, grid_.region_bricks[1]);
        const int region_layer = small_quotient(layer_, grid_.region_bricks[2]);
        region_ = (region_layer * grid_.regions[1] + region_row) * grid_.regions[0] + region_column;
        down_ = brick_basis(grid_, 1, row_ - region_row * grid_.region_bricks[1]);
        deep_ = brick_basis(grid_, 2, layer_ - region_layer * grid_.region_bricks[2]);
    }

    ZS_INLINE void build() const {
        bool wanted = false;
        share<BlockTeam>(columns_, [&](int place) { wanted = wanted || grid_.live_eighths(brick_at(place)) != 0; });

        warm_cache<BlockTeam>(deep_.matrix, (grid_.nodes + 1) * deep_.size);
        warm_cache<BlockTeam>(down_.matrix, 2 * grid_.nodes * down_.size);
        if (!BlockTeam::any(wanted)) return;
        warm_cache<BlockTeam>(slices(), grid_.nodes * grid_.slice_pitch());
        double error = restrict_depth();
        BlockTeam::sync();
        error = WarpTeam::sum(error + restrict_row());
        if (WarpTeam::rank() == 0) warp_errors_[BlockTeam::warp()] = error;
        BlockTeam::sync();
        for (int place = BlockTeam::warp(); place < columns_; place += BlockTeam::warps()) {
            if (grid_.live_eighths(brick_at(place)) != 0) take_brick(place);
        }
    }

private:
    ZS_INLINE const double* slices() const {
        return grid_.slices + std::size_t(region_) * grid_.nodes * grid_.slice_pitch();
    }
    ZS_INLINE int brick_at(int place) const { return grid_.brick_index(first_column_ + place, row_, layer_); }

    // Fills the layer's table: for each c, the region's coefficients (i, j) across. Returns this thread's part of the
    // error.
    ZS_INLINE double restrict_depth() const {
        const int n = grid_.nodes;
        const int pitch = grid_.slice_pitch();
        const double* values = slices();
        double error = 0;
        // Each node's mean error counts by how much weight the node has on this layer. See noise.hpp.
        share<BlockTeam>(
            n, [&](int node) { error += 2 * grid_.noise[region_ * n + node] * deep_.matrix[n * deep_.size + node]; });
        constexpr int width = double_lanes == 1 ? 6 : 3 * double_lanes;
        share_table<BlockTeam>(divide_up(n, width), pitch, [&](int part, int pair) {
            RowSum<width> sums;
            ZS_BATCH_LOADS
            for (int node = 0; node < n; ++node)
                sums.add(values[node * pitch + pair], deep_.matrix + node * deep_.size + part * width);
            ZS_UNROLL
            for (int i = 0; i < width; ++i) {
                const int c = part * width + i;
                if (c <= grid_.brick_degree) {
                    layer_table_[c * pitch + pair] = sums[i];
                } else if (c < n) {
                    error += abs(sums[i]);
                }
            }
        });
        return error;
    }

    // Fills the strip's lines: for each (b, c), the coefficients i along the row. Returns this thread's part of the
    // error.
    ZS_INLINE double restrict_row() const {
        const int n = grid_.nodes;
        const int degree = grid_.brick_degree;
        const int pitch = grid_.strip_pitch();
        double error = 0;
        share<BlockTeam>((degree + 1) * n, [&](int line) {
            const int c = small_quotient(line, n);
            const int i = line - c * n;
            double* out = lines_ + pair_index(0, c) * pitch + i;
            error += down_.restrict_series(
                {layer_table_ + c * grid_.slice_pitch() + grid_.slice_row(i), 1, c < n ? n - i : 0}, degree - c,
                degree - small_quotient(first_in_warp(line), n),
                [&](int b, double value) { out[pairs_onward(b, c) * pitch] = value; });
        });
        return error;
    }

    ZS_INLINE void take_brick(int place) const {
        const int n = grid_.nodes;
        const int degree = grid_.brick_degree;
        const int brick = brick_at(place);
        const Basis along = brick_basis(grid_, 0, place);
        warm_cache<WarpTeam>(along.matrix, 2 * n * along.size);
        const double noise = nearby_noise<WarpTeam>(grid_, first_column_ + place, row_, layer_);
        double error = WarpTeam::rank() < BlockTeam::warps() ? warp_errors_[WarpTeam::rank()] : 0;
        double* hull = layer_table_ + BlockTeam::warp() * hull_size;
        share<WarpTeam>(hull_size, [&](int i) { hull[i] = 0; });
        WarpTeam::sync();

        double size = 0;
        double beyond_hull = 0;
        double* series = grid_.brick_series(brick);
        share<WarpTeam>(pair_count(degree), [&](int pair) {
            const Pair powers = pair_at(pair);
            const bool meets_hull = is_in_hull(0, powers.first, powers.second);
            double* in_hull = hull + powers.first * hull_side + powers.second;
            double sums[2]{};  // Up to the hull's side, and from there.
            error += along.restrict_series({lines_ + pair * grid_.strip_pitch(), 1, n - powers.first},
                                           degree - order_at(pair), degree - order_at(first_in_warp(pair)),
                                           [&](int a, double value) {
                                               series[lines_before(a) + pair] = value;
                                               sums[a >= hull_side] += abs(value);
                                               if (a < hull_side && meets_hull)
                                                   in_hull[a * hull_side * hull_side] = value;
                                           });
            size += sums[0] + sums[1];
            beyond_hull += meets_hull ? sums[1] : sums[0] + sums[1];
        });
        error = WarpTeam::sum(error + noise + size * 0x1p-46);
        size = WarpTeam::sum(size) + error;
        if (keeps_sign<WarpTeam>(hull, error + WarpTeam::sum(beyond_hull) + size * (hull_roundings * 0x1p-53))) return;
        if (WarpTeam::rank() != 0) return;
        series[brick_error_at] = error / size;
        series[brick_scale_at] = 1 / size;
        grid_.live_bricks[atomic_add(&job_.counters->bricks, 1)] = brick;
    }

    const Job& job_;
    const CellGrid& grid_;
    double* warp_errors_;
    double* lines_;
    double* layer_table_;  // Afterwards, a hull for each warp.
    int region_;
    int layer_, row_, first_column_, columns_;  // Of its bricks.
    Basis down_, deep_;
};

}  // namespace zeroset::ZS_TARGET
