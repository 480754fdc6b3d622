#include "app/algebra/rounded_factors.hpp"

#include <flint/fmpz.h>

#include <algorithm>
#include <climits>
#include <functional>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/algebra/limits.hpp"
#include "app/algebra/simple_roots.hpp"

// Euclid's algorithm takes the polynomial apart along each of a grid of parallel lines, where it has one variable.
// The parts on those lines are then interpolated, and their product is checked.
namespace zeroset {
namespace {

constexpr int highest_degree = 32;
constexpr double most_bits = 4e6;
constexpr long euclid_bits = 320;
constexpr long vanishing_bits = 112;  // What has cancelled by this much is taken for 0, until the check.
constexpr long checked_bits = 150;
constexpr double cost_of_term = 2'000;  // In nanoseconds, on one line.

using Polynomials = std::vector<Polynomial>;

long log2_size(const Polynomial& polynomial) {
    const fmpq* content = polynomial.raw()->content;
    return std::labs(fmpz_mpoly_max_bits(polynomial.raw()->zpoly)) +
           static_cast<long>(fmpz_bits(fmpq_numref(content))) - static_cast<long>(fmpz_bits(fmpq_denref(content)));
}

Rational rounded(const Rational& value, long bits) {
    const long shift = bits - value.log2_magnitude();
    const Rational scaled = value.times_power_of_two(shift) + Rational(1, 2);
    Rational whole;
    fmpz_fdiv_q(fmpq_numref(whole.raw()), fmpq_numref(scaled.raw()), fmpq_denref(scaled.raw()));
    return whole.times_power_of_two(-shift);
}

// With the leading coefficient 1 and the others rounded, and without terms below 2^least.
Polynomial monic(const Polynomial& polynomial, long bits = euclid_bits, long least = LONG_MIN) {
    std::vector<Term> terms = polynomial.terms();
    std::erase_if(terms, [&](const Term& term) { return term.coefficient.log2_magnitude() < least; });
    const Rational leading = terms.empty() ? 1 : terms.front().coefficient;
    for (Term& term : terms) term.coefficient = rounded(term.coefficient / leading, bits);
    return Polynomial(terms);
}

std::pair<Polynomial, Polynomial> quotient_and_remainder(const Polynomial& a, const Polynomial& b) {
    std::pair<Polynomial, Polynomial> result;
    fmpq_mpoly_divrem(result.first.raw(), result.second.raw(), a.raw(), b.raw(), Polynomial::context());
    return result;
}

// These two are for polynomials in z alone.
Polynomial quotient(const Polynomial& a, const Polynomial& b) { return monic(quotient_and_remainder(a, b).first); }

Polynomial common_divisor(Polynomial a, Polynomial b) {
    for (b = monic(b); b.degree() >= 0; std::swap(a, b)) {
        a = monic(quotient_and_remainder(a, b).second, euclid_bits, log2_size(a) - vanishing_bits);
    }
    return monic(a);
}

Polynomial composed(const Polynomial& polynomial, std::array<Polynomial, 3> coordinates) {
    const std::array pointers{coordinates[0].raw(), coordinates[1].raw(), coordinates[2].raw()};
    Polynomial result;
    const int done = fmpq_mpoly_compose_fmpq_mpoly(result.raw(), polynomial.raw(), pointers.data(),
                                                   Polynomial::context(), Polynomial::context());
    if (!done) refuse_expansion_size();
    return result;
}

Polynomial magnified(const Polynomial& polynomial, long exponent) {
    std::vector<Term> terms = polynomial.terms();
    for (Term& term : terms) term.coefficient = term.coefficient.times_power_of_two(exponent * term.degree());
    return Polynomial(terms);
}

// The exponent of the length at which the terms of lowest and of highest degree are equally large.
long natural_scale(const Polynomial& polynomial) {
    std::vector<long> sizes(polynomial.degree() + 1, LONG_MIN);
    int lowest = polynomial.degree();
    for (const Term& term : polynomial.terms()) {
        sizes[term.degree()] = std::max(sizes[term.degree()], term.coefficient.log2_magnitude());
        lowest = std::min(lowest, term.degree());
    }
    return (sizes[lowest] - sizes.back()) / std::max(1, polynomial.degree() - lowest);
}

// Line (i, j) has x = node(i) + slope[0] z and y = node(j) + slope[1] z. Any numbers serve that no surface is special
// for.
Polynomial slanted(int axis) { return Polynomial(Rational(axis == 0 ? 379 : -653, 1024)) * Polynomial::variable(2); }
Rational node(int i) { return Rational(i % 2 == 0 ? 128 * i + 211 : 83 - 128 * i, 1024); }

// 1 on the lines with this index along the axis, and 0 on the other `count` - 1.
Polynomial lagrange(int axis, int index, int count) {
    Polynomial result(Rational(1));
    for (int other = 0; other < count; ++other) {
        if (other == index) continue;
        result = result * (Polynomial::variable(axis) - slanted(axis) - Polynomial(node(other))) *
                 Polynomial(1 / (node(index) - node(other)));
    }
    return result;
}

bool is_worth_trying(const Polynomial& polynomial) {
    return polynomial.degree() >= 1 && polynomial.degree() <= highest_degree &&
           size_of(polynomial).total_bits() <= most_bits;
}

// From the given polynomials on one line to their monic parts there, or to nothing if there is nothing to find.
using Splitter = std::function<Polynomials(const Polynomials&)>;

// The polynomials in space that have those parts on every line. Empty if the lines disagree.
Polynomials split_in_space(Polynomials given, const Splitter& split, WorkBudget& budget) {
    if (!std::ranges::all_of(given, is_worth_trying) || proves_simple_roots(given)) return {};
    const long scale = natural_scale(given[0]);
    for (Polynomial& polynomial : given) polynomial = magnified(monic(polynomial), scale);
    const auto on_line = [&](int i, int j) {
        Polynomials restricted;
        for (const Polynomial& polynomial : given) {
            budget.spend(cost_of_term * polynomial.term_count());
            restricted.push_back(composed(polynomial, {Polynomial(node(i)) + slanted(0),
                                                       Polynomial(node(j)) + slanted(1), Polynomial::variable(2)}));
        }
        return split(restricted);
    };
    const Polynomials first = on_line(0, 1);
    if (first.empty()) return {};

    const int count = std::ranges::max(first, {}, &Polynomial::degree).degree() + 1;
    std::vector<int> degrees;
    for (const Polynomial& part : first) degrees.push_back(part.degree());
    Polynomials parts(first.size());
    for (int i = 0; i < count; ++i) {
        Polynomials row(first.size());
        for (int j = 0; j < count; ++j) {
            const Polynomials here = on_line(i, j);
            if (!std::ranges::equal(here, degrees, {}, &Polynomial::degree)) return {};
            const Polynomial weight = lagrange(1, j, count);
            for (std::size_t k = 0; k < here.size(); ++k) row[k] = row[k] + here[k] * weight;
        }
        const Polynomial weight = lagrange(0, i, count);
        for (std::size_t k = 0; k < row.size(); ++k) parts[k] = parts[k] + row[k] * weight;
    }
    for (Polynomial& part : parts) {
        part = magnified(monic(part, irrational_bits, log2_size(part) - vanishing_bits), -scale);
    }
    return parts;
}

Polynomial without_signs(const Polynomial& polynomial) {
    std::vector<Term> terms = polynomial.terms();
    for (Term& term : terms) term.coefficient = term.coefficient * term.coefficient.sign();
    return Polynomial(terms);
}

// Whether each coefficient is that of a multiple of the product, but for rounding in the terms that add up to it.
bool is_product(const Polynomial& polynomial, const std::vector<Power>& powers, WorkBudget& budget) {
    Polynomial product(Rational(1)), bound(Rational(1));
    for (const auto& [base, exponent] : powers) {
        product = bounded_product(product, bounded_power(base, exponent, budget), budget);
        bound = bounded_product(bound, bounded_power(without_signs(base), exponent, budget), budget);
    }
    if (product.degree() != polynomial.degree()) return false;
    const Polynomial multiple(product.terms().front().coefficient / polynomial.terms().front().coefficient);
    const Polynomial spare = bound * Polynomial(Rational(1).times_power_of_two(-checked_bits)) -
                             without_signs(product - multiple * polynomial);
    return std::ranges::all_of(spare.terms(), [](const Term& term) { return term.coefficient.sign() > 0; });
}

// Element k has the roots of multiplicity k + 1.
Polynomials by_multiplicity(const Polynomials& given) {
    Polynomial repeated = common_divisor(given[0], given[0].derivative(2));
    if (repeated.degree() <= 0) return {};
    Polynomials parts;
    for (Polynomial distinct = quotient(given[0], repeated); distinct.degree() > 0;) {
        if (std::ssize(parts) == given[0].degree()) return {};
        const Polynomial further = common_divisor(repeated, distinct);
        parts.push_back(quotient(distinct, further));
        repeated = quotient(repeated, further);
        distinct = further;
    }
    return parts;
}

Polynomials common_and_rest(const Polynomials& given) {
    const Polynomial common = common_divisor(given[0], given[1]);
    if (common.degree() <= 0) return {};
    return {common, quotient(given[0], common), quotient(given[1], common)};
}

}  // namespace

std::vector<Power> rounded_powers(const Polynomial& polynomial, WorkBudget& budget) {
    if (polynomial.degree() < 2) return {};
    std::vector<Power> powers;
    int exponent = 0;
    for (Polynomial& part : split_in_space({polynomial}, by_multiplicity, budget)) {
        ++exponent;
        if (part.degree() > 0) powers.push_back({std::move(part), exponent});
    }
    if (powers.empty() || !is_product(polynomial, powers, budget)) return {};
    return powers;
}

std::optional<CommonFactor> rounded_common_factor(const Polynomial& first, const Polynomial& second,
                                                  WorkBudget& budget) {
    const Polynomials parts = split_in_space({first, second}, common_and_rest, budget);
    if (parts.empty() || !is_product(first, {{parts[0]}, {parts[1]}}, budget) ||
        !is_product(second, {{parts[0]}, {parts[2]}}, budget)) {
        return std::nullopt;
    }
    return CommonFactor{parts[0], parts[1], parts[2]};
}

}  // namespace zeroset
