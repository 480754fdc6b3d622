#include "app/algebra/polynomial_roots.hpp"

#if __has_include(<flint/arb_fmpz_poly.h>)
#include <flint/acb.h>
#include <flint/arb_fmpz_poly.h>
#else
#include <arb_fmpz_poly.h>
#endif
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string>

#include "app/algebra/expansion.hpp"
#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

constexpr long root_bits = 512;
constexpr long bits_lost_to_rounding = 16;

// For an irreducible polynomial. Arb tells real roots from the others with certainty.
std::vector<Constant> roots_of_factor(const fmpz_poly_struct* factor, long accurate_bits) {
    const long degree = fmpz_poly_degree(factor);
    const auto clear = [degree](acb_ptr roots) { _acb_vec_clear(roots, degree); };
    const std::unique_ptr<acb_struct, decltype(clear)> roots(_acb_vec_init(degree), clear);
    arb_fmpz_poly_complex_roots(roots.get(), factor, 0, root_bits + bits_lost_to_rounding);

    std::vector<Constant> real;
    for (long i = 0; i < degree; ++i) {
        if (acb_is_real(roots.get() + i) == 0) continue;
        Rational value;
        if (degree == 1) {
            fmpq_set_fmpz_frac(value.raw(), factor->coeffs, factor->coeffs + 1);
            const bool is_exact = accurate_bits == root_bits || value.sign() == 0;
            real.push_back(is_exact ? Constant(-value) : Constant::approximately(-value, accurate_bits));
        } else {
            arf_get_fmpq(value.raw(), arb_midref(acb_realref(roots.get() + i)));
            real.push_back(Constant::approximately(value, accurate_bits));
        }
    }
    return real;
}

}  // namespace

std::vector<Constant> real_roots(const Expression& polynomial, WorkBudget& budget) {
    const Polynomial expanded = expand_within(polynomial, budget);
    const long degree = expanded.degree();
    if (degree < 1) throw InputError("a root needs a polynomial in one unknown");

    fmpz_poly_t whole;
    fmpz_poly_init(whole);
    const std::unique_ptr<fmpz_poly_struct, decltype(&fmpz_poly_clear)> whole_owner(whole, fmpz_poly_clear);
    const std::array<int, 3> leading = expanded.powers(0);
    const auto axis = std::ranges::max_element(leading) - leading.begin();
    for (long term = 0; term < expanded.term_count(); ++term) {
        const std::array<int, 3> powers = expanded.powers(term);
        if (powers[0] + powers[1] + powers[2] > powers[axis])
            throw InputError("a root needs a polynomial in one unknown");
        fmpz_poly_set_coeff_fmpz(whole, powers[axis], expanded.raw()->zpoly->coeffs + term);
    }
    // The closest roots can be about this many bits apart.
    const long size = degree * std::labs(fmpz_poly_max_bits(whole));
    if (size > max_root_polynomial_bits) {
        throw InputError("the polynomial of a root is too large: its degree times the bits of a coefficient may be " +
                         std::to_string(max_root_polynomial_bits));
    }
    constexpr double pair_cost = 30;
    budget.spend(pair_cost * static_cast<double>(degree * degree * (size + root_bits)));

    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    const std::unique_ptr<fmpz_poly_factor_struct, decltype(&fmpz_poly_factor_clear)> owner(factors,
                                                                                            fmpz_poly_factor_clear);
    fmpz_poly_factor(factors, whole);

    const bool rounded = std::ranges::any_of(polynomial.nodes, &Expression::Node::rounded);
    std::vector<Constant> roots;
    for (long i = 0; i < factors->num; ++i) {
        for (const Constant& root :
             roots_of_factor(factors->p + i, rounded ? irrational_bits - bits_lost_to_rounding : root_bits)) {
            roots.insert(roots.end(), factors->exp[i], root);
        }
    }
    std::ranges::sort(roots, {}, &Constant::value);
    return roots;
}

}  // namespace zeroset
