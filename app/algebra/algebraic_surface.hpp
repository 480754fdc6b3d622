#pragma once

#include <optional>
#include <stop_token>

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
    Form whole;  // f as it was given.
    Form odd;    // The factors of odd multiplicity: f changes sign across their sheets.
    Form even;   // The factors of even multiplicity: it does not.
};

Polynomial expand(const Expression& expression, const std::stop_token& stop = {});
AlgebraicSurface analyse(const Expression& expression, const std::stop_token& stop = {});

}  // namespace zeroset
