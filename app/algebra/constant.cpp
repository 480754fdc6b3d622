#include "app/algebra/constant.hpp"

#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#else
#include <arb.h>
#endif
#include <flint/fmpz.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

// Far more than irrational_bits, so that chains of operations and cancellation leave enough.
constexpr long working_bits = 512;
constexpr long fewest_accurate_bits = 160;
constexpr long max_decimal_digits = max_constant_bits * 30103 / 100000;

[[noreturn]] void refuse_size() {
    throw InputError("this number is too large, too small or too long: the limit is " +
                     std::to_string(max_decimal_digits) + " digits");
}

[[noreturn]] void refuse_inaccuracy() { throw InputError("this number is infinite or cannot be computed accurately"); }

bool all_digits(std::string_view text) { return text.find_first_not_of("0123456789") == std::string_view::npos; }

long decimal_exponent(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() || !all_digits(text)) throw InputError("a number's exponent needs digits");
    int exponent = 0;
    if (std::from_chars(text.begin(), text.end(), exponent).ec != std::errc()) refuse_size();
    return negative ? -exponent : exponent;
}

// For a base above 0. Nothing if the result is irrational or too long.
std::optional<Rational> exact_power(const Rational& base, const Rational& exponent) {
    constexpr long longest_exponent_bits = 20;
    if (base == 1) return base;
    if (exponent.bit_size() > longest_exponent_bits) return std::nullopt;
    const long numerator = fmpz_get_si(fmpq_numref(exponent.raw()));
    const long denominator = fmpz_get_si(fmpq_denref(exponent.raw()));

    Rational root;
    Rational result;
    fmpz_root(fmpq_numref(root.raw()), fmpq_numref(base.raw()), denominator);
    fmpz_root(fmpq_denref(root.raw()), fmpq_denref(base.raw()), denominator);
    fmpq_pow_si(result.raw(), root.raw(), denominator);
    if (result != base || (root.bit_size() - 1) * std::labs(numerator) > max_constant_bits) return std::nullopt;
    fmpq_pow_si(result.raw(), root.raw(), numerator);
    if (result.bit_size() > max_constant_bits) return std::nullopt;
    return result;
}

Rational floor_of(const Rational& value) {
    Rational result;
    fmpz_fdiv_q(fmpq_numref(result.raw()), fmpq_numref(value.raw()), fmpq_denref(value.raw()));
    return result;
}

// What is left of a whole number without its factors 2 and 5, which only place the point.
struct Digits {
    long bits = 0;
    long trailing_zeros = 0;
};

Digits digits_of(const fmpz* number) {
    Rational rest, two{2}, five{5};
    fmpz* digits = fmpq_numref(rest.raw());
    const long twos = fmpz_remove(digits, number, fmpq_numref(two.raw()));
    const long fives = fmpz_remove(digits, digits, fmpq_numref(five.raw()));
    return {static_cast<long>(fmpz_bits(digits)), std::min(twos, fives)};
}

// More than about ten digits, unless it is a whole number that is written out in full.
bool is_long(const Rational& value) {
    constexpr long most_bits = 36;
    if (2 * value.bit_size() <= most_bits) return false;
    const Digits numerator = digits_of(fmpq_numref(value.raw()));
    if (value.is_integer() && numerator.trailing_zeros < 8) return false;
    return numerator.bits + digits_of(fmpq_denref(value.raw())).bits > most_bits;
}

void require_domain(Function function, const Rational& argument) {
    if (function == Function::log && argument.sign() <= 0) throw InputError("a logarithm needs a number above 0");
    if ((function == Function::asin || function == Function::acos) && (argument > 1 || argument < -1)) {
        throw InputError("asin and acos need a number from -1 to 1");
    }
}

}  // namespace

class Constant::Ball {
public:
    Ball() { arb_init(value_); }
    Ball(const Ball& other) : Ball() { arb_set(value_, other.value_); }
    Ball& operator=(const Ball&) = delete;
    ~Ball() { arb_clear(value_); }

    arb_ptr raw() { return value_; }
    arb_srcptr raw() const { return value_; }

