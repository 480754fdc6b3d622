#pragma once

#include <cmath>
#include <limits>

namespace zeroset::numeric {

// A number of either sign with the 53 bits of a double, rounded alike, and an exponent that never runs out. The 64th
// power of a length in a scene needs that range. `long double` has it too, but on Arm only in software.
class Magnitude {
public:
    static constexpr double epsilon = std::numeric_limits<double>::epsilon();

    Magnitude() = default;
    Magnitude(double value) : Magnitude(on_page(value, 0)) {}
    static Magnitude infinity() { return std::numeric_limits<double>::infinity(); }

    // 0 or infinite outside the range of double.
    explicit operator double() const { return page_ == 0 ? digits_ : std::scalbln(digits_, page_ * page_bits); }
    // Rounded down, of the absolute value. For a finite number that is not 0.
    long binary_exponent() const { return std::ilogb(digits_) + page_ * page_bits; }
    // Plus `share` of its absolute value.
    Magnitude nudged(double share) const { return on_page(digits_ + share * std::abs(digits_), page_); }

    Magnitude operator-() const { return {-digits_, page_}; }
    friend Magnitude abs(Magnitude a) { return {std::abs(a.digits_), a.page_}; }
    friend Magnitude operator+(Magnitude a, Magnitude b) {
        return a.page_ == b.page_ ? on_page(a.digits_ + b.digits_, a.page_) : sum_across_pages(a, b);
    }
    friend Magnitude operator-(Magnitude a, Magnitude b) { return a + -b; }
    friend Magnitude operator*(Magnitude a, Magnitude b) { return on_page(a.digits_ * b.digits_, a.page_ + b.page_); }
    friend Magnitude operator/(Magnitude a, Magnitude b) { return on_page(a.digits_ / b.digits_, a.page_ - b.page_); }
    Magnitude& operator+=(Magnitude other) { return *this = *this + other; }
    Magnitude& operator*=(Magnitude other) { return *this = *this * other; }

    friend bool operator==(const Magnitude&, const Magnitude&) = default;
    friend bool operator<(Magnitude a, Magnitude b) {
        return a.page_ == b.page_ ? a.digits_ < b.digits_ : sum_across_pages(a, -b).digits_ < 0;
    }
    friend bool operator>(Magnitude a, Magnitude b) { return b < a; }
    friend bool operator<=(Magnitude a, Magnitude b) { return a < b || a == b; }
    friend bool operator>=(Magnitude a, Magnitude b) { return b <= a; }

    friend Magnitude ldexp(Magnitude a, long exponent) {
        const int rest = static_cast<int>(exponent % page_bits);
        return on_page(std::ldexp(a.digits_, rest), a.page_ + exponent / page_bits);
    }
    friend Magnitude sqrt(Magnitude a) {
        return on_page(std::sqrt(a.page_ % 2 == 0 ? a.digits_ : a.digits_ * page_factor), a.page_ >> 1);
    }
    friend Magnitude root(Magnitude a, int degree);
    friend Magnitude power(Magnitude base, int exponent);  // For an exponent that is not negative.

private:
    // The number is digits_ * 2^(page_bits * page_), with 2^-256 <= |digits_| < 2^256, so a product of digits neither
    // overflows nor underflows. Everyday numbers, 0, infinity and NaN are on page 0, and cost little more than doubles.
    static constexpr long page_bits = 512;
    static constexpr double page_factor = 0x1p512;
    static constexpr double page_end = 0x1p256;

    Magnitude(double digits, long page) : digits_(digits), page_(page) {}

    static Magnitude on_page(double digits, long page) {
        if (std::abs(digits) >= 1 / page_end && std::abs(digits) < page_end) [[likely]] {
            return {digits, page};
        }
        return digits == 0 ? Magnitude{} : on_other_page(digits, page);
    }
    static Magnitude on_other_page(double digits, long page);
    static Magnitude sum_across_pages(Magnitude a, Magnitude b);

    double digits_ = 0;
    long page_ = 0;
};

}  // namespace zeroset::numeric
