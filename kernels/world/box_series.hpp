#pragma once

#include "kernels/math/chebyshev.hpp"
#include "kernels/math/hull.hpp"
#include "kernels/math/restriction.hpp"
#include "kernels/platform/gather.hpp"
#include "kernels/world/build.hpp"

// The Chebyshev series of f on one box in each lane, in float: how it is halved, and what it tells of its box.
namespace zeroset::ZS_TARGET {

// The restriction to the upper half of an interval.
struct HalvingMatrix {
    float entries[patch_nodes * patch_nodes]{};

    ZS_SHARED constexpr HalvingMatrix() {
        for (int i = 0; i < patch_nodes; ++i) {
            for (int a = 0; a <= i; ++a)
                entries[i * patch_nodes + a] = restriction_entry(entries, patch_nodes, i, a, 0.5F, 0.5F);
        }
    }
};

// Calls visit(a, b, c) for the terms up to Degree, with constants once it is unrolled.
template <int Degree, class Visit>
ZS_INLINE void for_each_term(Visit visit) {
    ZS_UNROLL
    for (int a = 0; a <= Degree; ++a) {
        ZS_UNROLL
        for (int b = 0; b <= Degree - a; ++b) {
            ZS_UNROLL
            for (int c = 0; c <= Degree - a - b; ++c) visit(a, b, c);
        }
    }
}

// The sums of the magnitudes of a series' terms.
struct SeriesSizes {
    Floats of_order[4]{Floats(0.F), Floats(0.F), Floats(0.F), Floats(0.F)};
    Floats beyond_cubic = Floats(0.F);
    Floats beyond_hull = Floats(0.F);

    ZS_INLINE Floats total() const { return of_order[0] + of_order[1] + of_order[2] + of_order[3] + beyond_cubic; }
};

struct BoxSeries {
    Floats terms[patch_terms];
    Floats error;

    ZS_INLINE BoxSeries(const Patch* patches, const Words& index) {
        constexpr int pitch = sizeof(Patch) / sizeof(float);
        const LaneTable<pitch> table = gather_records<pitch>(&patches->centre.x, index);
        ZS_UNROLL
        for (int i = 0; i < patch_terms; ++i) terms[i] = table[offsetof(Patch, terms) / sizeof(float) + i];
        error = table[offsetof(Patch, error) / sizeof(float)];
    }

    // To the eighth of the box on these sides, each -1 or 1.
    ZS_INLINE void halve(const V3<Floats>& sides) {
        halve_lines(sides.x, [](int along, int p, int q) { return term_index(along, p, q); });
        halve_lines(sides.y, [](int along, int p, int q) { return term_index(p, along, q); });
        halve_lines(sides.z, [](int along, int p, int q) { return term_index(p, q, along); });
    }

    ZS_INLINE SeriesSizes sizes() const {
        SeriesSizes sums;
        for_each_term<patch_degree>([&](int a, int b, int c) ZS_INLINE_LAMBDA {
            const Floats size = abs(terms[term_index(a, b, c)]);
            (a + b + c <= 3 ? sums.of_order[smaller(a + b + c, 3)] : sums.beyond_cubic) += size;
            if (!is_in_hull(a, b, c)) sums.beyond_hull += size;
        });
        return sums;
    }

    // Of the terms in the hull.
    ZS_INLINE Range<Floats> range() const {
        Range<Floats> found{Floats(INFINITY), Floats(-INFINITY)};
        ZS_NO_UNROLL
        for (int plane = 0; plane < hull_side; ++plane)
            widen_to_plane<patch_degree>(
                found, plane, [&](int a, int b, int c) ZS_INLINE_LAMBDA { return terms[term_index(a, b, c)]; });
        return found;
    }

    // The terms up to order 3 as powers, times `scale`.
    ZS_INLINE LaneTable<cubic_terms> cubic(const Floats& scale) const {
        Floats cube[4][4][4];
        for_each_term<3>([&](int a, int b, int c)
                             ZS_INLINE_LAMBDA { cube[a][b][c] = terms[term_index(a, b, c)] * scale; });
        const auto convert = [&](int stride, auto first) ZS_INLINE_LAMBDA {
            for_each_term<3>([&](int along, int p, int q) ZS_INLINE_LAMBDA {
                if (along == 0) chebyshev_to_powers(first(p, q), stride, 3 - p - q);
            });
        };
        convert(1, [&](int p, int q) { return &cube[p][q][0]; });
        convert(4, [&](int p, int q) { return &cube[p][0][q]; });
        convert(16, [&](int p, int q) { return &cube[0][p][q]; });
        LaneTable<cubic_terms> table;
        for_each_term<3>([&](int a, int b, int c)
                             ZS_INLINE_LAMBDA { store_lanes(table.rows[term_index(a, b, c)], cube[a][b][c]); });
        return table;
    }

private:
    // The lower half's matrix is the upper one's, negated where i - a is odd. It is triangular, so this works in place.
    template <class Index>
    ZS_INLINE void halve_lines(const Floats& side, Index index) {
        constexpr HalvingMatrix matrix;
        for_each_term<patch_degree>([&](int p, int q, int a) ZS_INLINE_LAMBDA {
            Floats sums[2]{Floats(0.F), Floats(0.F)};
            ZS_UNROLL
            for (int i = a; i <= patch_degree - p - q; ++i)
                sums[(i - a) % 2] += terms[index(i, p, q)] * matrix.entries[i * patch_nodes + a];
            terms[index(a, p, q)] = sums[1] * side + sums[0];
        });
    }
};

}  // namespace zeroset::ZS_TARGET
