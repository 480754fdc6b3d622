#pragma once

#include <array>
#include <vector>

#include "app/algebra/numeric/powers.hpp"

// A polynomial's value, gradient and Hessian at a point, for any basis and any number type with `add_product`.
namespace zeroset::numeric {

template <class T>
using Triple = std::array<T, 3>;

inline void add_product(double& sum, double a, double b) { sum += a * b; }

template <class T>
struct Jet {
    T value{};
    Triple<T> gradient{};
    Triple<Triple<T>> hessian{};
};

// For each degree: a basis polynomial's value, first and second derivative at one coordinate.
template <class T>
using AxisValues = std::vector<Triple<T>>;

template <class T>
using BasisValues = Triple<AxisValues<T>>;

template <class T>
void fill_with_powers(AxisValues<T>& values, const T& x, int degree) {
    values.resize(degree + 1);
    values[0] = {T(1), T{}, T{}};
    for (int k = 1; k <= degree; ++k) {
        const T exponent(k);
        values[k] = {values[k - 1][0] * x, values[k - 1][0] * exponent, values[k - 1][1] * exponent};
    }
}

// `terms` are sorted by the power of x and then of y, either way, so that a run of them shares those factors.
template <class T>
Jet<T> jet_of(const std::vector<IndexedTerm>& terms, const std::vector<T>& coefficients, const BasisValues<T>& basis) {
    Jet<T> jet;
    Triple<Triple<T>>& hessian = jet.hessian;
    for (auto term = terms.begin(); term != terms.end();) {
        const int i = term->powers[0];
        T plane{}, by_y{}, by_z{}, by_yy{}, by_yz{}, by_zz{};  // The factor of x^i, and its derivatives.
        while (term != terms.end() && term->powers[0] == i) {
            const int j = term->powers[1];
            T row{}, row_by_z{}, row_by_zz{};  // The factor of x^i y^j, and its derivatives.
            for (; term != terms.end() && term->powers[1] == j && term->powers[0] == i; ++term) {
                const T& coefficient = coefficients[term->index];
                const Triple<T>& z = basis[2][term->powers[2]];
                add_product(row, coefficient, z[0]);
                add_product(row_by_z, coefficient, z[1]);
                add_product(row_by_zz, coefficient, z[2]);
            }
            const Triple<T>& y = basis[1][j];
            add_product(plane, row, y[0]);
            add_product(by_y, row, y[1]);
            add_product(by_z, row_by_z, y[0]);
            add_product(by_yy, row, y[2]);
            add_product(by_yz, row_by_z, y[1]);
            add_product(by_zz, row_by_zz, y[0]);
        }
        const Triple<T>& x = basis[0][i];
        add_product(jet.value, plane, x[0]);
        add_product(jet.gradient[0], plane, x[1]);
        add_product(jet.gradient[1], by_y, x[0]);
        add_product(jet.gradient[2], by_z, x[0]);
        add_product(hessian[0][0], plane, x[2]);
        add_product(hessian[0][1], by_y, x[1]);
        add_product(hessian[0][2], by_z, x[1]);
        add_product(hessian[1][1], by_yy, x[0]);
        add_product(hessian[1][2], by_yz, x[0]);
        add_product(hessian[2][2], by_zz, x[0]);
    }
    hessian[1][0] = hessian[0][1];
    hessian[2][0] = hessian[0][2];
    hessian[2][1] = hessian[1][2];
    return jet;
}

}  // namespace zeroset::numeric
