#pragma once

#include "kernels/frustum/cells/finish_cells.hpp"
#include "kernels/frustum/cells/split.hpp"
#include "kernels/math/products.hpp"

// Step 4. One team restricts a brick to its cells: in depth, then down the columns, then along the rows. Each product
// writes its result transposed, so that the next reads without bank conflicts; only the first has to gather.
// In:  a live brick's series.
// Out: its 32 cells' series, with the magnitudes of all terms that were cut off, for finish_cells.hpp.
namespace zeroset::ZS_TARGET {

template <class Kind>
class BrickBuilder {
    static constexpr int top = Kind::top;
    using Row = typename Kind::Row;
    using Layout = BrickLayout<top, Row>;

public:
    static constexpr int scratch_size = Layout::end;
    ZS_INLINE BrickBuilder(const Viewport& port, const CellGrid& grid, const CellTables& cells, Counters* counters,
                           int brick, double* scratch)
        : port_(port),
          grid_(grid),
          cells_(cells),
          counters_(counters),
          brick_(brick),
          place_(brick_place(grid, brick)),
          scratch_(scratch) {}

    ZS_INLINE void build() const {
        const double* series =
            nearby_copy<BlockTeam>(scratch_ + Layout::brick, cells_.brick_series(brick_), brick_pitch);
        // The last warp gets no lines of the first product.
        if (BlockTeam::warp() == brick_warps - 1)
            share<WarpTeam>(brick_cells, [&](int cell) { describe_cell(port_, grid_, place_, cell, facts()); });
        await_copies<BlockTeam>();
        const auto error = static_cast<float>(series[brick_error_at]);
        split_in_depth(series);
        BlockTeam::sync();
        split_into_rows();
        BlockTeam::sync();
        split_into_cells();
        BlockTeam::sync();
        share<WarpTeam, float_lanes>(brick_cells, [&](int first) ZS_INLINE_LAMBDA {
            CellFinisher<top>(grid_, cells_, counters_, first, facts(),
                              *reinterpret_cast<CellSums*>(scratch_ + Layout::sums), floats(Layout::cells))
                .finish(brick_, place_, error);
        });
    }

private:
    using Narrow = std::conditional_t<float_lanes == 1, float, Doubles>;  // At most eight lanes.
    struct alignas(16) FourRows {
        Row values[brick_tiles];
    };
    static constexpr int degree = Layout::degree;
    static constexpr int pairs = pair_count(degree);

    ZS_INLINE float* floats(int table) const { return reinterpret_cast<float*>(scratch_ + table); }
    ZS_INLINE Row* rows() const { return reinterpret_cast<Row*>(scratch_ + Layout::rows); }
    ZS_INLINE CellFacts& facts() const { return *reinterpret_cast<CellFacts*>(scratch_ + Layout::facts); }
    static ZS_INLINE int degree_of_line(int pair) { return degree - order_at(pair); }

