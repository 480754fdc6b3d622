#include "app/algebra/ideal.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/algebra/coprime_factors.hpp"
#include "app/algebra/expression_builder.hpp"
#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

constexpr double ideal_seconds = 2.5;

// A formula among them that has inexact constants, if there is one. What is computed from them is as inexact.
Expression least_exact(const std::vector<AlgebraicSurface>& equations) {
    const auto is_inexact = [](const Expression::Node& node) { return node.rounded || node.long_decimal; };
    for (const AlgebraicSurface& each : equations) {
        if (each.whole.written && std::ranges::any_of(each.whole.written->nodes, is_inexact))
            return *each.whole.written;
    }
    return {};
}

bool is_rounded(const AlgebraicSurface& equation) {
    return equation.whole.written && std::ranges::any_of(equation.whole.written->nodes, &Expression::Node::rounded);
}

Factor without_repeats(const AlgebraicSurface& equation) {
    return {equation.odd.expanded * equation.even.expanded, 1, is_rounded(equation)};
}

Expression written_out(const Polynomial& polynomial, const Expression& source, const std::stop_token& stop) {
    ExpressionBuilder builder(stop);
    return builder.expression(builder.polynomial(polynomial, source));
}

// Without the terms that only the rounding of irrational constants has kept from cancelling.
Polynomial without_dust(const Polynomial& polynomial) {
    constexpr long dust_bits = irrational_bits - 40;
    std::vector<Term> terms = polynomial.terms();
    long largest = std::numeric_limits<long>::min();
    for (const Term& term : terms) largest = std::max(largest, term.coefficient.log2_magnitude());
    std::erase_if(terms, [&](const Term& term) { return term.coefficient.log2_magnitude() < largest - dust_bits; });
    return Polynomial(terms);
}

// It vanishes on the common zeros, and does not depend on this axis. 0 if it is too costly, as FLINT cannot be stopped.
Polynomial shadow_along(int axis, const Polynomial& a, const Polynomial& b) {
    constexpr double most_work = 3e9;
    const auto order = [axis](const Polynomial& p) {
        return static_cast<double>(fmpq_mpoly_degree_si(p.raw(), axis, Polynomial::context()));
    };
    if (order(a) == 0) return a;
    if (order(b) == 0) return b;
    const double degree = a.degree() * b.degree(), terms = degree * degree / 2;
    const double bits = size_of(a).bits * order(b) + size_of(b).bits * order(a) + 64;
    Polynomial shadow;
    if (degree > max_degree || terms * terms * bits * std::min(order(a), order(b)) > most_work ||
        fmpq_mpoly_resultant(shadow.raw(), a.raw(), b.raw(), axis, Polynomial::context()) == 0) {
        return {};
    }
    return shadow;
}

// The first of `factors`, and a combination of the others that is coprime to it.
std::optional<std::pair<Polynomial, Polynomial>> coprime_pair(const std::vector<Factor>& factors, WorkBudget& budget) {
    Polynomial other;
    bool rounded = false;
    for (std::size_t i = 1; i < factors.size(); ++i) {
        if (!common_factor(factors[0], factors[i], budget)) return {{factors[0].polynomial, factors[i].polynomial}};
        other = Polynomial(Rational(37, 11)) * other + factors[i].polynomial;
        rounded = rounded || factors[i].rounded;
    }
    if (other.degree() < 1 || common_factor(factors[0], {other, 1, rounded}, budget)) return std::nullopt;
    return {{factors[0].polynomial, other}};
}

}  // namespace

SplitIdeal split_ideal(const std::vector<Expression>& generators, const std::stop_token& stop) {
    const auto constant = [&](long value) { return written_out(Polynomial(Rational(value)), {}, stop); };
    SplitIdeal split{constant(1), {}};
    std::vector<AlgebraicSurface> equations;
    for (const Expression& generator : generators) {
        AlgebraicSurface equation = analyse(generator, stop);
        if (equation.whole.expanded.degree() == 0) return {constant(1), {}};
        if (equation.whole.expanded.degree() < 0) continue;
        equations.push_back(std::move(equation));
        split.rest.push_back(generator);
    }
    if (split.rest.size() < 2) return {split.rest.empty() ? constant(0) : split.rest[0], {}};

    WorkBudget budget(ideal_seconds, stop);
    Factor common = without_repeats(equations[0]);
    for (std::size_t i = 1; i < equations.size(); ++i) {
        const Factor next = without_repeats(equations[i]);
        std::optional<CommonFactor> parts = common_factor(common, next, budget);
        if (!parts) return split;
        common = {std::move(parts->common), 1, common.rounded || next.rounded};
    }
    const Expression source = least_exact(equations);
    split = {written_out(common.polynomial, source, stop), {}};
    for (const AlgebraicSurface& equation : equations) {
        const std::optional<CommonFactor> parts = common_factor(without_repeats(equation), common, budget);
        if (!parts) throw InputError("the equations nearly share a factor, which cannot be taken out");
        if (parts->rest_of_first.degree() < 1) return {split.common, {}};
        split.rest.push_back(written_out(parts->rest_of_first, source, stop));
    }
    return split;
}

std::vector<AlgebraicSurface> transverse_equations(const std::vector<AlgebraicSurface>& equations,
                                                   const std::stop_token& stop) {
    std::vector<Factor> factors;
    factors.reserve(equations.size());
    for (const AlgebraicSurface& equation : equations) factors.push_back(without_repeats(equation));
    std::ranges::stable_sort(factors, {}, [](const Factor& factor) { return factor.polynomial.degree(); });
    const bool rounded = std::ranges::any_of(factors, &Factor::rounded);
    const Expression source = least_exact(equations);

    WorkBudget budget(ideal_seconds, stop);
    const auto pair = coprime_pair(factors, budget);
    std::vector<AlgebraicSurface> found;
    bool repeats = false;
    for (int axis = 0; pair && axis < 3; ++axis) {
        const Polynomial shadow = shadow_along(axis, pair->first, pair->second);
        if (shadow.degree() < 1) continue;
        CoprimeFactors parts(budget);
        parts.add({rounded ? without_dust(shadow) : shadow, 1, rounded});
        Polynomial product(Rational(1));
        for (const Factor& part : parts.factors()) {
            product = bounded_product(product, part.polynomial, budget);
            repeats = repeats || part.multiplicity > 1;
        }
        if (product.degree() < 1) continue;
        const Form form{product, written_out(product, source, stop)};
        found.push_back({form, form, {Polynomial(Rational(1)), std::nullopt}});
    }
    if (!repeats) found.clear();
    return found;
}

}  // namespace zeroset
