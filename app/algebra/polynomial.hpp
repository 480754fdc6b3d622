#pragma once

#include <gmp.h>
// After that; see rational.hpp.
#include <flint/fmpq_mpoly.h>

#include <array>
#include <string>
#include <vector>

#include "app/algebra/rational.hpp"

namespace zeroset {

struct Term {
    Rational coefficient;
    std::array<int, 3> powers;  // Of x, y and z.
    int degree() const { return powers[0] + powers[1] + powers[2]; }
};

// An exact polynomial in x, y and z: FLINT's fmpq_mpoly as a value.
class Polynomial {
public:
    Polynomial();
    explicit Polynomial(const Rational& constant);
    explicit Polynomial(const std::vector<Term>& terms);
    Polynomial(const Polynomial& other);
    Polynomial(Polynomial&& other) noexcept;
    Polynomial& operator=(Polynomial other) noexcept;
    ~Polynomial();

    static Polynomial variable(int axis);

    int degree() const;  // -1 for the zero polynomial.
    long term_count() const;
    std::vector<Term> terms() const;             // Descending by the power of x, then of y, then of z.
    std::array<int, 3> powers(long term) const;  // Of terms()[term].
    Polynomial derivative(int axis) const;
    Polynomial shifted(const std::array<Rational, 3>& by) const;  // p(x + by[0], y + by[1], z + by[2]).
    Rational evaluate(const std::array<Rational, 3>& point) const;

    // In the plain syntax, highest degree first; coefficients exact when short, else to `digits` significant digits.
    static constexpr int all_digits = 0;
    std::string to_string(int digits = 17) const;

    fmpq_mpoly_struct* raw() { return value_; }
    const fmpq_mpoly_struct* raw() const { return value_; }
    static const fmpq_mpoly_ctx_struct* context();

    Polynomial operator-() const;
    friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
    friend Polynomial operator-(const Polynomial& a, const Polynomial& b);
    friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
    friend bool operator==(const Polynomial& a, const Polynomial& b);

private:
    fmpq_mpoly_t value_;
};

}  // namespace zeroset
