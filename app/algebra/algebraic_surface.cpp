#include "app/algebra/algebraic_surface.hpp"

#include <algorithm>
#include <utility>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/algebra/coprime_factors.hpp"
#include "app/algebra/expansion.hpp"
#include "app/algebra/expression_builder.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;

constexpr double analysis_seconds = 2.5;

// The formula as a product of powers of nodes that are no products themselves.
struct WrittenProduct {
    std::vector<int> nodes;
    std::vector<int> exponents;
    int sign = 1;
};

WrittenProduct take_apart(const Expression& expression) {
    WrittenProduct product;
    std::vector<int> exponents(expression.nodes.size());
    exponents.back() = 1;
    for (int id = static_cast<int>(exponents.size()) - 1; id >= 0; --id) {
        const Expression::Node& node = expression.nodes[id];
        const int exponent = exponents[id];
        if (exponent == 0) continue;
        if (node.kind == Kind::multiply) {
            exponents[node.left] += exponent;
            exponents[node.right] += exponent;
        } else if (node.kind == Kind::power) {
            exponents[node.left] += exponent * node.index;
        } else if (node.kind == Kind::negate) {
            exponents[node.left] += exponent;
            if (exponent % 2 == 1) product.sign = -product.sign;
        } else {
            product.nodes.push_back(id);
            product.exponents.push_back(exponent);
        }
    }
    return product;
}

// Multiplicative, as the order of terms is.
int leading_sign(const Polynomial& polynomial) { return fmpq_sgn(polynomial.raw()->content); }

bool has_irrational_constant(const Expression& expression) {
    return std::ranges::any_of(expression.nodes, &Expression::Node::rounded);
}

enum class Parity { even, odd };

// The product of the factors whose multiplicity has this parity, with this sign of its leading term.
Form product_form(const Expression& expression, const std::vector<Factor>& factors, Parity parity, int sign,
                  WorkBudget& budget) {
    std::vector<const Factor*> chosen;
    for (const Factor& factor : factors) {
        if ((factor.multiplicity % 2 == 1) == (parity == Parity::odd)) chosen.push_back(&factor);
    }
    Form form{Polynomial(Rational(1)), std::nullopt};
    for (const Factor* factor : chosen) form.expanded = bounded_product(form.expanded, factor->polynomial, budget);
    const bool flip = leading_sign(form.expanded) != sign;
    if (flip) form.expanded = -form.expanded;
    if (std::all_of(chosen.begin(), chosen.end(), [](const Factor* f) { return f->node == not_written; })) return form;

    ExpressionBuilder builder(budget.stop());
    ExpressionBuilder::Value product = builder.constant(flip ? -1 : 1);
    for (const Factor* factor : chosen) {
        product = builder.multiply(product, factor->node == not_written
                                                ? builder.polynomial(factor->polynomial, expression)
                                                : builder.insert(subexpression(expression, factor->node)));
    }
    form.written = builder.expression(product);
    return form;
}

AlgebraicSurface analyse_without(const Expression& expression, const AlgebraicSurface* unwanted,
                                 const std::stop_token& stop) {
    WorkBudget budget(analysis_seconds, stop);
    const WrittenProduct product = take_apart(expression);
    std::vector<int> wanted = product.nodes;
    wanted.push_back(static_cast<int>(expression.nodes.size()) - 1);
    std::vector<Polynomial> expanded = expand_nodes(expression, wanted, budget);

    const Form one{Polynomial(Rational(1)), std::nullopt};
    AlgebraicSurface surface{{std::move(expanded.back()), expression}, one, one};
    if (surface.whole.expanded.degree() < 0) return surface;

    CoprimeFactors coprime(budget);
    int sign = product.sign;
    for (std::size_t i = 0; i < product.nodes.size(); ++i) {
        if (product.exponents[i] % 2 == 1) sign *= leading_sign(expanded[i]);
        const bool rounded = has_irrational_constant(subexpression(expression, product.nodes[i]));
        coprime.add({std::move(expanded[i]), product.exponents[i], rounded, product.nodes[i]});
    }
    if (unwanted != nullptr) {
        const bool rounded = unwanted->whole.written && has_irrational_constant(*unwanted->whole.written);
        for (const Form* form : {&unwanted->odd, &unwanted->even}) {
            if (coprime.remove(form->expanded, rounded)) surface.lost_factor = true;
        }
    }
    const std::vector<Factor>& factors = coprime.factors();
    if (!surface.lost_factor &&
        std::all_of(factors.begin(), factors.end(), [](const Factor& factor) { return factor.multiplicity == 1; })) {
        surface.odd = surface.whole;
    } else {
        surface.odd = product_form(expression, factors, Parity::odd, sign, budget);
        surface.even = product_form(expression, factors, Parity::even, 1, budget);
    }
    return surface;
}

}  // namespace

Polynomial expand(const Expression& expression, const std::stop_token& stop) {
    WorkBudget budget(analysis_seconds, stop);
    return expand_within(expression, budget);
}

AlgebraicSurface analyse(const Expression& expression, const std::stop_token& stop) {
    return analyse_without(expression, nullptr, stop);
}

AlgebraicSurface analyse_curve(const Expression& expression, const AlgebraicSurface& surface,
                               const std::stop_token& stop) {
    return analyse_without(expression, &surface, stop);
}

std::vector<AlgebraicSurface> components(const AlgebraicSurface& surface, const std::stop_token& stop) {
    // FLINT's factoring cannot be stopped. Up to this size it takes milliseconds.
    constexpr double most_bits_to_factor = 1e6;
    constexpr int highest_degree_to_factor = 24;
    const Form one{Polynomial(Rational(1)), std::nullopt};
    std::vector<AlgebraicSurface> found;
    const auto keep = [&](Polynomial polynomial, const Expression& written) {
        const Form form{std::move(polynomial), written};
        found.push_back({form, form, one});
    };
    for (const Form* form : {&surface.odd, &surface.even}) {
        if (form->expanded.degree() <= 0) continue;
        const Expression formula = formula_of(*form, surface);
        for (const int node : take_apart(formula).nodes) {
            const Expression written = subexpression(formula, node);
            Polynomial part = written.nodes.size() == formula.nodes.size() ? form->expanded : expand(written, stop);
            if (part.degree() <= 0) continue;
            const bool quick =
                part.degree() <= highest_degree_to_factor && size_of(part).total_bits() <= most_bits_to_factor;
            const std::vector<Power> factors = quick ? irreducible_factors(part) : std::vector<Power>{};
            if (factors.size() <= 1) {
                keep(std::move(part), written);
                continue;
            }
            for (const Power& factor : factors) {
                ExpressionBuilder builder(stop);
                keep(factor.base, builder.expression(builder.polynomial(factor.base, written)));
            }
        }
    }
    return found;
}

Expression formula_of(const Form& form, const AlgebraicSurface& surface) {
    if (form.written) return *form.written;
    ExpressionBuilder builder;
    return builder.expression(builder.polynomial(form.expanded, surface.whole.written.value_or(Expression{})));
}

}  // namespace zeroset
