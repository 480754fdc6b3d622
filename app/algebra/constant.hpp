#pragma once

#include <memory>
#include <string_view>

#include "app/algebra/rational.hpp"

namespace zeroset {

// clang-format off
enum class Function {
    sqrt, sin, cos, tan, cot, asin, acos, atan, acot, sinh, cosh, tanh, exp, log, abs, floor, ceil, sign
};
// clang-format on

// A real number in a formula: an exact fraction, or an irrational number within a narrow ball. A result whose ball
// holds a short fraction is taken to be that fraction, so sqrt(2)^2 is 2 and cos(pi/2) is 0.
// What has no real value, or passes max_constant_bits, throws an InputError.
class Constant {
public:
    Constant(Rational exact = 0);

    static Constant decimal(std::string_view digits);  // "12", "1.", ".5", "1.5E-3".
    static Constant pi();
    static Constant approximately(const Rational& rounded_value);  // To irrational_bits.
    static Constant approximately(const Rational& rounded_value, long accurate_bits);

    const Rational& value() const { return value_; }  // Rounded to irrational_bits unless it is exact.
    bool is_exact() const { return !ball_; }

    // Nobody means a decimal of more than ten digits exactly. Arithmetic takes it as it stands, but its results keep
    // a mark for the singular search, which allows for the rounding. Products of short decimals have no such mark.
    bool has_long_decimal() const { return long_decimal_; }
    Constant marked(bool long_decimal) const;      // A result that is short all the same stays unmarked.
    static Constant typed(const Rational& value);  // Marked if it is a long decimal.

    Constant operator-() const;
    Constant inverse() const;
    Constant power(const Constant& exponent) const;  // Odd roots of negative numbers are real.
    Constant apply(Function function) const;
    friend Constant operator+(const Constant& a, const Constant& b);
    friend Constant operator*(const Constant& a, const Constant& b);
    friend bool operator==(const Constant& a, const Constant& b);  // As far as can be told.

private:
    class Ball;
    static Constant irrational(const Ball& ball);
    static Constant recognised(const Ball& ball);
    Ball ball() const;
    Constant unmarked_power(const Constant& exponent) const;
    Constant unmarked_apply(Function function) const;

    Rational value_;
    std::shared_ptr<const Ball> ball_;
    bool long_decimal_ = false;
};

}  // namespace zeroset
