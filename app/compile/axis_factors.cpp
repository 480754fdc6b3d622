#include "app/compile/axis_factors.hpp"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>
#if __has_include(<flint/arb.h>)
#include <flint/acb.h>
#include <flint/arb_fmpz_poly.h>
#else
#include <acb.h>
#include <arb_fmpz_poly.h>
#endif

#include <algorithm>
#include <memory>

namespace zeroset {
namespace {

constexpr int most_mixed_terms = 32;
constexpr long root_bits = 448;
constexpr long most_coefficient_bits = 1024;  // Isolating roots can take long beyond this.

template <class T, void (*Init)(T*), void (*Clear)(T*)>
struct Owned {
    T value;
    Owned() { Init(&value); }
    ~Owned() { Clear(&value); }
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
};

Rational midpoint(const arb_t ball) {
    Rational value;
    arf_get_fmpq(value.raw(), arb_midref(ball));
    return value;
}

class Rewriter {
public:
    // Returns false if the part is too large to factor.
    bool add_part(const std::vector<Term>& terms, int axis) {
        if (terms.empty()) return true;
        const bool even =
            std::all_of(terms.begin(), terms.end(), [&](const Term& term) { return term.powers[axis] % 2 == 0; });
        Owned<fmpq_poly_struct, fmpq_poly_init, fmpq_poly_clear> part;
        for (const Term& term : terms)
            fmpq_poly_set_coeff_fmpq(&part.value, term.powers[axis] / (even ? 2 : 1), term.coefficient.raw());
        Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear> whole;
        fmpq_poly_get_numerator(&whole.value, &part.value);
        if (std::abs(fmpz_poly_max_bits(&whole.value)) > most_coefficient_bits) return false;

        Owned<fmpz_poly_factor_struct, fmpz_poly_factor_init, fmpz_poly_factor_clear> factors;
        fmpz_poly_factor_squarefree(&factors.value, &whole.value);
        const int variable = power(add({Expression::Kind::variable, -1, -1, axis, 0}), even ? 2 : 1);
        int product = constant(terms.front().coefficient);
        for (long i = 0; i < factors.value.num; ++i) {
            product = join(Expression::Kind::multiply, product,
                           power(over_roots(factors.value.p + i, variable), static_cast<int>(factors.value.exp[i])));
        }
        add_to_sum(product);
        return true;
    }

    void add_term(const Term& term) {
        int product = constant(term.coefficient);
        for (int axis = 0; axis < 3; ++axis) {
            if (term.powers[axis] > 0)
                product = join(Expression::Kind::multiply, product,
                               power(add({Expression::Kind::variable, -1, -1, axis, 0}), term.powers[axis]));
        }
        add_to_sum(product);
    }

    Expression take() { return std::move(expression_); }

private:
    int add(Expression::Node node) {
        expression_.nodes.push_back(std::move(node));
        return static_cast<int>(expression_.nodes.size()) - 1;
    }
    int constant(const Rational& value) { return add({Expression::Kind::constant, -1, -1, 0, value}); }
    int join(Expression::Kind kind, int left, int right) { return add({kind, left, right, 0, 0}); }
    int power(int base, int exponent) {
        return exponent == 1 ? base : add({Expression::Kind::power, base, -1, exponent, 0});
    }
    void add_to_sum(int node) { sum_ = sum_ < 0 ? node : join(Expression::Kind::add, sum_, node); }

    // The monic polynomial with the roots of a square-free one.
    int over_roots(const fmpz_poly_struct* factor, int variable) {
        const long degree = fmpz_poly_degree(factor);
        const auto release = [degree](acb_ptr roots) { _acb_vec_clear(roots, degree); };
        const std::unique_ptr<acb_struct, decltype(release)> roots(_acb_vec_init(degree), release);
        arb_fmpz_poly_complex_roots(roots.get(), factor, 0, root_bits);
        int product = constant(1);
        for (long i = 0; i < degree; ++i) {
            const Rational imaginary = midpoint(acb_imagref(roots.get() + i));
            if (imaginary.sign() < 0) continue;  // Taken with its conjugate.
            int next = join(Expression::Kind::subtract, variable, constant(midpoint(acb_realref(roots.get() + i))));
            if (imaginary.sign() > 0) {
                const int square = power(next, 2);
                next = join(Expression::Kind::add, square, constant(imaginary * imaginary));
            }
            product = join(Expression::Kind::multiply, product, next);
        }
        return product;
    }

    Expression expression_;
    int sum_ = -1;
};

}  // namespace

std::optional<Expression> factor_along_axes(const Polynomial& polynomial) {
    if (polynomial.degree() < 2 || polynomial.term_count() > 3L * polynomial.degree() + most_mixed_terms)
        return std::nullopt;
    std::array<std::vector<Term>, 3> parts;
    std::vector<Term> others;
    for (const Term& term : polynomial.terms()) {
        const auto& powers = term.powers;
        const auto axis = std::max_element(powers.begin(), powers.end()) - powers.begin();
        (std::count(powers.begin(), powers.end(), 0) == 2 ? parts[axis] : others).push_back(term);
    }
    if (others.size() > most_mixed_terms) return std::nullopt;

    Rewriter rewriter;
    for (int axis = 0; axis < 3; ++axis) {
        if (!rewriter.add_part(parts[axis], axis)) return std::nullopt;
    }
    for (const Term& term : others) rewriter.add_term(term);
    return rewriter.take();
}

}  // namespace zeroset
