#include "app/algebra/coprime_factors.hpp"

#include <flint/fmpq_mpoly_factor.h>

#include <algorithm>
#include <memory>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

void require(int succeeded) {
    if (!succeeded) throw InputError("the formula is too large to take its repeated factors apart");
}

// The factors and their exponents, by one of FLINT's methods.
std::vector<Power> factored(const Polynomial& polynomial, decltype(fmpq_mpoly_factor) method) {
    const auto clear = [](fmpq_mpoly_factor_struct* f) { fmpq_mpoly_factor_clear(f, Polynomial::context()); };
    fmpq_mpoly_factor_t parts;
    fmpq_mpoly_factor_init(parts, Polynomial::context());
    const std::unique_ptr<fmpq_mpoly_factor_struct, decltype(clear)> owner(parts, clear);
    require(method(parts, polynomial.raw(), Polynomial::context()));
    std::vector<Power> powers(parts->num);
    for (long i = 0; i < parts->num; ++i) {
        fmpq_mpoly_swap(powers[i].base.raw(), parts->poly + i, Polynomial::context());
        powers[i].exponent = static_cast<int>(fmpz_get_si(parts->exp + i));
    }
    return powers;
}

// Modular methods pass over all terms for each word of the coefficients and each degree.
void pay_for_gcd(const Polynomial& polynomial, WorkBudget& budget) {
    const PolynomialSize size = size_of(polynomial);
    const double words = size.bits / 64 + 1;
    budget.spend(size.terms * words * (60.0 * polynomial.degree() + 12 * words));
}

Polynomial exact_quotient(const Polynomial& a, const Polynomial& b) {
    Polynomial quotient;
    require(fmpq_mpoly_divides(quotient.raw(), a.raw(), b.raw(), Polynomial::context()));
    return quotient;
}

// If nothing is left of `factor`, the divisor inherits its written form.
void divide(Factor& factor, Factor& divisor, Polynomial quotient) {
    if (quotient.degree() == 0 && factor.node != not_written) {
        divisor = Factor(factor.polynomial, divisor.multiplicity, factor.rounded, factor.node);
    }
    factor = Factor(std::move(quotient), factor.multiplicity, factor.rounded);
}

}  // namespace

void CoprimeFactors::add(Factor factor) {
    if (factor.polynomial.degree() <= 0) return;
    std::vector<Power> powers;
    if (factor.rounded) powers = rounded_powers(factor.polynomial, budget_);
    if (powers.empty()) {
        if (factor.image.proves_square_free()) return add_square_free(std::move(factor));
        pay_for_gcd(factor.polynomial, budget_);
        powers = factored(factor.polynomial, fmpq_mpoly_factor_squarefree);
    }
    for (auto& [part, exponent] : powers) {
        add_square_free({std::move(part), factor.multiplicity * exponent, factor.rounded});
    }
}

bool CoprimeFactors::remove(const Polynomial& unwanted, bool rounded) {
    if (unwanted.degree() <= 0) return false;
    // Far above any true multiplicity, so it tells the parts that came from `unwanted`.
    constexpr int tag = 1 << 20;
    add_square_free({unwanted, tag, rounded});
    const bool shared = std::ranges::any_of(factors_, [](const Factor& each) { return each.multiplicity > tag; });
    std::erase_if(factors_, [](const Factor& each) { return each.multiplicity >= tag; });
    return shared;
}

void CoprimeFactors::add_square_free(Factor factor) {
    const std::size_t earlier = factors_.size();
    for (std::size_t i = 0; i < earlier; ++i) {
        std::optional<CommonFactor> parts = common_factor(factor, factors_[i], budget_);
        if (!parts) continue;
        Factor shared(std::move(parts->common), factor.multiplicity + factors_[i].multiplicity,
                      factor.rounded || factors_[i].rounded);
        divide(factor, shared, std::move(parts->rest_of_first));
        divide(factors_[i], shared, std::move(parts->rest_of_second));
        factors_.push_back(std::move(shared));
    }
    factors_.push_back(std::move(factor));
    std::erase_if(factors_, [](const Factor& each) { return each.polynomial.degree() == 0; });
}

std::optional<CommonFactor> common_factor(const Factor& first, const Factor& second, WorkBudget& budget) {
    const Polynomial &a = first.polynomial, &b = second.polynomial;
    if (!first.image.proves_coprime_to(second.image)) {
        pay_for_gcd(a, budget);
        pay_for_gcd(b, budget);
        Polynomial common;
        require(fmpq_mpoly_gcd(common.raw(), a.raw(), b.raw(), Polynomial::context()));
        if (common.degree() > 0) return CommonFactor{common, exact_quotient(a, common), exact_quotient(b, common)};
    }
    return first.rounded || second.rounded ? rounded_common_factor(a, b, budget) : std::nullopt;
}

std::vector<Power> irreducible_factors(const Polynomial& polynomial) { return factored(polynomial, fmpq_mpoly_factor); }

}  // namespace zeroset
