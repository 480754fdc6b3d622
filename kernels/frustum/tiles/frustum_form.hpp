#pragma once

#include "kernels/math/first_root.hpp"
#include "kernels/math/terms.hpp"

// R = M T N for one column of a cell's pixels. N holds the Chebyshev polynomials of the column's coordinate u, and M
// the powers of a row's coordinate v. W = T N stays in registers while the thread goes down its rows, and so does T N',
// for normals.
// In:  a cell's tensor T and a column's u.
// Out: for any row, the polynomial along its ray. CellHeader::error covers the rounding of these products.
namespace zeroset::ZS_TARGET {

// T N, or T N' if Derivative is 1: a polynomial in v and the depth s.
template <class Lanes, int Degree, int Derivative = 0>
class ColumnForm {
public:
    ZS_INLINE ColumnForm(const float* tensor, const Lanes& u) {
        // The derivative of T_(a + 1) is (a + 1) U_a, and those follow the same recurrence.
        Lanes n[degree + 2]{Lanes(1.F), Derivative == 0 ? u : u + u};
        ZS_UNROLL
        for (int a = 2; a <= degree; ++a) n[a] = (u + u) * n[a - 1] - n[a - 2];
        ZS_UNROLL
        for (int a = 1; a <= Derivative * degree; ++a) n[a] *= static_cast<float>(a + 1);
        // From the last coefficient to the first, which adds the large terms last.
        ZS_UNROLL
        for (int order = degree; order >= 0; --order) {
            ZS_UNROLL
            for (int a = 0; a <= order; ++a) {
                ZS_UNROLL
                for (int b = 0; b <= order - a; ++b) {
                    const int c = order - a - b;
                    const Lanes t(tensor[term_index(a + Derivative, b, c)]);
                    w_[b][c] = order == degree ? t * n[a] : t * n[a] + w_[b][c];
                }
            }
        }
    }

    // R = M W: the polynomial along the ray of row v.
    ZS_INLINE Piece<Lanes, Degree> along_ray(const Lanes& v, const Lanes& error) const {
        Piece<Lanes, Degree> piece;
        ZS_UNROLL
        for (int c = 0; c <= degree; ++c) {
            piece.c[c] = w_[degree - c][c];
            ZS_UNROLL
            for (int b = degree - c - 1; b >= 0; --b) piece.c[c] = piece.c[c] * v + w_[b][c];
        }
        piece.error = error;
        return piece;
    }

    // No ray with a v further than `reach` from `middle` comes within `error` of 0.
    ZS_INLINE void bound_rows(const Lanes& error, Lanes& middle, Lanes& reach) const {
        Lanes rest = (abs(w_[2][0]) + abs(w_[0][2])) * 0.5F + error;  // Squares only reach to one side.
        ZS_UNROLL
        for (int b = degree; b >= 0; --b) {
            ZS_UNROLL
            for (int c = degree - b; c >= 0; --c) {
                if (b + c > 2 || c == 1) rest += abs(w_[b][c]);
            }
        }
        const Lanes per_value = Lanes(1.F) / w_[1][0];
        middle = -((w_[2][0] + w_[0][2]) * 0.5F + w_[0][0]) * per_value;
        reach = rest * abs(per_value) * 1.00001F;
    }

    ZS_INLINE Lanes value_at(const Lanes& v, const Lanes& s) const {
        Lanes sum = w_[degree][0];
        ZS_UNROLL
        for (int b = degree - 1; b >= 0; --b) sum = sum * v + in_depth(b, s);
        return sum;
    }

    ZS_INLINE Lanes slope_down(const Lanes& v, const Lanes& s) const {
        Lanes sum = w_[degree][0] * static_cast<float>(degree);
        ZS_UNROLL
        for (int b = degree - 1; b > 0; --b) sum = sum * v + in_depth(b, s) * static_cast<float>(b);
        return sum;
    }

private:
    static constexpr int degree = Degree - Derivative;

    ZS_INLINE Lanes in_depth(int b, const Lanes& s) const {
        Lanes sum = w_[b][degree - b];
        ZS_UNROLL
        for (int c = degree - b - 1; c >= 0; --c) sum = sum * s + w_[b][c];
        return sum;
    }

    Lanes w_[degree + 1][degree + 1];
};

}  // namespace zeroset::ZS_TARGET
