#pragma once

#include "kernels/cells/grid.hpp"
#include "kernels/first_root.hpp"

// The last step for a cell, in float and in registers: drop it if f keeps one sign there; otherwise choose its
// working degree, turn its Chebyshev coefficients into those of powers, and bound all that was lost on the way.
namespace zeroset::ZS_TARGET {

// A term is dropped while the truncation stays below this part of the gradient across half a tile. Lower values
// make the tile kernel slower, higher ones send more pixels to the follow-up kernel.
inline constexpr float truncation_share = 4e-5F;

template <int Top>
struct CellTensor {
    Floats t[Top + 1][Top + 1][Top + 1];  // Only a + b + c <= Top is used.

    template <class Visit>
    ZS_INLINE void for_each_term(Visit visit) {
        ZS_UNROLL
        for (int a = 0; a <= Top; ++a) {
            ZS_UNROLL
            for (int b = 0; b <= Top - a; ++b) {
                ZS_UNROLL
                for (int c = 0; c <= Top - a - b; ++c) visit(t[a][b][c], a, b, c);
            }
        }
    }

    // Calls visit(first, stride, degree) for each line of coefficients, one axis after the other.
    template <class Visit>
    ZS_INLINE void for_each_fibre(Visit visit) {
        constexpr int side = Top + 1;
        Floats* first = &t[0][0][0];
        for_each_fibre_along(first, 1, side, side * side, visit);
        for_each_fibre_along(first, side, side * side, 1, visit);
        for_each_fibre_along(first, side * side, 1, side, visit);
    }

private:
    template <class Visit>
    static ZS_INLINE void for_each_fibre_along(Floats* first, int stride, int i_stride, int j_stride, Visit visit) {
        ZS_UNROLL
        for (int i = 0; i < Top; ++i) {
            ZS_UNROLL
            for (int j = 0; j < Top - i; ++j) visit(first + i * i_stride + j * j_stride, stride, Top - i - j);
        }
    }
};

// Expands about the corner where |f| is least: if it only grows from there, no coefficient has the other sign. This
// drops the cells where f explodes, as it does outside most surfaces of high degree. It spoils the tensor.
template <int Top>
ZS_INLINE MaskOf<Floats> grows_from_corner(CellTensor<Top>& tensor, const Floats& error) {
    const Floats zero(0.F);
    const auto sign_of = [&](const Floats& value) { return select(value < zero, Floats(-1.F), Floats(1.F)); };
    const Floats sign = sign_of(tensor.t[0][0][0]);
    const Floats flips[3]{sign_of(tensor.t[1][0][0]) * sign, sign_of(tensor.t[0][1][0]) * sign,
                          sign_of(tensor.t[0][0][1]) * sign};
    Floats rounding = zero;
    tensor.for_each_term([&](Floats& t, int a, int b, int c) {
        t *= sign * (a % 2 == 1 ? flips[0] : Floats(1.F)) * (b % 2 == 1 ? flips[1] : Floats(1.F)) *
             (c % 2 == 1 ? flips[2] : Floats(1.F));
        rounding += abs(t) * Floats(static_cast<float>(1 << 2 * (a + b + c)) * 0x1p-21F);
    });
    tensor.for_each_fibre([](Floats* c, int stride, int degree) {
        ZS_UNROLL
        for (int k = 0; k < degree; ++k) {
            ZS_UNROLL
            for (int j = degree - 1; j >= k; --j) c[j * stride] -= c[(j + 1) * stride];
        }
    });
    Floats least = larger(tensor.t[0][0][0], zero);
    tensor.for_each_term([&](Floats& t, int a, int b, int c) {
        least += smaller(t, zero) * Floats(static_cast<float>(1 << (a + b + c)));
    });
    return least > error + rounding;
}

// What is known of a pack of cells before they are finished.
struct CellFacts {
    Floats error;   // Of their Chebyshev coefficients.
    Floats aspect;  // Their width over their depth.
    Floats slant;   // See FrustumBox.
    Floats clipping;
};

// A brick's finished cells, with a column for each and a row for each float of their texels. The rows' order and
// pitch let a warp write a row, or gather a cell's texels, without bank conflicts.
struct CellTable {
    static constexpr int pitch = brick_cells + 1;
    float* floats;
    int texels;