    Ball mapped(void (*function)(arb_ptr, arb_srcptr, slong)) const {
        Ball result;
        function(result.value_, value_, working_bits);
        return result;
    }
    Ball combined(void (*function)(arb_ptr, arb_srcptr, arb_srcptr, slong), const Ball& other) const {
        Ball result;
        function(result.value_, value_, other.value_, working_bits);
        return result;
    }
    Rational middle(long bits) const {
        Ball rounded;
        arf_set_round(arb_midref(rounded.value_), arb_midref(value_), bits, ARF_RND_NEAR);
        Rational result;
        arf_get_fmpq(result.raw(), arb_midref(rounded.value_));
        return result;
    }

private:
    arb_t value_;
};

Constant::Constant(Rational exact) : value_(std::move(exact)) {
    if (value_.bit_size() > max_constant_bits) refuse_size();
}

Constant Constant::marked(bool long_decimal) const {
    Constant result = *this;
    result.long_decimal_ = long_decimal && is_long(value_);
    return result;
}

Constant Constant::typed(const Rational& value) {
    const Constant result = Constant(value).marked(true);
    return result.long_decimal_ && digits_of(fmpq_denref(value.raw())).bits == 1 ? result : Constant(value);
}

Constant Constant::decimal(std::string_view digits) {
    const std::size_t mark = digits.find_first_of("eE");
    long exponent = mark == std::string_view::npos ? 0 : decimal_exponent(digits.substr(mark + 1));
    std::string mantissa(digits.substr(0, mark));
    if (const std::size_t point = mantissa.find('.'); point != std::string::npos) {
        mantissa.erase(point, 1);
        exponent -= static_cast<long>(mantissa.size() - point);
    }
    if (mantissa.empty() || !all_digits(mantissa)) throw InputError("a number needs digits, and at most one point");
    if (std::max(static_cast<long>(mantissa.size()), std::labs(exponent)) > max_decimal_digits) refuse_size();

    Rational whole;
    fmpz_set_str(fmpq_numref(whole.raw()), mantissa.c_str(), 10);
    if (exponent == 0) return whole;
    Rational scale(10);
    fmpq_pow_si(scale.raw(), scale.raw(), exponent);
    return typed(whole * scale);
}

Constant Constant::pi() {
    Ball ball;
    arb_const_pi(ball.raw(), working_bits);
    return irrational(ball);
}

Constant Constant::approximately(const Rational& rounded_value) {
    return approximately(rounded_value, irrational_bits);
}

Constant Constant::approximately(const Rational& rounded_value, long accurate_bits) {
    Ball ball = Constant(rounded_value).ball();
    arb_add_error_2exp_si(ball.raw(), rounded_value.log2_magnitude() - accurate_bits);
    return irrational(ball);
}

Constant Constant::irrational(const Ball& ball) {
    if (!arb_is_finite(ball.raw()) || arb_contains_zero(ball.raw())) refuse_inaccuracy();
    const arf_struct* middle = arb_midref(ball.raw());
    constexpr long widest = max_constant_bits - irrational_bits - 1;
    if (arf_cmpabs_2exp_si(middle, widest) > 0 || arf_cmpabs_2exp_si(middle, -widest) < 0) refuse_size();
    if (arb_rel_accuracy_bits(ball.raw()) < fewest_accurate_bits) refuse_inaccuracy();
    Constant result(ball.middle(irrational_bits));
    result.ball_ = std::make_shared<const Ball>(ball);
    return result;
}

Constant Constant::recognised(const Ball& ball) {
    if (arb_contains_zero(ball.raw()) && mag_cmp_2exp_si(arb_radref(ball.raw()), -fewest_accurate_bits) < 0) return {};
    Constant result = irrational(ball);
    // The search is the dearest step in folding a constant, so it looks at half the digits and checks with all.
    const long accuracy = std::min(arb_rel_accuracy_bits(ball.raw()), working_bits / 2);
    if (std::labs(result.value_.log2_magnitude()) > accuracy / 2) return result;
    const Rational middle = ball.middle(accuracy);
    const Rational radius = middle.times_power_of_two(3 - accuracy);
    Rational simplest;
    fmpq_simplest_between(simplest.raw(), (middle - radius).raw(), (middle + radius).raw());
    // By chance alone, the simplest fraction has about `accuracy` bits.
    const auto bits = fmpz_bits(fmpq_numref(simplest.raw())) + fmpz_bits(fmpq_denref(simplest.raw()));
    const bool is_fraction = static_cast<long>(bits) <= accuracy / 2 && arb_contains_fmpq(ball.raw(), simplest.raw());
    return is_fraction ? Constant(simplest) : result;
}

