#include "app/algebra/bounded_arithmetic.hpp"

#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

// In nanoseconds.
constexpr double call_cost = 500;
constexpr double dense_cost_per_bit = 3;
// A dense product needs about ten times its own size as working memory.
constexpr double max_dense_bits = 1L << 29;

void admit(const PolynomialSize& result, double cost, WorkBudget& budget) {
    if (std::max(result.bits, result.content_bits) > max_coefficient_bits) refuse_expansion_size();
    if (result.total_bits() > max_polynomial_bits) refuse_expansion_size();
    budget.spend(call_cost + cost + gcd_cost(result.content_bits) + result.total_bits() / 64);
}

// The degrees in x, y and z, and in all of them.
using Degrees = std::array<double, 4>;

Degrees degrees_of(const Polynomial& polynomial) {
    std::array<slong, 3> each{};
    fmpq_mpoly_degrees_si(each.data(), polynomial.raw(), Polynomial::context());
    Degrees result{};
    std::copy(each.begin(), each.end(), result.begin());
    result[3] = polynomial.degree();
    return result;
}

double monomials_in_box(const Degrees& degrees) { return (degrees[0] + 1) * (degrees[1] + 1) * (degrees[2] + 1); }

// The number of ways to pick `count` of `kinds` things, with repetition.
double multisets(double kinds, double count) {
    double result = 1;
    for (int i = 1; i <= count; ++i) result *= (kinds - 1 + i) / i;
    return result;
}

double most_terms(const Degrees& degrees) { return std::min(monomials_in_box(degrees), multisets(4, degrees[3])); }

}  // namespace

void refuse_expansion_size() {
    throw InputError("the formula's coefficients grow too long when it is multiplied out: use shorter numbers");
}

double PolynomialSize::total_bits() const {
    constexpr double word_bits = 62;
    const double overhead = bits <= word_bits ? 128 : 384;
    return terms * (bits + overhead) + 2 * content_bits;
}

PolynomialSize size_of(const Polynomial& polynomial) {
    return {static_cast<double>(polynomial.term_count()),
            static_cast<double>(std::labs(fmpz_mpoly_max_bits(polynomial.raw()->zpoly))),
            static_cast<double>(fmpq_height_bits(polynomial.raw()->content))};
}

Polynomial bounded_sum(const Polynomial& a, const Polynomial& b, WorkBudget& budget) {
    const PolynomialSize left = size_of(a);
    const PolynomialSize right = size_of(b);
    // Over their common content, a's whole coefficients grow by the ratio's numerator and b's by its denominator.
    Rational ratio(1);
    if (left.terms > 0 && right.terms > 0) fmpq_div(ratio.raw(), a.raw()->content, b.raw()->content);
    const auto left_scale = static_cast<double>(fmpz_bits(fmpq_numref(ratio.raw())));
    const auto right_scale = static_cast<double>(fmpz_bits(fmpq_denref(ratio.raw())));

    PolynomialSize sum{left.terms + right.terms, std::max(left.bits + left_scale, right.bits + right_scale),
                       std::max(left.content_bits, right.content_bits)};
    if (sum.total_bits() > max_polynomial_bits)
        sum.terms = std::min(sum.terms, multisets(4, std::max(a.degree(), b.degree())));
    const double scaling =
        left.terms * product_cost(left.bits, left_scale) + right.terms * product_cost(right.bits, right_scale);
    admit(sum, 2 * scaling + gcd_cost(sum.bits), budget);
    return a + b;
}

Polynomial bounded_product(const Polynomial& a, const Polynomial& b, WorkBudget& budget) {
    const PolynomialSize left = size_of(a);
    const PolynomialSize right = size_of(b);
    const double fewer_terms = std::min(left.terms, right.terms);
    PolynomialSize size{left.terms * right.terms, left.bits + right.bits + std::log2(fewer_terms + 1),
                        left.content_bits + right.content_bits};
    const double sparse_cost = size.terms * product_cost(left.bits, right.bits);
    if (fewer_terms <= 1) {
        admit(size, sparse_cost, budget);
        return a * b;
    }

    Degrees degrees = degrees_of(a);
    const Degrees other = degrees_of(b);
    for (std::size_t i = 0; i < degrees.size(); ++i) degrees[i] += other[i];
    size.terms = std::min(size.terms, most_terms(degrees));
    const double dense_bits = monomials_in_box(degrees) * (size.bits + 32);
    const bool dense = dense_bits <= max_dense_bits && dense_bits * dense_cost_per_bit < sparse_cost;
    admit(size, dense ? dense_bits * dense_cost_per_bit : sparse_cost, budget);

    // Left to choose, FLINT takes the dense method whatever memory that needs.
    Polynomial product;
    const auto multiply_by = [&](auto method) {
        return method(product.raw()->zpoly, a.raw()->zpoly, b.raw()->zpoly, Polynomial::context()->zctx);
    };
    const bool fills_array = left.terms * right.terms > monomials_in_box(degrees) / 4;
    const bool done = dense ? multiply_by(fmpz_mpoly_mul_dense) : fills_array && multiply_by(fmpz_mpoly_mul_array);
    if (!done) multiply_by(fmpz_mpoly_mul_johnson);
    fmpq_mul(product.raw()->content, a.raw()->content, b.raw()->content);
    return product;
}

Polynomial bounded_power(const Polynomial& base, int exponent, WorkBudget& budget) {
    if (exponent == 1 || base.term_count() == 0) return base;
    // FLINT's method costs the base's length for each term of the result, which squaring beats for a long base.
    constexpr long long_base = 100;
    if (exponent == 2 || base.term_count() > long_base) {
        const Polynomial root = bounded_power(base, exponent / 2, budget);
        const Polynomial square = bounded_product(root, root, budget);
        return exponent % 2 == 0 ? square : bounded_product(square, base, budget);
    }

    const PolynomialSize size = size_of(base);
    Degrees degrees = degrees_of(base);
    for (double& degree : degrees) degree *= exponent;
    const PolynomialSize result{std::min(multisets(size.terms, exponent), most_terms(degrees)),
                                exponent * (size.bits + std::log2(size.terms)), exponent * size.content_bits};
    admit(result, result.terms * size.terms * (50 + 2 * product_cost(result.bits, size.bits)), budget);
    Polynomial power;
    if (!fmpq_mpoly_pow_ui(power.raw(), base.raw(), exponent, Polynomial::context())) refuse_expansion_size();
    return power;
}

}  // namespace zeroset
