#pragma once

#include "kernels/field/clip.hpp"
#include "kernels/math/first_root.hpp"
#include "kernels/world/locate.hpp"

// In:  a ray of world space in each lane, with a direction of length 1.
// Out: each time that it crosses one part's zero set, in order.
// The ray goes from leaf to leaf. In each it is a cubic in one variable, whose extremes show every change of sign.
// Within a cell's side of the ray's origin, only a change by more than the cell's error counts. So a ray that starts on
// the true surface never meets the cells' version of it. Further on, two sheets may be too close for a cell to show the
// sign between them; a dip to within its error of 0 then counts as both.
namespace zeroset::ZS_TARGET {

// A leaf's cubic on the line start + s run of the box's own coordinates, by Horner's rule on polynomials in s.
ZS_INLINE Piece<Floats, 3> cubic_along(const LaneTable<cubic_terms>& terms, const V3<Floats>& start,
                                       const V3<Floats>& run) {
    // sum = sum (at + s by) + next, where `next` has this degree.
    const auto step = [](Floats* sum, const Floats& at, const Floats& by, const Floats* next, int next_degree,
                         int degree) ZS_INLINE_LAMBDA {
        ZS_UNROLL
        for (int k = 3; k >= 0; --k) {
            if (k > degree) continue;
            Floats value = k <= next_degree ? next[k] : Floats(0.F);
            if (k < degree) value = k <= next_degree ? sum[k] * at + value : sum[k] * at;
            if (k > 0) value = k < degree || k <= next_degree ? sum[k - 1] * by + value : sum[k - 1] * by;
            sum[k] = value;
        }
    };
    Piece<Floats, 3> in_x;
    ZS_UNROLL
    for (int a = 3; a >= 0; --a) {
        Floats in_y[4];
        ZS_UNROLL
        for (int b = 3 - a; b >= 0; --b) {
            Floats in_z[4];
            ZS_UNROLL
            for (int c = 3 - a - b; c >= 0; --c) {
                const Floats term = terms[term_index(a, b, c)];
                step(in_z, start.z, run.z, &term, 0, 3 - a - b - c);
            }
            step(in_y, start.y, run.y, in_z, 3 - a - b, 3 - a - b);
        }
        step(in_x.c, start.x, run.x, in_y, 3 - a, 3 - a);
    }
    return in_x;
}

ZS_INLINE Floats value_at(const Piece<Floats, 3>& piece, const Floats& s) {
    return ((piece.c[3] * s + piece.c[2]) * s + piece.c[1]) * s + piece.c[0];
}

// A point in the coordinates of its box.
ZS_INLINE V3<Floats> in_box(const V3<Floats>& point, const Floats& per_side) {
    const auto along = [&](const Floats& place) ZS_INLINE_LAMBDA {
        const Floats boxes = place * per_side;
        return (boxes - floor(boxes)) * 2.F - 1.F;
    };
    return {along(point.x), along(point.y), along(point.z)};
}

// Whether a part is positive at a point, or to first order within `reach` half sides of its cell from there.
ZS_INLINE MaskOf<Floats> is_positive_near(const WorldCells& cells, int part, const V3<Floats>& point, float reach) {
    const Entry leaf = locate(cells, part, point);
    const LaneTable<cubic_terms> terms = gather_records<cubic_terms>(cells.cubics, leaf.index());
    const Floats zero(0.F);
    const Floats value = cubic_along(terms, in_box(point, leaf.per_side()), {zero, zero, zero}).c[0];
    return value + (abs(terms[1]) + abs(terms[2]) + abs(terms[3])) * reach >= zero;
}

// A multiple of a part's gradient, which is 0 far from its zeros.
ZS_INLINE V3<Floats> slope_near(const WorldCells& cells, int part, const V3<Floats>& point) {
    const Entry leaf = locate(cells, part, point);
    const LaneTable<cubic_terms> terms = gather_records<cubic_terms>(cells.cubics, leaf.index());
    const V3<Floats> p = in_box(point, leaf.per_side());
    const Floats powers[3][3]{
        {Floats(1.F), p.x, p.x * p.x}, {Floats(1.F), p.y, p.y * p.y}, {Floats(1.F), p.z, p.z * p.z}};
    V3<Floats> slope{Floats(0.F), Floats(0.F), Floats(0.F)};
    ZS_UNROLL
    for (int a = 0; a < 3; ++a) {
        ZS_UNROLL
        for (int b = 0; a + b < 3; ++b) {
            ZS_UNROLL
            for (int c = 0; a + b + c < 3; ++c) {
                slope = slope + V3<Floats>{terms[term_index(a + 1, b, c)] * (a + 1.F),
                                           terms[term_index(a, b + 1, c)] * (b + 1.F),
                                           terms[term_index(a, b, c + 1)] * (c + 1.F)} *
                                    (powers[0][a] * powers[1][b] * powers[2][c]);
            }
        }
    }
    return slope;
}

// Whether f's slope may vanish in a leaf, as it does between two close sheets.
ZS_INLINE MaskOf<Floats> may_be_thin(const LaneTable<cubic_terms>& terms) {
    Floats linear(0.F);
    Floats quadratic(0.F);
    ZS_UNROLL
    for (int i = 1; i < term_count(2); ++i) (i < term_count(1) ? linear : quadratic) += abs(terms[i]);
    return linear < quadratic * 2.5F;
}

// Where some lanes cross, between two places of one leaf.
struct WorldCrossing {
    const Piece<Floats, 3>& piece;
    Floats low, high;      // Of the piece.
    Floats sign;           // Before it.
    Floats start, length;  // Of the piece, on the ray.

