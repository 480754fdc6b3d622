#pragma once

#include <mpfr.h>

#include <array>

#include "app/algebra/numeric/magnitude.hpp"
#include "app/algebra/rational.hpp"

namespace zeroset::numeric {

// The relative error of a Magnitude that was made from a Real.
inline constexpr double conversion_error = 0x1p-52;

// An MPFR number that keeps its digits in place, so that temporaries cost no allocation.
class Real {
public:
    static constexpr int bits = 384;

    Real() {
        mpfr_custom_init(limbs_.data(), bits);
        (mpfr_custom_init_set)(value_, MPFR_ZERO_KIND, 0, bits, limbs_.data());
    }
    Real(double value) : Real() { mpfr_set_d(value_, value, MPFR_RNDN); }
    explicit Real(const Rational& value) : Real() {
        mpq_t fraction;
        flint_mpq_init_set_readonly(fraction, value.raw());
        mpfr_set_q(value_, fraction, MPFR_RNDN);
        flint_mpq_clear_readonly(fraction);
    }
    Real(const Real& other) : Real() { mpfr_set(value_, other.value_, MPFR_RNDN); }
    Real& operator=(const Real& other) {
        if (this != &other) mpfr_set(value_, other.value_, MPFR_RNDN);
        return *this;
    }

    explicit operator double() const { return mpfr_get_d(value_, MPFR_RNDN); }
    explicit operator Magnitude() const {
        long exponent = 0;
        const double mantissa = mpfr_get_d_2exp(&exponent, value_, MPFR_RNDN);
        return ldexp(Magnitude{mantissa}, exponent);
    }

    Real operator-() const { return Real{} - *this; }
    Real& operator+=(const Real& other) {
        mpfr_add(value_, value_, other.value_, MPFR_RNDN);
        return *this;
    }
    friend Real operator+(const Real& a, const Real& b) { return apply(mpfr_add, a, b); }
    friend Real operator-(const Real& a, const Real& b) { return apply(mpfr_sub, a, b); }
    friend Real operator*(const Real& a, const Real& b) { return apply(mpfr_mul, a, b); }
    friend Real operator/(const Real& a, const Real& b) { return apply(mpfr_div, a, b); }
    friend bool is_zero(const Real& a) { return mpfr_zero_p(a.value_); }
    friend void add_product(Real& sum, const Real& a, const Real& b) {
        if (!is_zero(a) && !is_zero(b)) sum += a * b;
    }

private:
    template <class Operation>
    static Real apply(Operation operation, const Real& a, const Real& b) {
        Real result;
        operation(result.value_, a.value_, b.value_, MPFR_RNDN);
        return result;
    }

    mpfr_t value_;
    std::array<mp_limb_t, bits / GMP_NUMB_BITS> limbs_;
};

inline Magnitude magnitude(const Real& a) { return abs(static_cast<Magnitude>(a)); }

}  // namespace zeroset::numeric
