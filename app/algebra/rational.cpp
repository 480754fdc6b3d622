#include "app/algebra/rational.hpp"

#include <flint/fmpz.h>
#include <mpfr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "app/algebra/constant.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

class BigFloat {
public:
    BigFloat(const Rational& value, long bits, mpfr_rnd_t rounding) {
        mpq_t fraction;
        mpq_init(fraction);
        fmpz_get_mpz(mpq_numref(fraction), fmpq_numref(value.raw()));
        fmpz_get_mpz(mpq_denref(fraction), fmpq_denref(value.raw()));
        mpfr_init2(value_, bits);
        inexact_ = mpfr_set_q(value_, fraction, rounding) != 0;
        mpq_clear(fraction);
    }
    BigFloat(const BigFloat&) = delete;
    BigFloat& operator=(const BigFloat&) = delete;
    ~BigFloat() { mpfr_clear(value_); }

    mpfr_ptr raw() { return value_; }
    bool inexact() const { return inexact_; }

private:
    mpfr_t value_;
    bool inexact_;
};

void require_finite(double value) {
    if (!std::isfinite(value)) throw InputError("a number must be finite, not " + std::to_string(value));
}

// Divides the whole number `value` by `factor` as often as it can, and says how often.
long remove_factor(Rational& value, long factor) {
    fmpz* number = fmpq_numref(value.raw());
    return fmpz_remove(number, number, fmpq_numref(Rational(factor).raw()));
}

// The number digits * 10^exponent.
std::string place_decimal_point(std::string digits, long exponent) {
    constexpr long most_padding = 6;
    const long before_point = static_cast<long>(digits.size()) + exponent;
    if (exponent >= 0 && exponent <= most_padding) return digits + std::string(exponent, '0');
    if (exponent < 0 && before_point > 0) return digits.insert(before_point, ".");
    if (exponent < 0 && -before_point < most_padding) return "0." + std::string(-before_point, '0') + digits;
    if (digits.size() > 1) digits.insert(1, ".");
    return digits + "e" + std::to_string(before_point - 1);
}

}  // namespace

Rational::Rational(long numerator, long denominator) {
    if (denominator == 0) throw std::domain_error("a fraction with denominator 0");
    fmpq_init(value_);
    fmpz_set_si(fmpq_numref(value_), numerator);
    if (denominator == 1) return;
    fmpz_set_si(fmpq_denref(value_), denominator);
    fmpq_canonicalise(value_);
}

Rational::Rational(const Rational& other) {
    fmpq_init(value_);
    fmpq_set(value_, other.value_);
}

Rational::Rational(Rational&& other) noexcept {
    fmpq_init(value_);
    fmpq_swap(value_, other.value_);
}

Rational& Rational::operator=(Rational other) noexcept {
    fmpq_swap(value_, other.value_);
    return *this;
}

Rational::~Rational() { fmpq_clear(value_); }

Rational Rational::from_double(double value) {
    require_finite(value);
    constexpr int mantissa_bits = 53;
    int exponent = 0;
    const double mantissa = std::ldexp(std::frexp(value, &exponent), mantissa_bits);
    return Rational(static_cast<long>(mantissa)).times_power_of_two(exponent - mantissa_bits);
}

Rational Rational::shortest_decimal(double value) {
    require_finite(value);
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    const Rational magnitude = Constant::decimal({text.data(), end}).value();
    return value < 0 ? -magnitude : magnitude;
}

double Rational::to_double() const {
    constexpr long exact_bits = 53;
    if (bit_size() <= exact_bits) return fmpz_get_d(fmpq_numref(value_)) / fmpz_get_d(fmpq_denref(value_));
    // Rounding to odd first makes the second rounding right, also for subnormal results.
    constexpr long bits = 64;
    BigFloat truncated(*this, bits, MPFR_RNDZ);
    if (truncated.inexact() && mpfr_min_prec(truncated.raw()) < bits) {
        (sign() > 0 ? mpfr_nextabove : mpfr_nextbelow)(truncated.raw());
    }
    return mpfr_get_d(truncated.raw(), MPFR_RNDN);
}

std::string Rational::to_string() const {
    std::string text(fmpz_sizeinbase(fmpq_numref(value_), 10) + fmpz_sizeinbase(fmpq_denref(value_), 10) + 3, '\0');
    fmpq_get_str(text.data(), 10, value_);
    text.resize(std::strlen(text.c_str()));
    return text;
}

std::string Rational::to_shortest_string() const {
    if (sign() == 0) return "0";
    std::string fraction = to_string();
    Rational rest;
    fmpz_set(fmpq_numref(rest.value_), fmpq_denref(value_));
    const long twos = remove_factor(rest, 2);
    const long places = std::max(twos, remove_factor(rest, 5));
    if (rest != 1) return fraction;

    Rational digits(10);
    fmpq_pow_si(digits.value_, digits.value_, places);
    digits = digits * *this * sign();
    const long exponent = remove_factor(digits, 10) - places;
    const std::string decimal = (sign() < 0 ? "-" : "") + place_decimal_point(digits.to_string(), exponent);
    return decimal.size() <= fraction.size() ? decimal : fraction;
}

std::string Rational::to_decimal(int digits) const {
    std::string text(digits + 32, '\0');
    BigFloat value(*this, 4L * digits + 64, MPFR_RNDN);
    mpfr_exp_t point = 0;
    mpfr_abs(value.raw(), value.raw(), MPFR_RNDN);
    mpfr_get_str(text.data(), &point, 10, digits, value.raw(), MPFR_RNDN);
    text.resize(std::strlen(text.c_str()));
    text.resize(text.find_last_not_of('0') + 1);
    if (text.empty()) return "0";
    return (sign() < 0 ? "-" : "") + place_decimal_point(text, point - static_cast<long>(text.size()));
}

bool Rational::is_integer() const { return fmpz_is_one(fmpq_denref(value_)); }

long Rational::bit_size() const { return static_cast<long>(fmpq_height_bits(value_)); }

int Rational::sign() const { return fmpq_sgn(value_); }

long Rational::log2_magnitude() const {
    return static_cast<long>(fmpz_bits(fmpq_numref(value_))) - static_cast<long>(fmpz_bits(fmpq_denref(value_)));
}

Rational Rational::times_power_of_two(long exponent) const {
    Rational result;
    if (sign() != 0) (exponent >= 0 ? fmpq_mul_2exp : fmpq_div_2exp)(result.value_, value_, std::labs(exponent));
    return result;
}

Rational Rational::operator-() const {
    Rational result;
    fmpq_neg(result.value_, value_);
    return result;
}

Rational operator+(const Rational& a, const Rational& b) {
    Rational sum;
    fmpq_add(sum.value_, a.value_, b.value_);
    return sum;
}

Rational operator-(const Rational& a, const Rational& b) {
    Rational difference;
    fmpq_sub(difference.value_, a.value_, b.value_);
    return difference;
}

Rational operator*(const Rational& a, const Rational& b) {
    Rational product;
    fmpq_mul(product.value_, a.value_, b.value_);
    return product;
}

Rational operator/(const Rational& a, const Rational& b) {
    if (b.sign() == 0) throw std::domain_error("division of a fraction by 0");
    Rational quotient;
    fmpq_div(quotient.value_, a.value_, b.value_);
    return quotient;
}

bool operator==(const Rational& a, const Rational& b) { return fmpq_equal(a.value_, b.value_); }

std::strong_ordering operator<=>(const Rational& a, const Rational& b) { return fmpq_cmp(a.value_, b.value_) <=> 0; }

}  // namespace zeroset
