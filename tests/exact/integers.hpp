#pragma once

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>

#include <cmath>
#include <utility>

// FLINT's integers and integer polynomials as values that convert to what its functions take.
namespace zeroset::exact {

class Integer {
public:
    Integer() = default;
    explicit Integer(long value) { fmpz_init_set_si(&value_, value); }
    Integer(const Integer& other) { fmpz_init_set(&value_, other); }
    Integer(Integer&& other) noexcept : value_{std::exchange(other.value_, 0)} {}
    Integer& operator=(Integer other) noexcept {
        fmpz_swap(&value_, other);
        return *this;
    }
    ~Integer() { fmpz_clear(&value_); }

    // Within 2 of `value`, and 0 for 0.
    static Integer near(long double value) {
        const auto high = static_cast<double>(value);
        Integer sum;
        Integer low;
        fmpz_set_d(sum, high);
        fmpz_set_d(low, static_cast<double>(value - high));
        fmpz_add(sum, sum, low);
        return sum;
    }

    // The value times 2^exponent, to 53 bits.
    long double scaled(long exponent) const {
        slong own_exponent = 0;
        const long double mantissa = fmpz_get_d_2exp(&own_exponent, &value_);
        return std::ldexp(mantissa, static_cast<int>(own_exponent + exponent));
    }

    int sign() const { return fmpz_sgn(&value_); }
    long bits() const { return static_cast<long>(fmpz_bits(&value_)); }

    operator fmpz*() { return &value_; }
    operator const fmpz*() const { return &value_; }

private:
    fmpz value_ = 0;
};

class IntegerPolynomial {
public:
    IntegerPolynomial() { fmpz_poly_init(&value_); }
    IntegerPolynomial(const IntegerPolynomial& other) : IntegerPolynomial() { fmpz_poly_set(&value_, other); }
    IntegerPolynomial(IntegerPolynomial&& other) noexcept : IntegerPolynomial() { fmpz_poly_swap(&value_, other); }
    IntegerPolynomial& operator=(IntegerPolynomial other) noexcept {
        fmpz_poly_swap(&value_, other);
        return *this;
    }
    ~IntegerPolynomial() { fmpz_poly_clear(&value_); }

    long degree() const { return fmpz_poly_degree(&value_); }  // -1 for the zero polynomial.

    Integer coefficient(long power) const {
        Integer result;
        fmpz_poly_get_coeff_fmpz(result, &value_, power);
        return result;
    }

    operator fmpz_poly_struct*() { return &value_; }
    operator const fmpz_poly_struct*() const { return &value_; }

private:
    fmpz_poly_struct value_{};
};

// The number numerator / 2^exponent.
struct Dyadic {
    Integer numerator;
    long exponent = 0;
    long double approximate() const { return numerator.scaled(-exponent); }
};

}  // namespace zeroset::exact
