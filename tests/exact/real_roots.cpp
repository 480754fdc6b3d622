#include "tests/exact/real_roots.hpp"

#include <flint/fmpz_poly_factor.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace zeroset::exact {
namespace {

// Bisections after a root is alone in its interval, so that the slope beside it is the slope at it.
constexpr long separation_bits = 24;

// The interval from `begin` to one more in its numerator, with a positive multiple of the Bernstein coefficients there.
struct Subinterval {
    Dyadic begin;
    std::vector<Integer> bernstein;
};

Dyadic half_of(const Dyadic& begin, bool upper) {
    Dyadic half{Integer{upper ? 1 : 0}, begin.exponent + 1};
    fmpz_addmul_ui(half.numerator, begin.numerator, 2);
    return half;
}

// (1 + s)^n p(1 / (1 + s)) has the coefficient binomial(n, i) b_i at s^(n - i).
Subinterval unit_interval(const IntegerPolynomial& polynomial) {
    const long degree = polynomial.degree();
    IntegerPolynomial mapped;
    fmpz_poly_reverse(mapped, polynomial, degree + 1);
    fmpz_poly_taylor_shift(mapped, mapped, Integer{1});
    Subinterval piece;
    Integer factorial;
    for (long i = 0; i <= degree; ++i) {
        Integer& coefficient = piece.bernstein.emplace_back(mapped.coefficient(degree - i));
        for (const long count : {i, degree - i}) {
            fmpz_fac_ui(factorial, count);
            fmpz_mul(coefficient, coefficient, factorial);
        }
    }
    return piece;
}

// De Casteljau's scheme with sums in place of means. `piece` becomes its upper half; returns the lower.
Subinterval split(Subinterval& piece) {
    std::vector<Integer>& row = piece.bernstein;
    const std::size_t degree = row.size() - 1;
    Subinterval lower{half_of(piece.begin, false), std::vector<Integer>(row.size())};
    for (std::size_t level = 0; level <= degree; ++level) {
        fmpz_mul_2exp(lower.bernstein[level], row[0], degree - level);
        for (std::size_t i = 0; i + level < degree; ++i) fmpz_add(row[i], row[i], row[i + 1]);
    }
    for (std::size_t i = 0; i <= degree; ++i) fmpz_mul_2exp(row[i], row[i], i);
    piece.begin = half_of(piece.begin, true);
    return lower;
}

// At least the number of roots strictly inside the piece, and of the same parity.
int variations(const Subinterval& piece) {
    int count = 0;
    int previous = 0;
    for (const Integer& coefficient : piece.bernstein) {
        const int sign = coefficient.sign();
        if (sign * previous < 0) ++count;
        if (sign != 0) previous = sign;
    }
    return count;
}

int sign_at(const IntegerPolynomial& polynomial, const Dyadic& place) {
    const fmpz_poly_struct* raw = polynomial;
    Integer sum;
    Integer term;
    for (long power = raw->length - 1; power >= 0; --power) {
        fmpz_mul_2exp(term, raw->coeffs + power, (raw->length - 1 - power) * place.exponent);
        fmpz_addmul(term, sum, place.numerator);
        fmpz_swap(sum, term);
    }
    return sum.sign();
}

// Closes in on the root at the start of `piece` or, if there is none, on its only root.
Dyadic narrow(const IntegerPolynomial& polynomial, const Subinterval& piece, long bits) {
    const int sign_before = piece.bernstein.front().sign();
    Dyadic begin = piece.begin;
    for (const long last = std::max(bits, begin.exponent + separation_bits); begin.exponent < last;) {
        begin = half_of(begin, sign_before != 0 && sign_at(polynomial, half_of(begin, true)) != -sign_before);
    }
    return half_of(begin, true);
}

std::optional<Dyadic> first_simple_root(const IntegerPolynomial& square_free, long bits,
                                        const std::function<bool(const Dyadic&)>& wanted) {
    std::vector<Subinterval> pending{unit_interval(square_free)};
    while (!pending.empty()) {
        const int roots = variations(pending.back()) + (pending.back().bernstein.front().sign() == 0 ? 1 : 0);
        if (roots > 1) {
            pending.push_back(split(pending.back()));
            continue;
        }
        if (roots == 1) {
            Dyadic place = narrow(square_free, pending.back(), bits);
            if (wanted(place)) return place;
        }
        pending.pop_back();
    }
    return std::nullopt;
}

bool precedes(const Dyadic& a, const Dyadic& b) {
    Integer left;
    Integer right;
    fmpz_mul_2exp(left, a.numerator, b.exponent);
    fmpz_mul_2exp(right, b.numerator, a.exponent);
    return fmpz_cmp(left, right) < 0;
}

}  // namespace

std::optional<Root> first_root(const IntegerPolynomial& polynomial, long bits,
                               const std::function<bool(const Dyadic&)>& wanted) {
    if (polynomial.degree() < 0) return wanted({}) ? std::optional{Root{{}, true}} : std::nullopt;

    fmpz_poly_factor_struct storage;
    fmpz_poly_factor_init(&storage);
    const std::unique_ptr<fmpz_poly_factor_struct, decltype(&fmpz_poly_factor_clear)> factors{&storage,
                                                                                              fmpz_poly_factor_clear};
    fmpz_poly_factor_squarefree(factors.get(), polynomial);

    std::optional<Root> first;
    for (long i = 0; i < factors->num; ++i) {
        IntegerPolynomial factor;
        fmpz_poly_swap(factor, factors->p + i);
        const std::optional<Dyadic> place = first_simple_root(factor, bits, wanted);
        if (place && (!first || precedes(*place, first->place))) first = Root{*place, factors->exp[i] > 1};
    }
    return first;
}

}  // namespace zeroset::exact
