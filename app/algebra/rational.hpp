#pragma once

#include <gmp.h>
// From version 3.2, FLINT declares what takes GMP's types only after that.
#include <flint/fmpq.h>

#include <compare>
#include <string>

namespace zeroset {

// An exact fraction: FLINT's fmpq as a value.
class Rational {
public:
    Rational(long numerator = 0, long denominator = 1);
    Rational(const Rational& other);
    Rational(Rational&& other) noexcept;
    Rational& operator=(Rational other) noexcept;
    ~Rational();

    static Rational from_double(double value);       // Its exact binary value.
    static Rational shortest_decimal(double value);  // 0.1 gives 1/10.

    double to_double() const;                  // Nearest; 0 or infinite outside the range of double.
    std::string to_string() const;             // "p/q", or "p" for a whole number.
    std::string to_shortest_string() const;    // Exact: the shorter of the fraction and the decimal, if there is one.
    std::string to_decimal(int digits) const;  // Rounded to this many significant digits.
    bool is_integer() const;
    long bit_size() const;  // Of the numerator or the denominator, whichever is longer.
    int sign() const;
    long log2_magnitude() const;  // Within 1 of log2 |value|, for a value that is not 0.
    Rational times_power_of_two(long exponent) const;

    fmpq* raw() { return value_; }
    const fmpq* raw() const { return value_; }

    Rational operator-() const;
    friend Rational operator+(const Rational& a, const Rational& b);
    friend Rational operator-(const Rational& a, const Rational& b);
    friend Rational operator*(const Rational& a, const Rational& b);
    friend Rational operator/(const Rational& a, const Rational& b);
    friend bool operator==(const Rational& a, const Rational& b);
    friend std::strong_ordering operator<=>(const Rational& a, const Rational& b);

private:
    fmpq_t value_;
};

}  // namespace zeroset
