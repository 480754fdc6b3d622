#pragma once

#include "kernels/frustum/cells/bases.hpp"
#include "kernels/frustum/cells/noise.hpp"
#include "kernels/math/hull.hpp"
#include "kernels/view/outputs.hpp"

// Step 3. A team restricts a region's frustum form in depth and down the columns, which gives a strip: what the bricks
// of one row and layer have in common. Then each warp takes bricks out of that.
// In:  Regions::slices and bases.
// Out: each brick's Chebyshev series with a bound on its error, and the list of live bricks. A brick is left out only
//      if f keeps one sign on it.
// The team's scratch memory, with c the power in depth, b down the columns, and (i, j) the region's own across:
//
//     | an error for each warp | lines: [(b, c)][i], odd pitch | layer table: [c][(i, j)]        |
//                                                              | later, a hull for each warp     |
namespace zeroset::ZS_TARGET {

class StripBuilder {
public:
    ZS_INLINE StripBuilder(const CellGrid& grid, const Regions& regions, const CellTables& cells, Counters* counters,
                           int strip, double* scratch)
        : grid_(grid),
          regions_(regions),
          cells_(cells),
          counters_(counters),
          warp_errors_(scratch),
          lines_(scratch + most_strip_warps),
          layer_table_(lines_ + pair_count(grid_.brick_degree()) * conflict_free_pitch(regions_.nodes)) {
        const V3<int> place = split_index(strip, regions.count[0], grid.bricks[1]);
        const int region_column = place.x;
        row_ = place.y;
        layer_ = place.z;
        first_column_ = region_column * regions_.bricks[0];
        columns_ = smaller(regions_.bricks[0], grid_.bricks[0] - first_column_);
        const int region_row = small_quotient(row_, regions_.bricks[1]);
        const int region_layer = small_quotient(layer_, regions_.bricks[2]);
        region_ = regions.index(region_column, region_row, region_layer);
        down_ = brick_basis(regions_, 1, row_ - region_row * regions_.bricks[1]);
        deep_ = brick_basis(regions_, 2, layer_ - region_layer * regions_.bricks[2]);
    }

    ZS_INLINE void build() const {
        bool wanted = false;
        share<BlockTeam>(columns_, [&](int place) { wanted = wanted || cells_.live_eighths(brick_at(place)) != 0; });

        warm_cache<BlockTeam>(deep_.matrix, (regions_.nodes + 1) * deep_.size);
        warm_cache<BlockTeam>(down_.matrix, 2 * regions_.nodes * down_.size);
        if (!BlockTeam::any(wanted)) return;
        warm_cache<BlockTeam>(slices(), regions_.nodes * regions_.slice_pitch());
        double error = restrict_depth();
        BlockTeam::sync();
        error = WarpTeam::sum(error + restrict_row());
        if (WarpTeam::rank() == 0) warp_errors_[BlockTeam::warp()] = error;
        BlockTeam::sync();
        for (int place = BlockTeam::warp(); place < columns_; place += BlockTeam::warps()) {
            if (cells_.live_eighths(brick_at(place)) != 0) take_brick(place);
        }
    }

private:
    ZS_INLINE const double* slices() const {
        return regions_.slices + std::size_t(region_) * regions_.nodes * regions_.slice_pitch();
    }
    ZS_INLINE int brick_at(int place) const { return grid_.brick_index(first_column_ + place, row_, layer_); }

    // Fills the layer's table: for each c, the region's coefficients (i, j) across. Returns this thread's part of the
    // error.
    ZS_INLINE double restrict_depth() const {
        const int n = regions_.nodes;
        const int pitch = regions_.slice_pitch();
        const double* values = slices();
        double error = 0;
        // Each node's mean error counts by how much weight the node has on this layer. See noise.hpp.
        share<BlockTeam>(n, [&](int node) {
            error += 2 * regions_.noise[region_ * n + node] * deep_.matrix[n * deep_.size + node];
        });
        constexpr int width = double_lanes == 1 ? 6 : 3 * double_lanes;
        share_table<BlockTeam>(divide_up(n, width), pitch, [&](int part, int pair) {
            RowSum<width> sums;
            ZS_BATCH_LOADS
            for (int node = 0; node < n; ++node)
                sums.add(values[node * pitch + pair], deep_.matrix + node * deep_.size + part * width);
            ZS_UNROLL
            for (int i = 0; i < width; ++i) {
                const int c = part * width + i;
                if (c <= grid_.brick_degree()) {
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
        const int n = regions_.nodes;
        const int degree = grid_.brick_degree();
        const int pitch = conflict_free_pitch(regions_.nodes);
        double error = 0;
        share<BlockTeam>((degree + 1) * n, [&](int line) {
            const int c = small_quotient(line, n);
            const int i = line - c * n;
            double* out = lines_ + pair_index(0, c) * pitch + i;
            error += down_.restrict_series<max_brick_degree>(
                {layer_table_ + c * regions_.slice_pitch() + regions_.slice_row(i), 1, c < n ? n - i : 0}, degree - c,
                degree - small_quotient(first_in_warp(line), n),
                [&](int b, double value) { out[pairs_onward(b, c) * pitch] = value; });
        });
        return error;
    }

    ZS_INLINE void take_brick(int place) const {
        const int n = regions_.nodes;
        const int degree = grid_.brick_degree();
        const int brick = brick_at(place);
        const Basis along = brick_basis(regions_, 0, place);
        warm_cache<WarpTeam>(along.matrix, 2 * n * along.size);
        const double noise = nearby_noise<WarpTeam>(regions_, first_column_ + place, row_, layer_);
        double error = WarpTeam::rank() < BlockTeam::warps() ? warp_errors_[WarpTeam::rank()] : 0;
        double* hull = layer_table_ + BlockTeam::warp() * hull_size;
        share<WarpTeam>(hull_size, [&](int i) { hull[i] = 0; });
        WarpTeam::sync();

        double size = 0;
        double beyond_hull = 0;
        double* series = cells_.brick_series(brick);
        share<WarpTeam>(pair_count(degree), [&](int pair) {
            const Pair powers = pair_at(pair);
            const bool meets_hull = is_in_hull(0, powers.first, powers.second);
            double* in_hull = hull + powers.first * hull_side + powers.second;
            double sums[2]{};  // Up to the hull's side, and from there.
            error += along.restrict_series<max_brick_degree>(
                {lines_ + pair * conflict_free_pitch(regions_.nodes), 1, n - powers.first}, degree - order_at(pair),
                degree - order_at(first_in_warp(pair)), [&](int a, double value) {
                    series[lines_before(a) + pair] = value;
                    sums[a >= hull_side] += abs(value);
                    if (a < hull_side && meets_hull) in_hull[a * hull_side * hull_side] = value;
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
        cells_.live_bricks[atomic_add(&counters_->bricks, 1)] = brick;
    }

    const CellGrid& grid_;
    const Regions& regions_;
    const CellTables& cells_;
    Counters* counters_;
    double* warp_errors_;
    double* lines_;
    double* layer_table_;  // Afterwards, a hull for each warp.
    int region_;
    int layer_, row_, first_column_, columns_;  // Of its bricks.
    Basis down_, deep_;
};

}  // namespace zeroset::ZS_TARGET
