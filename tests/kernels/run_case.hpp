#pragma once

#include "kernels/frustum/cells/split.hpp"
#include "kernels/frustum/tiles/frustum_form.hpp"
#include "kernels/math/ball.hpp"
#include "kernels/math/crossing.hpp"
#include "kernels/math/hull.hpp"
#include "kernels/math/products.hpp"
#include "tests/kernels/cases.hpp"

// A team's work on one case, compiled for the CPU and for the GPU.
namespace zeroset::ZS_TARGET {

ZS_INLINE void run_case(test::TransposedProduct& c, double* scratch) {
    double* between = scratch + test::largest_table;
    const int pitch = conflict_free_pitch(c.n);
    const MatrixView weights{c.weights, c.weights_pitch};
    const double* in = nearby_copy<BlockTeam>(scratch, c.in, round_up(c.n * c.in_pitch, 2));
    await_copies<BlockTeam>();
    multiply_transposed({in, c.in_pitch}, weights, c.n, [&](int column, int row, double entry) {
        c.once[column * c.out_pitch + row] = between[column * pitch + row] = entry;
    });
    BlockTeam::sync();
    multiply_transposed({between, pitch}, weights, c.n,
                        [&](int column, int row, double entry) { c.twice[column * c.out_pitch + row] = entry; });
}

ZS_INLINE void run_case(test::Restriction& c, double* scratch) {
    constexpr int columns = test::Restriction::columns;
    const Basis basis = make_basis(scratch, round_up(larger(c.length, brick_side), 2), c.length, c.centre, c.half);
    share<BlockTeam>(columns, [&](int column) {
        c.rest[column] =
            basis.restrict_series<max_brick_degree>({&c.series[0][column], columns, c.length}, c.degree, c.widest,
                                                    [&](int a, double value) { c.restricted[a][column] = value; });
    });
}

template <class Real, int Cells>
ZS_INLINE void split_column(const test::Split& c, int column, test::Split::Result<Cells>& result) {
    Real losses[Cells]{};
    split_line<Real, max_brick_degree>(
        c.degrees, losses, [&](int i) { return static_cast<Real>(c.series[i][column]); },
        [&](int a, const Real* values) {
            for (int cell = 0; cell < Cells; ++cell) result.kept[cell][a][column] = values[cell];
        });
    for (int cell = 0; cell < Cells; ++cell) result.losses[cell][column] = losses[cell];
}

ZS_INLINE void run_case(test::Split& c, double* /*scratch*/) {
    share<BlockTeam>(test::Split::columns, [&](int column) {
        split_column<double>(c, column, c.tiles);
        split_column<float>(c, column, c.tiles_in_float);
        split_column<double>(c, column, c.slabs);
    });
}

ZS_INLINE void run_case(test::Hull& c, double* scratch) {
    share<BlockTeam>(hull_size, [&](int i) { scratch[i] = c.terms[i]; });
    const bool one_sign = keeps_sign<BlockTeam>(scratch, c.slack);
    if (BlockTeam::rank() != 0) return;
    c.keeps_sign = one_sign;
    Range<float> range{INFINITY, -INFINITY};
    for (int plane = 0; plane < hull_side; ++plane) {
        widen_to_plane<3 * (hull_side - 1)>(range, plane, [&](int a, int b, int k) {
            return static_cast<float>(c.terms[(a * hull_side + b) * hull_side + k]);
        });
    }
    c.low = range.low;
    c.high = range.high;
}

template <int Degree = high_top_degree>
ZS_INLINE void run_case(test::FrustumProduct& c, double* scratch) {
    if constexpr (Degree > 1) {
        if (c.degree < Degree) return run_case<Degree - 1>(c, scratch);
    }
    share<BlockTeam, float_lanes>(c.columns, [&](int column) {
        const ColumnForm<Floats, Degree> form(c.tensor, load_lanes<Floats>(c.u + column));
        const ColumnForm<Floats, Degree, 1> across(c.tensor, load_lanes<Floats>(c.u + column));
        if constexpr (Degree >= least_cast_degree) {
            Floats middle;
            Floats reach;
            form.bound_rows(Floats(0.F), middle, reach);
            store_lanes(c.middle + column, middle);
            store_lanes(c.reach + column, reach);
        }
        for (int row = 0; row < c.rows; ++row) {
            test::FrustumProduct::Result& result = c.results[row];
            const Piece<Floats, Degree> piece = form.along_ray(Floats(c.v[row]), Floats(0.F));
            for (int k = 0; k <= Degree; ++k) store_lanes(&result.along_ray[k][column], piece.c[k]);
            store_lanes(result.by_u + column, across.value_at(Floats(c.v[row]), Floats(c.s)));
            store_lanes(result.by_v + column, form.slope_down(Floats(c.v[row]), Floats(c.s)));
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
    const Crossing<Floats> crossing = first_crossing(piece, from, to, Floats(c.precision), from < to, 16);
    c.crossing = {lane(crossing.at, 0), lane(crossing.uncertainty, 0), lane(crossing.sign, 0), any(crossing.stopped),
                  any(crossing.proved)};
}

}  // namespace zeroset::ZS_TARGET
