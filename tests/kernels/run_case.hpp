#pragma once

#include "kernels/cells/finish_cell.hpp"
#include "kernels/tiles/frustum_form.hpp"
#include "kernels/cells/products.hpp"
#include "kernels/numbers/ball.hpp"
#include "tests/kernels/cases.hpp"

// A team's work on one case, compiled for the CPU and for the GPU.
namespace zeroset::ZS_TARGET {

ZS_INLINE void run_case(test::TransposedProduct& c, double* scratch) {
    double* between = scratch + test::largest_table;
    const int pitch = conflict_free_pitch(c.n);
    const MatrixView weights{c.weights, c.weights_pitch};
    copy_in(scratch, c.in, c.n * c.in_pitch);
    BlockTeam::sync();
    multiply_transposed({scratch, c.in_pitch}, weights, c.n, c.once, c.out_pitch);
    multiply_transposed({scratch, c.in_pitch}, weights, c.n, between, pitch);
    BlockTeam::sync();
    multiply_transposed({between, pitch}, weights, c.n, c.twice, c.out_pitch);
}

ZS_INLINE void run_case(test::Restriction& c, double* scratch) {
    constexpr int columns = test::Restriction::columns;
    const Basis basis{scratch, larger(c.length, brick_side), c.length};
    make_basis(basis, c.centre, c.half);
    share<BlockTeam>(columns, [&](int column) {
        c.rest[column] = basis.restrict_series({&c.series[0][column], columns, c.length}, c.degree,
                                               [&](int a, double value) { c.restricted[a][column] = value; });
    });
}

ZS_INLINE void run_case(test::Split& c, double* /*scratch*/) {
    using test::Split;
    share<BlockTeam, double_lanes>(Split::columns, [&](int column) {
        const Series series{&c.series[0][column], Split::columns, c.length};
        split_series<Doubles>(c.matrices.tiles, series, c.degree, [&](int cell, int a, const Doubles& value) {
            store_lanes(&c.tiles[cell][a][column], value);
        });
        split_series<Doubles>(c.matrices.slabs, series, c.degree, [&](int cell, int a, const Doubles& value) {
            store_lanes(&c.slabs[cell][a][column], value);
        });
    });
}

ZS_INLINE void run_case(test::TableTransposition& c, double* scratch) {
    static_assert(CellTable::size(high_top_degree) <= 2 * test::case_scratch_doubles);
    const CellTable table{reinterpret_cast<float*>(scratch), texels_for(c.top_degree)};
    share_table<BlockTeam>(4 * table.texels, brick_cells,
                           [&](int row, int cell) { table.row(row)[cell] = c.rows[row][cell]; });
    BlockTeam::sync();
    share_table<BlockTeam>(brick_cells, table.texels,
                           [&](int cell, int i) { c.texels[cell][i] = table.texel(cell, i); });
}

template <int Degree = high_top_degree>
ZS_INLINE void run_case(test::FrustumProduct& c, double* scratch) {
    if constexpr (Degree > 1) {
        if (c.degree < Degree) return run_case<Degree - 1>(c, scratch);
    }
    share<BlockTeam, float_lanes>(c.columns, [&](int column) {
        const ColumnForm<Floats, Degree> form(c.tensor, load_lanes<Floats>(c.u + column));
        for (int row = 0; row < c.rows; ++row) {
            test::FrustumProduct::Result& result = c.results[row];
            const Piece<Floats, Degree> piece = form.along_ray(Floats(c.v[row]), Floats(0.F));
            for (int k = 0; k <= Degree; ++k) store_lanes(&result.along_ray[k][column], piece.c[k]);
            Floats by_u;
            Floats by_v;
            form.slopes_across(Floats(c.v[row]), Floats(c.s), by_u, by_v);
            store_lanes(result.by_u + column, by_u);
            store_lanes(result.by_v + column, by_v);
        }
    });
}

template <class Real>
ZS_INLINE void run_case(test::SumAndProduct<Real>& c, double* /*scratch*/) {
    c.sum = c.a + c.b;
    c.product = c.a * c.b;
}

ZS_INLINE void run_case(test::RootSearch& c, double* /*scratch*/) {
    Piece<Floats, test::RootSearch::degree> piece;
    for (int k = 0; k <= test::RootSearch::degree; ++k) piece.c[k] = Floats(c.c[k]);
    piece.error = Floats(c.error);
    const Floats from(c.from);
    const Floats to(c.to);
    const Root<Floats> root = first_root(piece, from, to, Floats(c.precision), from < to, 16);
    c.clear_to = lane(root.clear_to, 0);
    c.width = lane(root.width, 0);
    c.sign = lane(root.sign, 0);
    c.excluded = any(piece.excludes_root());
    c.stopped = any(root.stopped);
    c.bracketed = any(root.bracketed);
}

}  // namespace zeroset::ZS_TARGET
