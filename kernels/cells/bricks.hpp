#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/frustum_box.hpp"

// The third step: one team takes a brick out of its strip and, unless f keeps one sign there, restricts it to its
// cells one mode at a time. Each mode writes its result transposed, with a pitch that avoids bank conflicts.
namespace zeroset::ZS_TARGET {

inline constexpr int cells_per_column = brick_tiles * brick_slabs;

inline constexpr int matrix_doubles = sizeof(BrickTables::Matrices) / sizeof(double);

// A brick's tables in its team's scratch memory, counted in doubles. Later ones overwrite those that are done with.
struct BrickLayout {
    int side;  // The brick's degree + 1.
    int top;

    // The brick: [c][(a, b)]. Behind it, a copy of the strip and the basis.
    ZS_SHARED int brick_pitch() const { return conflict_free_pitch(pair_count(side - 1)); }
    ZS_SHARED int copies_start() const { return side * brick_pitch(); }
    // Its slabs: [b][c][a][slab].
    ZS_SHARED int slab_pitch() const { return conflict_free_pitch((top + 1) * side * brick_slabs); }
    ZS_SHARED int slabs_start() const { return side * row_pitch(); }
    // Its rows of cells: [a][(b, c)][row][slab].
    ZS_SHARED int row_pitch() const { return round_up(pair_count(top) * cells_per_column, 16) + brick_slabs; }
};

ZS_SHARED int brick_scratch_size(const CellGrid& grid) {
    const BrickLayout layout{grid.brick_degree + 1, grid.top_degree};
    const int taking = layout.copies_start() + grid.nodes * (grid.strip_pitch() + 2 * grid.basis_size());
    const int splitting = layout.slabs_start() + layout.side * layout.slab_pitch();
    return matrix_doubles + (taking > splitting ? taking : splitting);
}

class BrickBuilder {
public:
    ZS_INLINE BrickBuilder(const Job& job, int brick, double* scratch)
        : job_(job),
          grid_(job.grid),
          layout_{job.grid.brick_degree + 1, job.grid.top_degree},
          brick_(brick),
          place_(job.grid, brick),
          matrices_(*reinterpret_cast<BrickTables::Matrices*>(scratch)),
          scratch_(scratch + matrix_doubles) {}

    ZS_INLINE void build() {
        const bool live = reinterpret_cast<const std::uint64_t*>(grid_.maybe_live)[brick_] != 0 && take_from_strip();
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
        double* strip = scratch_ + layout_.copies_start();
        const int strip_size = n * grid_.strip_pitch();
        const Basis stored = brick_basis(grid_, 0, place_.column - region_column * grid_.region_bricks[0]);
        const Basis basis{strip + strip_size, stored.size, n};
        copy_in(reinterpret_cast<double*>(&matrices_), reinterpret_cast<const double*>(&job_.brick_tables->matrices),
                matrix_doubles);
        copy_in(strip, grid_.strip(place_.layer, place_.row, region_column), strip_size);
        copy_in(basis.matrix, stored.matrix, 2 * n * stored.size);
        BlockTeam::sync();

        Sums sums{};  // Of the coefficients' magnitudes; of the errors so far; of those of the cells' truncation.
        share<BlockTeam>(
            n,
            [&](int i) {
                ZS_BATCH_LOADS
                for (int c = 0; c < n; ++c) sums.of[1] += strip[i * grid_.strip_pitch() + pairs + c];
            },
            Order::from_last_thread);
        share<BlockTeam>(pairs, [&](int pair) {
            const auto [b, c] = pair_at(pair);
            const double* loss = &job_.brick_tables->cell_loss[layout_.top == high_top_degree ? 1 : 0][0][pair];
            double* out = scratch_ + c * layout_.brick_pitch();
            const int row = b;
            sums.of[1] += basis.restrict_series({strip + pair, grid_.strip_pitch(), n - b}, grid_.brick_degree - b - c,
                                                [&](int a, double value) {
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
            double* out = scratch_ + layout_.slabs_start() + b * layout_.slab_pitch() + a * brick_slabs;
            split_series<double>(
                matrices_.slabs, {scratch_ + pair, layout_.brick_pitch(), length}, smaller(layout_.top, length - 1),
                [&](int slab, int c, double value) { out[c * layout_.side * brick_slabs + slab] = value * scale_; });
        });
    }

    // Here and below, a warp's lines all have one degree.
    ZS_INLINE void split_into_rows() const {
        share<BlockTeam>((layout_.top + 1) * 32, [&](int item) {
            const int c = item / 32;
            const int a_and_slab = item % 32;
            const int a = a_and_slab / brick_slabs;
            if (a + c >= layout_.side) return;
            double* out =
                scratch_ + a * layout_.row_pitch() + a_and_slab % brick_slabs + pair_index(0, c) * cells_per_column;
            const Series series{scratch_ + layout_.slabs_start() + c * layout_.side * brick_slabs + a_and_slab,
                                layout_.slab_pitch(), layout_.side - a - c};
            split_series<double>(matrices_.tiles, series, layout_.top - c, [&](int row, int b, double value) {
                out[(pair_count(b - 1) + b * c) * cells_per_column + row * brick_slabs] = value;  // pair_index(b, c)
            });
        });
    }

    // Leaves a row of floats for each term in the brick's part of the texture, for finish_brick().
    ZS_INLINE void split_into_cells() const {
        constexpr int short_orders = 32 / cells_per_column;  // Their pairs (b, c) fill one warp, the others' two.
        share<BlockTeam, double_lanes>((2 * (layout_.top + 1) - short_orders) * 32, [&](int item) {
            const bool is_short = item < short_orders * 32;
            const int order = is_short ? item / 32 : (item / 32 + short_orders) / 2;
            const int line = item % (is_short ? 32 : 64);
            const int c = line / cells_per_column;
            if (c > order) return;
            float* out = grid_.brick_floats(brick_) + series_index(layout_.top, 0, order - c, c) * brick_cells +
                         line % cells_per_column;
            const Series series{scratch_ + pair_index(order, 0) * cells_per_column + line, layout_.row_pitch(),
                                layout_.side - order};
            split_series<Doubles>(matrices_.tiles, series, layout_.top - order,
                                  [&](int column, int a, const Doubles& value) {
                                      store_lanes(out + a * brick_cells + column * cells_per_column, value);
                                  });
        });
    }

    const Job& job_;
    const CellGrid& grid_;
    BrickLayout layout_;
    int brick_;
    BrickPlace place_;
    BrickTables::Matrices& matrices_;
    double* scratch_;
    double scale_ = 1;  // Brings the brick's coefficients into the range of float.
    float error_ = 0;
};

}  // namespace zeroset::ZS_TARGET