    ZS_INLINE void split_in_depth(const double* series) const {
        const double scale = series[brick_scale_at];
        share<BlockTeam>(pairs, [&](int pair) {
            const Pair powers = pair_at(pair);
            const int given = degree_of_line(pair);
            double* out =
                scratch_ + Layout::slabs + (lines_before(powers.second) + pair_index(powers.first, 0)) * brick_slabs;
            const double* in = series + lines_before(powers.first) + pair_index(powers.second, 0);
            double no_losses[brick_slabs]{};
            split_line<double, degree>(
                {given, given, degree_of_line(first_in_warp(pair))}, no_losses,
                [&](int c) { return in[pairs_onward(c, powers.second) + c]; },
                [&](int c, const double* slabs) {
                    *reinterpret_cast<DoublePair*>(out + (pairs_onward(c, powers.first) + c) * brick_slabs) = {
                        slabs[0] * scale, slabs[1] * scale};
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
            Row* out = rows() +
                       (Layout::row_lines_before(powers.first) + pair_index(0, powers.second)) * cells_per_column +
                       line % brick_slabs * brick_tiles;
            split_line<double, degree>(
                {given, smaller(given, top - powers.second), degree_of_line(first_in_warp(line) / brick_slabs)},
                losses[line % own_slabs],
                [&](int b) { return scratch_[Layout::slabs + lines_before(b) * brick_slabs + line]; },
                [&](int b, const double* values) {
                    if (b > top) return;
                    *reinterpret_cast<FourRows*>(out + pairs_onward(b, powers.second) * cells_per_column) = {
                        {Row(values[0]), Row(values[1]), Row(values[2]), Row(values[3])}};
                });
        });
        ZS_UNROLL
        for (int i = 0; i < own_slabs * brick_tiles; ++i) {
            const float sum = WarpTeam::sum<brick_slabs>(static_cast<float>(losses[i / brick_tiles][i % brick_tiles]));
            if (WarpTeam::rank() < brick_slabs)
                facts().row_losses[BlockTeam::warp()][WarpTeam::rank() * brick_tiles + i] = sum;
        }
    }

    // The largest product. The lines of one order b + c go together, so that their degrees are constants.
    ZS_INLINE void split_into_cells() const {
        constexpr int own_packs = float_lanes == 1 ? 1 : cells_per_column / double_lanes;
        Narrow losses[own_packs][brick_tiles];
        ZS_UNROLL
        for (int i = 0; i < own_packs * brick_tiles; ++i) losses[i / brick_tiles][i % brick_tiles] = Narrow(0.F);
        share_among_warps<top>([&](auto constant) ZS_INLINE_LAMBDA {
            constexpr int order = decltype(constant)::value;
            share<WarpTeam, double_lanes>((order + 1) * cells_per_column, [&](int line) {
                split_along_row<order>(line, losses[line / double_lanes % own_packs]);
            });
        });
        ZS_UNROLL
        for (int i = 0; i < own_packs * brick_tiles; ++i) {
            const Narrow sum = WarpTeam::sum<cells_per_column>(losses[i / brick_tiles][i % brick_tiles]);
            const int cell = i % brick_tiles * cells_per_column + i / brick_tiles * double_lanes + WarpTeam::rank();
            if (WarpTeam::rank() < cells_per_column) store_lanes(facts().cell_losses[BlockTeam::warp()] + cell, sum);
        }
    }

    // The range of f has shrunk along two axes by now. So float is enough, but for the largest lines of a steep f.
    template <int Order>
    ZS_INLINE void split_along_row(int line, Narrow (&losses)[brick_tiles]) const {
        using Cells = CellSeries<top>;
        using Real = std::conditional_t<(Order < 2 || float_lanes > 1), Row, float>;
        using Lanes = std::conditional_t<std::is_same_v<Real, double>, Doubles, float>;
        const Row* in = rows() + pair_index(Order, 0) * cells_per_column + line;
        float* out = floats(Layout::cells) + Cells::index(line / cells_per_column, line % cells_per_column);
        Lanes lost[brick_tiles];
        ZS_UNROLL
        for (int column = 0; column < brick_tiles; ++column) lost[column] = losses[column];
        split_line<Real, degree - Order, true>(
            {degree - Order, top - Order, degree}, lost,
            [&](int a) { return load_lanes<Lanes>(in + Layout::row_lines_before(a) * cells_per_column); },
            [&](int a, const Lanes* columns) ZS_INLINE_LAMBDA {
                ZS_UNROLL
                for (int column = 0; column < brick_tiles; ++column)
                    store_lanes(out + Cells::index(term_index(a, Order, 0), column * cells_per_column),
                                columns[column]);
            });
        ZS_UNROLL
        for (int column = 0; column < brick_tiles; ++column) losses[column] = static_cast<Narrow>(lost[column]);
    }

    const Viewport& port_;
    const CellGrid& grid_;
    const CellTables& cells_;
    Counters* counters_;
    int brick_;
    V3<int> place_;
    double* scratch_;
};

}  // namespace zeroset::ZS_TARGET
