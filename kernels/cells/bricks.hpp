#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/frustum_box.hpp"

// The third step: one team takes a brick out of its strip and, unless f keeps one sign there, restricts it to its
// cells one mode at a time. Each mode writes its result transposed, with a pitch that avoids bank conflicts.
namespace zeroset::ZS_TARGET {

inline constexpr int cells_per_column = brick_tiles * brick_slabs;

// A brick's tables in its team's scratch memory, counted in doubles. The last one overwrites the first.
struct BrickLayout {
    int side;         // The brick's degree + 1.
    int brick_pitch;  // The brick: [c][(a, b)].
    int slab_pitch;   // Its slabs: [b][c][a][slab].
    int row_pitch;    // Its rows of cells: [a][(b, c)][row][slab].

    ZS_SHARED explicit BrickLayout(const CellGrid& grid)
        : side(grid.brick_degree + 1), brick_pitch(conflict_free_pitch(pair_count(grid.brick_degree))),
          slab_pitch(conflict_free_pitch((grid.top_degree + 1) * side * brick_slabs)),
          row_pitch(round_up(pair_count(grid.top_degree) * cells_per_column, 16) + brick_slabs) {}

    ZS_SHARED int slabs_start() const { return side * row_pitch; }
    ZS_SHARED int size() const { return slabs_start() + side * slab_pitch; }
};

class BrickBuilder {
public:
    ZS_INLINE BrickBuilder(const Job& job, int brick, double* scratch)
        : job_(job), grid_(job.grid), layout_(job.grid), brick_(brick), place_(job.grid, brick), scratch_(scratch) {}

    ZS_INLINE void build() {
        const FrustumBox box(job_, place_.column * brick_tiles, place_.row * brick_tiles, place_.layer * brick_slabs, brick_tiles, brick_slabs);
        const bool live = box.clipping != 0 && take_from_strip();
        if (BlockTeam::rank() == 0) grid_.brick_errors[brick_] = live ? error_ : empty_brick;
        if (!live) return;
        split_in_depth();
        BlockTeam::sync();
        split_into_rows();
        BlockTeam::sync();
        split_into_cells();
    }

private:
    // Returns whether the brick may hold a zero.
    ZS_INLINE bool take_from_strip() {
        const int n = grid_.nodes;
        const int pairs = pair_count(grid_.brick_degree);
        const int region_column = small_quotient(place_.column, grid_.region_bricks[0]);
        const double* strip = grid_.strip(place_.layer, place_.row, region_column);
        const Basis basis = brick_basis(grid_, 0, place_.column - region_column * grid_.region_bricks[0]);
        Sums sums{};  // Of the coefficients' magnitudes; of the errors so far; of those of the cells' truncation.
        share<BlockTeam>(n, [&](int i) {
            ZS_BATCH_LOADS
            for (int c = 0; c < n; ++c) sums.of[1] += strip[i * grid_.strip_pitch() + pairs + c];
        }, Order::from_last_thread);
        share<BlockTeam>(pairs, [&](int pair) {
            const auto [b, c] = pair_at(pair);
            const double* loss = grid_.cell_loss + pair;
            double* out = scratch_ + c * layout_.brick_pitch;
            const int row = b;
            sums.of[1] += basis.restrict_series({strip + pair, grid_.strip_pitch(), n - b}, grid_.brick_degree - b - c, [&](int a, double value) {
                out[pair_index(a, row)] = value;
                sums.of[0] += abs(value);
                sums.of[2] += abs(value) * loss[a * pair_count(max_brick_degree)];
            });
        });
        sums = BlockTeam::sum(sums);

        const double size = sums.of[0] + sums.of[1];
        scale_ = 1 / size;
        error_ = static_cast<float>((sums.of[1] + sums.of[2]) * scale_);
        return !(2 * abs(scratch_[0]) > size * (1 + 1e-12));
    }

    ZS_INLINE void split_in_depth() const {
        share<BlockTeam>(pair_count(grid_.brick_degree), [&](int pair) {
            const auto [a, b] = pair_at(pair);
            const int length = layout_.side - a - b;
            double* out = scratch_ + layout_.slabs_start() + b * layout_.slab_pitch + a * brick_slabs;
            split_series<AcrossSlabs, double>({scratch_ + pair, layout_.brick_pitch, length}, smaller(grid_.top_degree, length - 1),
                [&](int slab, int c, double value) { out[c * layout_.side * brick_slabs + slab] = value * scale_; });
        });
    }

    ZS_INLINE void split_into_rows() const {
        const int width = layout_.side * brick_slabs;
        share_table<BlockTeam>(grid_.top_degree + 1, width, [&](int c, int a_and_slab) {
            const int a = a_and_slab / brick_slabs;
            const int length = layout_.side - a - c;
            if (length <= 0) return;
            double* out = scratch_ + a * layout_.row_pitch + a_and_slab % brick_slabs;
            split_series<AcrossTiles, double>({scratch_ + layout_.slabs_start() + c * width + a_and_slab, layout_.slab_pitch, length},
                smaller(grid_.top_degree - c, length - 1),
                [&](int row, int b, double value) { out[pair_index(b, c) * cells_per_column + row * brick_slabs] = value; });
        });
    }

    // Leaves a row of floats for each term in the brick's part of the texture, for finish_brick().
    ZS_INLINE void split_into_cells() const {
        share<BlockTeam, double_lanes>(pair_count(grid_.top_degree) * cells_per_column, [&](int item) {
            const Pair pair = pair_at(item / cells_per_column);
            const int order = pair.first + pair.second;
            float* out = grid_.brick_floats(brick_) + item % cells_per_column;
            split_series<AcrossTiles, Doubles>({scratch_ + item, layout_.row_pitch, layout_.side - order}, grid_.top_degree - order,
                [&](int column, int a, const Doubles& value) {
                    store_lanes(out + term_index(a, pair.first, pair.second) * brick_cells + column * cells_per_column, value);
                });
        });
    }

    const Job& job_;
    const CellGrid& grid_;
    BrickLayout layout_;
    int brick_;
    BrickPlace place_;
    double* scratch_;
    double scale_ = 1;  // Brings the brick's coefficients into the range of float.
    float error_ = 0;
};

}  // namespace zeroset::ZS_TARGET
