#pragma once

#include "kernels/math/ball.hpp"

// A function of three variables to second order about a point, with the arithmetic that evaluate() asks of a Ball.
namespace zeroset::ZS_TARGET {

template <class Real>
struct Taylor {
    using A = Arithmetic<Real>;
    using Bound = typename A::Bound;

    // One number for the value, one for the gradient's components, and one for the Hessian's.
    struct ByOrder {
        Bound value, gradient, hessian;
    };

    Real value;
    V3<Real> gradient;
    V3<Real> pure;   // The second derivatives by xx, yy and zz,
    V3<Real> mixed;  // and by yz, zx and xy.
    ByOrder error;   // Of rounding. It follows every step, but counts a sum of products as if it were rounded once.

    static ZS_INLINE Taylor linear(const Real& value, const V3<Real>& gradient, const Real& zero) {
        const Bound exact = A::bound(0);
        return {value, gradient, {zero, zero, zero}, {zero, zero, zero}, {exact, exact, exact}};
    }

    static ZS_INLINE Taylor of_constant(const Real& constant) {
        const Real zero = constant - constant;  // NOLINT(misc-redundant-expression): a 0 of any number type.
        return linear(zero, {zero, zero, zero}, zero).plus_constant(constant);
    }

    ZS_INLINE ByOrder size() const {
        return {A::size(value), largest(gradient), larger(largest(pure), largest(mixed))};
    }

    ZS_INLINE Taylor scaled(const Real& constant) const {
        const ByOrder own = error_after_rounding(size());
        const Bound factor = A::size(constant);
        return {value * constant,
                gradient * constant,
                pure * constant,
                mixed * constant,
                {own.value * factor, own.gradient * factor, own.hessian * factor}};
    }

    ZS_INLINE Taylor plus_scaled(const Taylor& term) const {
        return {
            value + term.value,
            gradient + term.gradient,
            pure + term.pure,
            mixed + term.mixed,
            {error.value + term.error.value, error.gradient + term.error.gradient, error.hessian + term.error.hessian}};
    }

    ZS_INLINE Taylor plus(const Taylor& other) const {
        Taylor sum = plus_scaled(other);
        sum.error = sum.error_after_rounding(sum.size());
        return sum;
    }

    ZS_INLINE Taylor plus_constant(const Real& constant) const {
        Taylor sum = *this;
        sum.value = value + constant;
        sum.error.value = error.value + A::size(constant) * A::bound(A::epsilon);
        return sum;
    }

    ZS_INLINE Taylor times(const Taylor& b) const {
        const V3<Real>& g = gradient;
        const V3<Real>& h = b.gradient;
        const V3<Real> alike = g * h;
        const V3<Real> unlike{g.y * h.z + g.z * h.y, g.z * h.x + g.x * h.z, g.x * h.y + g.y * h.x};
        const ByOrder own_size = size();
        const ByOrder other_size = b.size();
        const ByOrder own_reach{own_size.value + error.value, own_size.gradient + error.gradient,
                                own_size.hessian + error.hessian};
        const ByOrder first = product(own_reach, b.error_after_rounding(other_size));
        const ByOrder second = product(other_size, error);
        return {value * b.value,
                g * b.value + h * value,
                pure * b.value + b.pure * value + (alike + alike),
                mixed * b.value + b.mixed * value + unlike,
                {first.value + second.value, first.gradient + second.gradient, first.hessian + second.hessian}};
    }

    ZS_INLINE Taylor square() const { return times(*this); }
    ZS_INLINE Taylor real_square() const { return square(); }

    template <class Constant>
    ZS_INLINE Taylor horner(const Taylor& variable, const Constant* coefficients, int count) const {
        Taylor sum = *this;
        ZS_NO_UNROLL
        for (int i = 0; i < count; ++i) sum = sum.times(variable).plus_constant(Real(coefficients[i]));
        return sum;
    }

private:
    static ZS_INLINE Bound largest(const V3<Real>& v) {
        return larger(A::size(v.x), larger(A::size(v.y), A::size(v.z)));
    }

    // Leibniz's rule.
    static ZS_INLINE ByOrder product(const ByOrder& a, const ByOrder& b) {
        return {a.value * b.value, a.value * b.gradient + a.gradient * b.value,
                a.value * b.hessian + a.hessian * b.value + (a.gradient + a.gradient) * b.gradient};
    }

    ZS_INLINE ByOrder error_after_rounding(const ByOrder& sizes) const {
        const Bound epsilon = A::bound(A::epsilon);
        return {error.value + sizes.value * epsilon, error.gradient + sizes.gradient * epsilon,
                error.hessian + sizes.hessian * epsilon};
    }
};

}  // namespace zeroset::ZS_TARGET