    ZS_SHARED static constexpr int size(int top_degree) { return 4 * texels_for(top_degree) * pitch; }
    ZS_INLINE float* row(int index) const { return floats + (index % 4 * texels + index / 4) * pitch; }
    ZS_INLINE Texel texel(int cell, int index) const {
        const float* first = floats + index * pitch + cell;
        return {first[0], first[texels * pitch], first[2 * texels * pitch], first[3 * texels * pitch]};
    }
};

// `series` has a row of brick_cells floats for each Chebyshev term. A dropped cell gets the degree 0.
template <int Top>
ZS_INLINE void finish_cells(const float* series, const CellFacts& facts, const CellGrid& grid, const CellTable& table) {
    const Floats zero(0.F);
    float* degree_row = table.row(degree_float);

    CellTensor<Top> tensor;
    Floats of_order[Top + 1];
    ZS_UNROLL
    for (int n = 0; n <= Top; ++n) of_order[n] = zero;
    tensor.for_each_term([&](Floats& t, int a, int b, int c) {
        t = load_lanes<Floats>(series + series_index(Top, a, b, c) * brick_cells);
        of_order[a + b + c] += abs(t);
    });
    Floats variation = zero;
    ZS_UNROLL
    for (int n = 1; n <= Top; ++n) variation += of_order[n];
    MaskOf<Floats> live = (facts.clipping != zero) & !(of_order[0] > (variation + facts.error) * 1.00001F);
    store_lanes(degree_row, zero);
    if (!any(live)) return;

    const Floats scale = Floats(1.F) / (of_order[0] + variation + facts.error);
    const V3<Floats> slope = V3<Floats>{tensor.t[1][0][0], tensor.t[0][1][0], tensor.t[0][0][1] * facts.aspect} * scale;
    const Floats least_slope = larger(sqrt(dot(slope, slope)) - Floats(2.F) * of_order[2] * scale,
                                      variation * scale * smaller(facts.aspect, Floats(1.F)) * 0.05F);
    Floats degree(static_cast<float>(Top));
    Floats dropped = zero;
    ZS_UNROLL
    for (int n = Top; n > 1; --n) {
        const Floats more = dropped + of_order[n] * scale;
        const Floats allowed = n > grid.most_degree    ? Floats(INFINITY)
                               : n > grid.least_degree ? least_slope * truncation_share
                                                       : Floats(-1.F);
        const MaskOf<Floats> drop = (degree == Floats(static_cast<float>(n))) & (more <= allowed);
        degree = select(drop, Floats(static_cast<float>(n - 1)), degree);
        dropped = select(drop, more, dropped);
    }
    tensor.for_each_term([&](Floats& t, int a, int b, int c) {
        t = select(Floats(static_cast<float>(a + b + c)) <= degree, t * scale, zero);
    });
    tensor.for_each_fibre([](Floats* c, int stride, int length) { chebyshev_to_powers(c, stride, length); });

    Floats rounding(0x1p-100F);
    Floats twist = zero;
    Floats bend = zero;
    tensor.for_each_term([&](Floats& t, int a, int b, int c) {
        store_lanes(table.row(header_floats + term_index(a, b, c)), t);
        // The roundings that this term goes through, here and in the tile kernel.
        rounding += abs(t) * Floats(static_cast<float>(3 * (a + b + c) + 8) * 0x1p-24F);
        if (c > 0 && a + b > 0) twist += abs(t) * Floats(static_cast<float>(c * (a + b)));
        if (c > 1) bend += abs(t) * Floats(static_cast<float>(c * (c - 1)));
    });
    const Floats truncation = (facts.error + Floats(0x1p-120F)) * scale + dropped;
    const Floats error = truncation + rounding;
    // The slope of the first term left out is about its size times its degree, and more towards the cell's faces.
    const Floats slope_error = truncation * (degree + 1.F) + rounding;
    const Floats per_pixel = facts.slant * (2.F / static_cast<float>(grid.tile));
    const Floats at_faces = smaller(degree + 1.F, Floats(sqrt(static_cast<float>(larger(grid.tile, 32)) / 2)));
    const Floats drift = (twist + bend * facts.aspect) * facts.aspect * per_pixel * polished_error;
    store_lanes(table.row(0), error);
    store_lanes(table.row(1), slope_error);
    store_lanes(table.row(2), (slope_error * at_faces * larger(facts.aspect, Floats(1.F)) + drift) * per_pixel *
                                  (1 / normal_tolerance));
    live = live & !grows_from_corner(tensor, error);
    store_lanes(degree_row, select(live, degree * facts.clipping, zero));
}

}  // namespace zeroset::ZS_TARGET
