#pragma once

#include "kernels/cells/bases.hpp"
#include "kernels/cells/finish_cells.hpp"
#include "kernels/cells/noise.hpp"
#include "kernels/cells/split.hpp"

// The third step: one team takes a brick out of its strip and, unless f keeps one sign there, restricts it to its
// cells one mode at a time. Each mode writes its result transposed, so that the next reads without bank conflicts.
namespace zeroset::ZS_TARGET {

template <int Top>
class BrickBuilder {
public:
    ZS_INLINE BrickBuilder(const Job& job, int brick, double* scratch)
        : job_(job), grid_(job.grid), brick_(brick), place_(job.grid, brick), scratch_(scratch) {}

    ZS_INLINE void build() {
        if (keeps_sign(take_from_strip())) return;
        split_in_depth();
        BlockTeam::sync();
        split_into_rows();
        BlockTeam::sync();
        split_into_cells();
        BlockTeam::sync();
        share<WarpTeam, float_lanes>(brick_cells, [&](int first) ZS_INLINE_LAMBDA {
            CellFinisher<Top>(job_, first, facts(), *reinterpret_cast<CellSums*>(scratch_ + Layout::sums), floats(Layout::cells))
                .finish(brick_, place_, error_);
        });
    }

private:
    using Layout = BrickLayout<Top>;
    static constexpr int degree = Layout::degree;
    static constexpr int pairs = pair_count(degree);

    ZS_INLINE float* floats(int table) const { return reinterpret_cast<float*>(scratch_ + table); }
    ZS_INLINE CellFacts& facts() const { return *reinterpret_cast<CellFacts*>(scratch_ + Layout::facts); }
    static ZS_INLINE int degree_of_line(int pair) { return degree - order_at(pair); }

    // Returns how far f may be from the terms of the hull.
    ZS_INLINE double take_from_strip() {
        const int n = grid_.nodes;
        const int pitch = grid_.strip_pitch();
        const int region_column = small_quotient(place_.column, grid_.region_bricks[0]);
        const Basis stored = brick_basis(grid_, 0, place_.column - region_column * grid_.region_bricks[0]);
        double* copies = scratch_ + Layout::copies;
        const double* strip = nearby_copy<BlockTeam>(copies, grid_.strip(place_.layer, place_.row, region_column), grid_.strip_size());
        const Basis basis{nearby_copy<BlockTeam>(copies + grid_.strip_size(), stored.matrix, 2 * n * stored.size), stored.size, n};
        const bool is_last_warp = BlockTeam::warp() == brick_warps - 1;  // It gets no lines.
        double error = is_last_warp ? nearby_noise<WarpTeam>(grid_, place_) : 0;
        await_copies<BlockTeam>();

        if (is_last_warp) {
            share<WarpTeam>(n, [&](int i) {
                ZS_BATCH_LOADS
                for (int line = pairs; line < pairs + degree + 2; ++line) error += strip[line * pitch + i];
            });
        }
        double in_hull = 0;
        double beyond_hull = 0;
        double* kept = grid_.brick_series(brick_);
        share<BlockTeam>(pairs, [&](int pair) {
            const Pair powers = pair_at(pair);
            double* out = scratch_ + Layout::brick + lines_before(powers.second) + pair_index(0, powers.first);
            double sums[2]{};  // Up to the hull's side, and from there.
            error += basis.restrict_series<degree>({strip + pair * pitch, 1, n - powers.first}, degree_of_line(pair),
                                           degree_of_line(first_in_warp(pair)), [&](int a, double value) {
                                               out[pairs_onward(a, powers.first)] = value;
                                               kept[lines_before(a) + pair] = value;
                                               sums[a >= hull_side] += abs(value);
                                           });
            const bool meets_hull = is_in_hull(0, powers.first, powers.second);
            in_hull += meets_hull ? sums[0] : 0;
            beyond_hull += meets_hull ? sums[1] : sums[0] + sums[1];
        });
        const V3d totals = sum_over_team({error, in_hull, beyond_hull});
        const double size = totals.x + totals.y + totals.z;
        error = totals.x + size * 0x1p-46;
        scale_ = 1 / size;
        error_ = static_cast<float>(error * scale_);
        if (BlockTeam::rank() == 0) {
            kept[brick_error_at] = error;
            kept[brick_scale_at] = scale_;
        }
        return error + totals.z + size * (hull_roundings * 0x1p-53);
    }

    ZS_INLINE V3d sum_over_team(const V3d& mine) const {
        auto* of_warp = reinterpret_cast<V3d*>(scratch_ + Layout::totals);
        const V3d sum{WarpTeam::sum(mine.x), WarpTeam::sum(mine.y), WarpTeam::sum(mine.z)};
        if (WarpTeam::rank() == 0) of_warp[BlockTeam::warp()] = sum;
        BlockTeam::sync();
        V3d total = of_warp[0];
        ZS_UNROLL
        for (int warp = 1; warp < brick_warps; ++warp) total = total + of_warp[warp];
        return total;
    }

    ZS_INLINE bool keeps_sign(double slack) const {
        Range<double> range{INFINITY, -INFINITY};
        ZS_UNROLL
        for (int i = 0; i < hull_side / brick_warps; ++i) {
            if (BlockTeam::rank() >= hull_side) break;
            widen_to_plane<double, degree>(range, i + BlockTeam::rank(), [&](int a, int b, int c) ZS_INLINE_LAMBDA {
                return scratch_[Layout::brick + lines_before(c) + pair_index(a, b)];
            });
        }
        const bool may_be_low = BlockTeam::any(!(range.low > slack));
        return !(BlockTeam::any(!(range.high < -slack)) && may_be_low);
    }