Constant::Ball Constant::ball() const {
    if (ball_) return *ball_;
    Ball result;
    arb_set_fmpq(result.raw(), value_.raw(), working_bits);
    return result;
}

Constant Constant::operator-() const { return *this * Constant(-1); }

Constant Constant::inverse() const {
    if (value_.sign() == 0) throw InputError("division by zero");
    return (is_exact() ? Constant(1 / value_) : irrational(ball_->mapped(arb_inv))).marked(long_decimal_);
}

Constant Constant::power(const Constant& exponent) const {
    return unmarked_power(exponent).marked(long_decimal_ || exponent.long_decimal_);
}

Constant Constant::apply(Function function) const { return unmarked_apply(function).marked(long_decimal_); }

Constant Constant::unmarked_power(const Constant& exponent) const {
    const Rational& order = exponent.value_;
    if (order.sign() == 0) return {1};
    if (value_.sign() == 0) return order.sign() > 0 ? *this : inverse();
    if (value_.sign() < 0) {
        if (!exponent.is_exact() || fmpz_is_even(fmpq_denref(order.raw()))) {
            throw InputError("this root of a negative number is not real");
        }
        const Constant magnitude = (-*this).power(exponent);
        return fmpz_is_even(fmpq_numref(order.raw())) ? magnitude : -magnitude;
    }
    if (is_exact() && exponent.is_exact()) {
        if (const auto exact = exact_power(value_, order)) return *exact;
    }
    const Ball result = ball().combined(arb_pow, exponent.ball());
    if (!arb_is_finite(result.raw()) || arb_contains_zero(result.raw())) refuse_size();
    return recognised(result);
}

Constant Constant::unmarked_apply(Function function) const {
    require_domain(function, value_);
    const auto through = [this](auto arb_function) { return recognised(ball().mapped(arb_function)); };
    // clang-format off
    switch (function) {
        case Function::sqrt: return power(Rational(1, 2));
        case Function::sin: return through(arb_sin);
        case Function::cos: return through(arb_cos);
        case Function::tan: return through(arb_tan);
        case Function::cot: return through(arb_cot);
        case Function::asin: return through(arb_asin);
        case Function::acos: return through(arb_acos);
        case Function::atan: return through(arb_atan);
        case Function::acot: return pi() * Constant(Rational(1, 2)) + -through(arb_atan);
        case Function::sinh: return through(arb_sinh);
        case Function::cosh: return through(arb_cosh);
        case Function::tanh: return through(arb_tanh);
        case Function::exp: return through(arb_exp);
        case Function::log: return through(arb_log);
        case Function::abs: return value_.sign() < 0 ? -*this : *this;
        case Function::floor: return is_exact() ? Constant(floor_of(value_)) : through(arb_floor);
        case Function::ceil: return is_exact() ? Constant(-floor_of(-value_)) : through(arb_ceil);
        case Function::sign: break;
    }
    // clang-format on
    return {value_.sign()};
}

Constant operator+(const Constant& a, const Constant& b) {
    const bool mark = a.long_decimal_ || b.long_decimal_;
    if (a.is_exact() && b.is_exact()) return Constant(a.value_ + b.value_).marked(mark);
    const Constant::Ball sum = a.ball().combined(arb_add, b.ball());
    if (arb_contains_zero(sum.raw())) return {};
    return (a.is_exact() || b.is_exact() ? Constant::irrational(sum) : Constant::recognised(sum)).marked(mark);
}

Constant operator*(const Constant& a, const Constant& b) {
    const bool mark = a.long_decimal_ || b.long_decimal_;
    if ((a.is_exact() && b.is_exact()) || a.value_.sign() == 0 || b.value_.sign() == 0) {
        return Constant(a.value_ * b.value_).marked(mark);
    }
    const Constant::Ball product = a.ball().combined(arb_mul, b.ball());
    return (a.is_exact() || b.is_exact() ? Constant::irrational(product) : Constant::recognised(product)).marked(mark);
}

bool operator==(const Constant& a, const Constant& b) {
    if (a.is_exact() != b.is_exact() || a.long_decimal_ != b.long_decimal_ || a.value_ != b.value_) return false;
    return a.is_exact() || arb_overlaps(a.ball_->raw(), b.ball_->raw());
}

}  // namespace zeroset
