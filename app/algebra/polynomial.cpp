#include "app/algebra/polynomial.hpp"

#include <flint/fmpz.h>
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_poly.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace zeroset {
namespace {

using Exponents = std::array<ulong, 3>;

const fmpz_mpoly_ctx_struct* integer_context() { return Polynomial::context()->zctx; }

// For a polynomial whose integer terms were pushed in any order.
void make_canonical(Polynomial& polynomial) {
    fmpz_mpoly_sort_terms(polynomial.raw()->zpoly, integer_context());
    fmpz_mpoly_combine_like_terms(polynomial.raw()->zpoly, integer_context());
    fmpq_mpoly_reduce(polynomial.raw(), Polynomial::context());
}

// Multiplies coefficient k by factor^(degree - k) or by factor^k.
enum class Weight { falling, rising };
void weigh(fmpz_poly_t row, const fmpz* factor, long degree, Weight weight) {
    if (fmpz_is_one(factor)) return;
    Rational scratch;
    fmpz* power = fmpq_numref(scratch.raw());
    for (long k = 0; k < row->length; ++k) {
        fmpz_pow_ui(power, factor, weight == Weight::falling ? degree - k : k);
        fmpz_mul(row->coeffs + k, row->coeffs + k, power);
    }
}

// One integer Taylor shift for each row of terms along the axis: far quicker than a general composition.
Polynomial shifted_along(const Polynomial& polynomial, int axis, const Rational& by) {
    const fmpz_mpoly_struct* source = polynomial.raw()->zpoly;
    std::map<Exponents, std::vector<long>> rows;
    for (long term = 0; term < source->length; ++term) {
        Exponents exponents;
        fmpz_mpoly_get_term_exp_ui(exponents.data(), source, term, integer_context());
        exponents[axis] = 0;
        rows[exponents].push_back(term);
    }

    // With by = n/d: d^degree * p(t + n/d) is q(d*t + n) for q(s) = d^degree * p(s/d).
    const long degree = fmpz_mpoly_degree_si(source, axis, integer_context());
    const fmpz* denominator = fmpq_denref(by.raw());
    Polynomial result;
    fmpz_poly_t row;
    fmpz_poly_init(row);
    for (const auto& [others, terms] : rows) {
        fmpz_poly_zero(row);
        for (const long term : terms) {
            const long k = fmpz_mpoly_get_term_var_exp_si(source, term, axis, integer_context());
            fmpz_poly_set_coeff_fmpz(row, k, source->coeffs + term);
        }
        weigh(row, denominator, degree, Weight::falling);
        fmpz_poly_taylor_shift_horner(row, row, fmpq_numref(by.raw()));
        weigh(row, denominator, degree, Weight::rising);
        Exponents exponents = others;
        for (long k = 0; k < row->length; ++k) {
            exponents[axis] = k;
            fmpz_mpoly_push_term_fmpz_ui(result.raw()->zpoly, row->coeffs + k, exponents.data(), integer_context());
        }
    }
    fmpz_poly_clear(row);

    Rational scale;
    fmpz_pow_ui(fmpq_numref(scale.raw()), denominator, degree);
    fmpq_div(result.raw()->content, polynomial.raw()->content, scale.raw());
    make_canonical(result);
    return result;
}

std::string coefficient_text(const Rational& value, int digits) {
    if (digits == Polynomial::all_digits) return value.to_shortest_string();
    constexpr long longest_bits = 4096;
    constexpr std::size_t longest_text = 40;
    if (value.bit_size() <= longest_bits) {
        std::string exact = value.to_shortest_string();
        if (exact.size() <= longest_text) return exact;
    }
    return value.to_decimal(digits);
}

std::string unsigned_term_text(const Term& term, int digits) {
    std::string text = coefficient_text(term.coefficient * term.coefficient.sign(), digits);
    for (int axis = 0; axis < 3; ++axis) {
        if (term.powers[axis] == 0) continue;
        if (text == "1") text.clear();
        if (!text.empty()) text += '*';
        text += "xyz"[axis];
        if (term.powers[axis] > 1) text += "^" + std::to_string(term.powers[axis]);
    }
    return text;
}

}  // namespace

const fmpq_mpoly_ctx_struct* Polynomial::context() {
    static const fmpq_mpoly_ctx_struct shared = [] {
        fmpq_mpoly_ctx_struct context;
        fmpq_mpoly_ctx_init(&context, 3, ORD_LEX);
        return context;
    }();
    return &shared;
}

Polynomial::Polynomial() { fmpq_mpoly_init(value_, context()); }

Polynomial::Polynomial(const Rational& constant) : Polynomial() {
    fmpq_mpoly_set_fmpq(value_, constant.raw(), context());
}

Polynomial::Polynomial(const std::vector<Term>& terms) : Polynomial() {
    // FLINT's own push rescales all earlier terms for each new denominator.
    Rational common(1);
    fmpz* denominator = fmpq_numref(common.raw());
    for (const Term& term : terms) fmpz_lcm(denominator, denominator, fmpq_denref(term.coefficient.raw()));
    for (const Term& term : terms) {
        Exponents exponents;
        std::copy(term.powers.begin(), term.powers.end(), exponents.begin());
        const Rational whole = term.coefficient * common;
        fmpz_mpoly_push_term_fmpz_ui(value_->zpoly, fmpq_numref(whole.raw()), exponents.data(), integer_context());
    }
    fmpq_inv(value_->content, common.raw());
    make_canonical(*this);
}

Polynomial::Polynomial(const Polynomial& other) : Polynomial() { fmpq_mpoly_set(value_, other.value_, context()); }

Polynomial::Polynomial(Polynomial&& other) noexcept : Polynomial() { fmpq_mpoly_swap(value_, other.value_, context()); }

Polynomial& Polynomial::operator=(Polynomial other) noexcept {
    fmpq_mpoly_swap(value_, other.value_, context());
    return *this;
}

Polynomial::~Polynomial() { fmpq_mpoly_clear(value_, context()); }

Polynomial Polynomial::variable(int axis) {
    Polynomial result;
    fmpq_mpoly_gen(result.value_, axis, context());
    return result;
}

int Polynomial::degree() const { return static_cast<int>(fmpq_mpoly_total_degree_si(value_, context())); }

long Polynomial::term_count() const { return fmpq_mpoly_length(value_, context()); }

std::array<int, 3> Polynomial::powers(long term) const {
    Exponents exponents;
    fmpq_mpoly_get_term_exp_ui(exponents.data(), value_, term, context());
    return {static_cast<int>(exponents[0]), static_cast<int>(exponents[1]), static_cast<int>(exponents[2])};
}

std::vector<Term> Polynomial::terms() const {
    std::vector<Term> result(term_count());
    for (long i = 0; i < term_count(); ++i) {
        fmpq_mpoly_get_term_coeff_fmpq(result[i].coefficient.raw(), value_, i, context());
        result[i].powers = powers(i);
    }
    return result;
}

Polynomial Polynomial::derivative(int axis) const {
    Polynomial result;
    fmpq_mpoly_derivative(result.value_, value_, axis, context());
    return result;
}

Polynomial Polynomial::shifted(const std::array<Rational, 3>& by) const {
    Polynomial result = *this;
    for (int axis = 0; axis < 3 && term_count() > 0; ++axis) {
        if (by[axis].sign() != 0) result = shifted_along(result, axis, by[axis]);
    }
    return result;
}

Rational Polynomial::evaluate(const std::array<Rational, 3>& point) const {
    Polynomial rest = *this;
    for (int axis = 2; axis >= 0; --axis) {
        Polynomial next;
        if (!fmpq_mpoly_evaluate_one_fmpq(next.value_, rest.value_, axis, point[axis].raw(), context())) {
            throw std::overflow_error("a polynomial's value is too large to hold");
        }
        rest = std::move(next);
    }
    Rational result;
    fmpq_mpoly_get_fmpq(result.raw(), rest.value_, context());
    return result;
}

std::string Polynomial::to_string(int digits) const {
    std::vector<Term> sorted = terms();
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const Term& a, const Term& b) { return a.degree() > b.degree(); });
    std::string text;
    for (const Term& term : sorted) {
        const bool negative = term.coefficient.sign() < 0;
        if (!text.empty()) {
            text += negative ? " - " : " + ";
        } else if (negative) {
            text += "-";
        }
        text += unsigned_term_text(term, digits);
    }
    return text.empty() ? "0" : text;
}

Polynomial Polynomial::operator-() const {
    Polynomial result;
    fmpq_mpoly_neg(result.value_, value_, context());
    return result;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
    Polynomial sum;
    fmpq_mpoly_add(sum.value_, a.value_, b.value_, Polynomial::context());
    return sum;
}

Polynomial operator-(const Polynomial& a, const Polynomial& b) {
    Polynomial difference;
    fmpq_mpoly_sub(difference.value_, a.value_, b.value_, Polynomial::context());
    return difference;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    Polynomial product;
    fmpq_mpoly_mul(product.value_, a.value_, b.value_, Polynomial::context());
    return product;
}

bool operator==(const Polynomial& a, const Polynomial& b) {
    return fmpq_mpoly_equal(a.value_, b.value_, Polynomial::context());
}

}  // namespace zeroset
