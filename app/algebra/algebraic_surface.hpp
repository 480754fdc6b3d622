#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "app/algebra/expression.hpp"
#include "app/algebra/polynomial.hpp"

namespace zeroset {

// One polynomial in two forms. The written form, where there is one, is usually cheaper and better conditioned.
struct Form {
    Polynomial expanded;
    std::optional<Expression> written;
};

// The zero set of f, taken apart so that no factor repeats. `odd` and `even` are square-free and coprime, either
// may be a constant, and wherever f is not 0 it has the sign of `odd`. For f = 0, both are the constant 1.
struct AlgebraicSurface {
    Form whole;                // f as it was given.
    Form odd;                  // The factors of odd multiplicity: f changes sign across their sheets.
    Form even;                 // The factors of even multiplicity: it does not.
    bool lost_factor = false;  // Of a curve: `odd` and `even` lack what it shares with its surface.
};

Polynomial expand(const Expression& expression, const std::stop_token& stop = {});
AlgebraicSurface analyse(const Expression& expression, const std::stop_token& stop = {});
// For a curve painted on `surface`. A factor of both would paint a whole sheet, so it is left out.
AlgebraicSurface analyse_curve(const Expression& expression, const AlgebraicSurface& surface,
                               const std::stop_token& stop = {});

// The distinct factors of a surface, as far as its formula shows them or they are quick to find.
std::vector<AlgebraicSurface> components(const AlgebraicSurface& surface, const std::stop_token& stop = {});

// The written form, or else the expansion as a formula. `surface` is the one that the form is part of.
Expression formula_of(const Form& form, const AlgebraicSurface& surface);

}  // namespace zeroset
