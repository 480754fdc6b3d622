#pragma once

#include "kernels/math/double_double.hpp"
#include "kernels/math/wide.hpp"

// Ball arithmetic: a value with a bound on all the rounding that went into it, in any precision.
namespace zeroset::ZS_TARGET {

// What Ball needs to know of a number type. `epsilon` bounds the relative error of one operation or one constant.
template <class Real>
struct Arithmetic {
    using Bound = Real;
    using Plain = Real;  // What it is made from, and rounded to.
    static constexpr int lanes = sizeof(Real) / 8;
    static constexpr double epsilon = 0x1p-53;
    static ZS_INLINE Real exactly(const Real& value) { return value; }
    static ZS_INLINE Bound size(const Real& value) { return abs(value); }
    static ZS_INLINE Bound bound(double value) { return Real(value); }
};

template <>
struct Arithmetic<Floats> {
    using Bound = Floats;
    static constexpr double epsilon = 0x1p-24;
    static ZS_INLINE Bound size(const Floats& value) { return abs(value); }
    static ZS_INLINE Bound bound(double value) { return Floats(static_cast<float>(value)); }
};

template <>
struct Arithmetic<DoubleDouble> {
    using Bound = double;
    using Plain = double;
    static constexpr int lanes = 1;
    static constexpr double epsilon = 0x1p-103;
    static ZS_INLINE DoubleDouble exactly(double value) { return {value, 0}; }
    static ZS_INLINE Bound size(const DoubleDouble& value) { return abs(value.high); }
    static ZS_INLINE Bound bound(double value) { return value; }
};

template <>
struct Arithmetic<Wide> {
    using Bound = LogBound;
    using Plain = double;
    static constexpr int lanes = 1;
    static constexpr double epsilon = 0x1p-380;
    static ZS_INLINE Wide exactly(double value) { return to_wide(value); }
    static ZS_INLINE Bound size(const Wide& value) { return magnitude(value); }
    static ZS_INLINE Bound bound(double value) { return magnitude(to_wide(value)); }
};

// Invariant: the exact value is within `radius` of `mid`.
template <class Real>
struct Ball {
    using A = Arithmetic<Real>;
    Real mid;
    typename A::Bound radius;

    static ZS_INLINE auto rounding(const Real& value, int times) {
        return A::size(value) * A::bound(times * A::epsilon);
    }

    static ZS_INLINE Ball of_constant(const Real& constant) { return {constant, rounding(constant, 1)}; }

    // Allows for the constant's own rounding, and for that of one sum that follows.
    ZS_INLINE Ball scaled(const Real& constant) const {
        return {mid * constant, A::size(constant) * (radius + rounding(mid, 3))};
    }

    ZS_INLINE Ball plus_scaled(const Ball& scaled_term) const {
        return {mid + scaled_term.mid, radius + scaled_term.radius};
    }

    ZS_INLINE Ball plus(const Ball& other) const {
        return {mid + other.mid, radius + other.radius + (A::size(mid) + A::size(other.mid)) * A::bound(A::epsilon)};
    }

    ZS_INLINE Ball plus_constant(const Real& constant) const {
        return {mid + constant, radius + rounding(constant, 2)};
    }

    ZS_INLINE Ball times(const Ball& other) const {
        const Real product = mid * other.mid;
        return {product, (A::size(mid) + radius) * other.radius + A::size(other.mid) * radius + rounding(product, 1)};
    }

    ZS_INLINE Ball square() const {
        const Real product = mid * mid;
        return {product, (A::size(mid) * A::bound(2) + radius) * radius + rounding(product, 1)};
    }

    ZS_INLINE Ball real_square() const {
        if constexpr (std::is_same_v<Real, typename A::Bound>) {
            // The exact range, so that nested squares stay tight over whole stretches of a ray.
            const Real most = abs(mid) + radius;
            const Real least = larger(abs(mid) - radius, A::bound(0));
            const Real high = most * most * A::bound(0.5);
            const Real low = least * least * A::bound(0.5);
            return {high + low, high - low + rounding(high, 6)};
        } else {
            return square();
        }
    }

    // Horner's rule in `variable`, with this as the leading coefficient.
    template <class Constant>
    ZS_INLINE Ball horner(const Ball& variable, const Constant* coefficients, int count) const {
        const auto reach = A::size(variable.mid) + variable.radius;
        const auto slip = variable.radius + reach * A::bound(4 * A::epsilon);
        Ball sum = *this;
        ZS_BATCH_LOADS
        for (int i = 0; i < count; ++i) {
            sum.radius = sum.radius * reach + A::size(sum.mid) * slip;
            sum.mid = sum.mid * variable.mid + Real(coefficients[i]);
        }
        return {sum.mid, sum.radius + rounding(sum.mid, 2)};
    }
};

}  // namespace zeroset::ZS_TARGET