    ZS_INLINE void split_in_depth() const {
        if (BlockTeam::warp() == brick_warps - 1)
            share<WarpTeam>(brick_cells, [&](int cell) { describe_cell(job_, place_, cell, facts()); });
        share<BlockTeam>(pairs, [&](int pair) {
            const Pair powers = pair_at(pair);
            const int given = degree_of_line(pair);
            double* out = scratch_ + Layout::slabs + (lines_before(powers.second) + pair_index(powers.first, 0)) * brick_slabs;
            double no_losses[brick_slabs]{};
            split_line<double, degree>(
                {given, given, degree_of_line(first_in_warp(pair))}, no_losses,
                [&](int c) { return scratch_[Layout::brick + lines_before(c) + pair]; },
                [&](int c, const double* slabs) {
                    *reinterpret_cast<DoublePair*>(out + (pairs_onward(c, powers.first) + c) * brick_slabs) = {slabs[0] * scale_, slabs[1] * scale_};
                });
        });
    }

    // A GPU thread stays with one slab here, and with one row and slab in the next product. The CPU takes them all.
    ZS_INLINE void split_into_rows() const {
        constexpr int own_slabs = float_lanes == 1 ? 1 : brick_slabs;
        double losses[own_slabs][brick_tiles]{};
        share<BlockTeam>(pairs * brick_slabs, [&](int line) {
            const Pair powers = pair_at(line / brick_slabs);
            const int given = degree_of_line(line / brick_slabs);
            float* out = floats(Layout::rows) + (Layout::row_lines_before(powers.first) + pair_index(0, powers.second)) * cells_per_column +
                         line % brick_slabs * brick_tiles;
            split_line<double, degree>(
                {given, smaller(given, Top - powers.second), degree_of_line(first_in_warp(line) / brick_slabs)}, losses[line % own_slabs],
                [&](int b) { return scratch_[Layout::slabs + lines_before(b) * brick_slabs + line]; },
                [&](int b, const double* rows) {
                    if (b > Top) return;
                    *reinterpret_cast<Texel*>(out + pairs_onward(b, powers.second) * cells_per_column) = {
                        static_cast<float>(rows[0]), static_cast<float>(rows[1]), static_cast<float>(rows[2]),
                        static_cast<float>(rows[3])};
                });
        });
        ZS_UNROLL
        for (int i = 0; i < own_slabs * brick_tiles; ++i) {
            const float sum = WarpTeam::sum<brick_slabs>(static_cast<float>(losses[i / brick_tiles][i % brick_tiles]));
            if (WarpTeam::rank() < brick_slabs) facts().row_losses[BlockTeam::warp()][WarpTeam::rank() * brick_tiles + i] = sum;
        }
    }

    // The largest product, and float is enough for it: the range of f has shrunk along two axes by now. The lines of
    // one order b + c go together, so that their degrees are constants.
    ZS_INLINE void split_into_cells() const {
        using Cells = CellSeries<Top>;
        constexpr int own_packs = float_lanes == 1 ? 1 : cells_per_column / double_lanes;
        NarrowFloats losses[own_packs][brick_tiles];
        ZS_UNROLL
        for (int i = 0; i < own_packs * brick_tiles; ++i) losses[i / brick_tiles][i % brick_tiles] = NarrowFloats(0.F);
        share_among_warps<Top>([&](auto constant) ZS_INLINE_LAMBDA {
            constexpr int order = decltype(constant)::value;
            share<WarpTeam, double_lanes>((order + 1) * cells_per_column, [&](int line) {
                const float* in = floats(Layout::rows) + pair_index(order, 0) * cells_per_column + line;
                float* out = floats(Layout::cells) + Cells::index(line / cells_per_column, line % cells_per_column);
                split_line<float, degree - order, true>(
                    {degree - order, Top - order, degree}, losses[line / double_lanes % own_packs],
                    [&](int a) { return load_lanes<NarrowFloats>(in + Layout::row_lines_before(a) * cells_per_column); },
                    [&](int a, const NarrowFloats* columns) ZS_INLINE_LAMBDA {
                        ZS_UNROLL
                        for (int column = 0; column < brick_tiles; ++column)
                            store_lanes(out + Cells::index(term_index(a, order, 0), column * cells_per_column), columns[column]);
                    });
            });
        });
        ZS_UNROLL
        for (int i = 0; i < own_packs * brick_tiles; ++i) {
            const NarrowFloats sum = WarpTeam::sum<cells_per_column>(losses[i / brick_tiles][i % brick_tiles]);
            const int cell = i % brick_tiles * cells_per_column + i / brick_tiles * double_lanes + WarpTeam::rank();
            if (WarpTeam::rank() < cells_per_column) store_lanes(facts().cell_losses[BlockTeam::warp()] + cell, sum);
        }
    }

    const Job& job_;
    const CellGrid& grid_;
    int brick_;
    BrickPlace place_;
    double* scratch_;
    double scale_ = 1;  // Brings the brick's coefficients into the range of float.
    float error_ = 0;
};

}  // namespace zeroset::ZS_TARGET