    // The ray's parameter there. Few callers need it.
    ZS_INLINE Floats place() const {
        Floats from = low;
        Floats step = (high - low) * 0.5F;
        ZS_NO_UNROLL
        for (int i = 0; i < 12; ++i, step *= Floats(0.5F))
            from = select(value_at(piece, from + step) * sign > Floats(0.F), from + step, from);
        return (from + step) * length + start;
    }
};

// `sign` is the part's at `from`, or 0 if that is not known. cross(lanes, crossing) returns the lanes that end there.
template <class Cross>
ZS_INLINE void walk(const WorldCells& cells, int part, const Ray<Floats>& ray, Floats from, const Floats& to,
                    Floats sign, MaskOf<Floats> active, Cross cross) {
    constexpr int max_steps = 2048;
    constexpr float lowest_dip = 0.3F;  // Of the bound on the error, which few cells come near.
    const Floats zero(0.F);
    const Floats one(1.F);
    const V3<Floats>& direction = ray.direction;
    const auto rate = [&](const Floats& along) { return one / larger(abs(along), Floats(1e-12F)); };
    const V3<Floats> rates{rate(direction.x), rate(direction.y), rate(direction.z)};
    const V3<Floats> backwards = rates * rates * direction * Floats(-1.F);
    const Floats extent = larger(larger(abs(ray.origin.x), abs(ray.origin.y)), abs(ray.origin.z));
    active = active & (from < to);
    ZS_NO_UNROLL
    for (int steps = 0; steps < max_steps && any(active); ++steps) {
        const V3<Floats> point = ray.at(from);
        const Entry leaf = locate(cells, part, point);
        const Floats per_side = leaf.per_side();
        const V3<Floats> start = in_box(point, per_side);
        // It leaves the box by more than its next point can be rounded back.
        const Floats reach = (extent + from) * per_side * 0x1p-20F + (1 + 0x1p-10F);
        const Floats halves =
            smaller(smaller(start.x * backwards.x + reach * rates.x, start.y * backwards.y + reach * rates.y),
                    start.z * backwards.z + reach * rates.z);
        const Floats length = smaller(halves * leaf.side() * 0.5F, to - from);

        // An empty leaf matters only if its sign is news.
        const MaskOf<Floats> matters = active & (from_whole(leaf.index()) * 2.F - 1.F != sign);
        if (any(matters)) {
            const auto terms = [&] { return gather_records<cubic_terms>(cells.cubics, leaf.index()); };
            const Piece<Floats, 3> piece = cubic_along(terms(), start, direction * (length * per_side * 2.F));
            const Floats margin = select(from < leaf.side(), one, zero);
            sign = select((sign == zero) & (abs(piece.c[0]) > margin), sign_of(piece.c[0]), sign);

            // Where there are no extremes, any two places do.
            const Floats* c = piece.c;
            const Floats sum = -c[2] - sign_of(c[2]) * sqrt(larger(c[2] * c[2] - c[1] * c[3] * 3.F, zero));
            const auto within = [&](const Floats& s) { return select((s > zero) & (s < one), s, one); };
            const Floats extremes[]{within(sum / (c[3] * 3.F)), within(c[1] / sum)};
            const Floats places[]{zero, smaller(extremes[0], extremes[1]), larger(extremes[0], extremes[1]), one};
            Floats dip(INFINITY);  // The place of one.
            ZS_UNROLL
            for (int i = 1; i < 4; ++i) {
                const Floats value = value_at(piece, places[i]);
                if (i < 3)
                    dip = select((value * sign > zero) & (value * sign < Floats(lowest_dip)), smaller(dip, places[i]),
                                 dip);
                const MaskOf<Floats> crosses = active & (value * sign < -margin);
                if (any(crosses))
                    active =
                        active & !cross(crosses, WorldCrossing{piece, places[i - 1], places[i], sign, from, length});
                sign = select(abs(value) > margin, sign_of(value), sign);
            }
            if (MaskOf<Floats> dips = active & (dip < one) & (margin == zero); any(dips)) {
                // One that is shallower than the error is a ray along a bare line.
                dips = dips & ((c[3] * dip * 3.F + c[2]) * sign > one) & may_be_thin(terms());
                ZS_NO_UNROLL
                for (int i = 0; i < 2 && any(dips); ++i)
                    active = active & !cross(dips, WorldCrossing{piece, dip, dip, sign, from, length});
            }
        }
        active = active & (length < to - from);
        from = select(active, from + length, from);
    }
}

}  // namespace zeroset::ZS_TARGET
