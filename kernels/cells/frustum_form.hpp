#pragma once

#include "kernels/cells/grid.hpp"
#include "kernels/first_root.hpp"

namespace zeroset::ZS_TARGET {

// R = M T N for one column of a cell's pixels. N holds the powers of the column's coordinate u, and M those of a
// row's coordinate v. W = T N stays in registers while the thread goes down its rows, and so does T N', for normals.
template <class Lanes, int Degree>
class ColumnForm {
public:
    ZS_INLINE ColumnForm(const float* tensor, const Lanes& u) {
        Lanes n[Degree + 1];
        Lanes n_slope[Degree + 1];
        n[0] = Lanes(1.F);
        ZS_UNROLL
        for (int a = 1; a <= Degree; ++a) {
            n_slope[a] = n[a - 1] * static_cast<float>(a);
            n[a] = n[a - 1] * u;
        }
        // From the last coefficient to the first, which adds the large terms last.
        ZS_UNROLL
        for (int order = Degree; order >= 0; --order) {
            ZS_UNROLL
            for (int a = 0; a <= order; ++a) {
                ZS_UNROLL
                for (int b = 0; b <= order - a; ++b) {
                    const int c = order - a - b;
                    const Lanes t(tensor[term_index(a, b, c)]);
                    w_[b][c] = order == Degree ? t * n[a] : t * n[a] + w_[b][c];
                    if (a > 0) w_slope_[b][c] = order == Degree ? t * n_slope[a] : t * n_slope[a] + w_slope_[b][c];
                }
            }
        }
    }

    // R = M W: the polynomial along the ray of row v.
    ZS_INLINE Piece<Lanes, Degree> along_ray(const Lanes& v, const Lanes& error) const {
        Piece<Lanes, Degree> piece;
        ZS_UNROLL
        for (int c = 0; c <= Degree; ++c) {
            piece.c[c] = w_[Degree - c][c];
            ZS_UNROLL
            for (int b = Degree - c - 1; b >= 0; --b) piece.c[c] = piece.c[c] * v + w_[b][c];
        }
        piece.error = error;
        return piece;
    }

    // The derivatives by u and by v, at depth s on that ray.
    ZS_INLINE void slopes_across(const Lanes& v, const Lanes& s, Lanes& by_u, Lanes& by_v) const {
        by_u = w_slope_[Degree - 1][0];
        by_v = w_[Degree][0] * static_cast<float>(Degree);
        ZS_UNROLL
        for (int b = Degree - 1; b > 0; --b) {
            by_u = by_u * v + in_depth(w_slope_[b - 1], Degree - b, s);
            by_v = by_v * v + in_depth(w_[b], Degree - b, s) * static_cast<float>(b);
        }
    }

private:
    static ZS_INLINE Lanes in_depth(const Lanes* coefficients, int degree, const Lanes& s) {
        Lanes sum = coefficients[degree];
        ZS_UNROLL
        for (int c = degree - 1; c >= 0; --c) sum = sum * s + coefficients[c];
        return sum;
    }

    Lanes w_[Degree + 1][Degree + 1];
    Lanes w_slope_[Degree][Degree];
};

}  // namespace zeroset::ZS_TARGET
