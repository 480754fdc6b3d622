#include "app/algebra/algebraic_surface.hpp"

#include <flint/fmpq_mpoly_factor.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/algebra/expansion.hpp"
#include "app/algebra/expression_builder.hpp"
#include "app/algebra/line_image.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;

constexpr double analysis_seconds = 2.5;
constexpr int not_written = -1;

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

struct Factor {
    Factor(Polynomial value, int exponent, int written_as = not_written)
        : polynomial(std::move(value)), image(polynomial), multiplicity(exponent), node(written_as) {}

    Polynomial polynomial;
    LineImage image;
    int multiplicity;
    int node;
};

// Square-free, pairwise coprime factors, whose product is that of all that were added, up to a constant.
class CoprimeFactors {
public:
    explicit CoprimeFactors(WorkBudget& budget) : budget_(budget) {}

    const std::vector<Factor>& factors() const { return factors_; }

    void add(Factor factor) {
        if (factor.polynomial.degree() <= 0) return;
        if (factor.image.proves_square_free()) return add_square_free(std::move(factor));

        pay_for_gcd(factor.polynomial);
        const auto clear = [](fmpq_mpoly_factor_struct* f) { fmpq_mpoly_factor_clear(f, Polynomial::context()); };
        fmpq_mpoly_factor_t parts;
        fmpq_mpoly_factor_init(parts, Polynomial::context());
        const std::unique_ptr<fmpq_mpoly_factor_struct, decltype(clear)> owner(parts, clear);
        require(fmpq_mpoly_factor_squarefree(parts, factor.polynomial.raw(), Polynomial::context()));
        for (long i = 0; i < parts->num; ++i) {
            Polynomial part;
            fmpq_mpoly_swap(part.raw(), parts->poly + i, Polynomial::context());
            add_square_free({std::move(part), factor.multiplicity * static_cast<int>(fmpz_get_si(parts->exp + i))});
        }
    }

private:
    void add_square_free(Factor factor) {
        const std::size_t earlier = factors_.size();
        for (std::size_t i = 0; i < earlier; ++i) {
            if (factor.image.proves_coprime_to(factors_[i].image)) continue;
            pay_for_gcd(factor.polynomial);
            pay_for_gcd(factors_[i].polynomial);
            Polynomial common;
            require(fmpq_mpoly_gcd(common.raw(), factor.polynomial.raw(), factors_[i].polynomial.raw(),
                                   Polynomial::context()));
            if (common.degree() == 0) continue;

            Factor shared(common, factor.multiplicity + factors_[i].multiplicity);
            divide(factor, shared);
            divide(factors_[i], shared);
            factors_.push_back(std::move(shared));
        }
        factors_.push_back(std::move(factor));
        std::erase_if(factors_, [](const Factor& each) { return each.polynomial.degree() == 0; });
    }

    // If that is all of `factor`, the divisor inherits its written form.
    static void divide(Factor& factor, Factor& divisor) {
        Polynomial quotient;
        require(fmpq_mpoly_divides(quotient.raw(), factor.polynomial.raw(), divisor.polynomial.raw(),
                                   Polynomial::context()));
        if (quotient.degree() == 0 && factor.node != not_written) {
            divisor.polynomial = factor.polynomial;
            divisor.node = factor.node;
        }
        factor = Factor(std::move(quotient), factor.multiplicity);
    }

    // Modular methods pass over all terms for each word of the coefficients and each degree.
    void pay_for_gcd(const Polynomial& polynomial) {
        const PolynomialSize size = size_of(polynomial);
        const double words = size.bits / 64 + 1;
        budget_.spend(size.terms * words * (60.0 * polynomial.degree() + 12 * words));
    }

    static void require(int succeeded) {
        if (!succeeded) throw InputError("the formula is too large to take its repeated factors apart");
    }

    WorkBudget& budget_;
    std::vector<Factor> factors_;
};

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
                                                ? builder.polynomial(factor->polynomial)
                                                : builder.insert(subexpression(expression, factor->node)));
    }
    form.written = builder.expression(product);
    return form;
}

}  // namespace

Polynomial expand(const Expression& expression, const std::stop_token& stop) {
    WorkBudget budget(analysis_seconds, stop);
    return expand_within(expression, budget);
}

AlgebraicSurface analyse(const Expression& expression, const std::stop_token& stop) {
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
        coprime.add({std::move(expanded[i]), product.exponents[i], product.nodes[i]});
    }
    const std::vector<Factor>& factors = coprime.factors();
    if (std::all_of(factors.begin(), factors.end(), [](const Factor& factor) { return factor.multiplicity == 1; })) {
        surface.odd = surface.whole;
    } else {
        surface.odd = product_form(expression, factors, Parity::odd, sign, budget);
        surface.even = product_form(expression, factors, Parity::even, 1, budget);
    }
    return surface;
}

}  // namespace zeroset
