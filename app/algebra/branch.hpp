#pragma once

#include <stop_token>
#include <vector>

#include "app/algebra/expression.hpp"

// Sets that polynomials describe with equations and inequalities. Functions throw InputError past the limits.
namespace zeroset {

using Conditions = std::vector<Expression>;    // The points where each is >= 0.
using Alternatives = std::vector<Conditions>;  // The points that satisfy any of them. They share only boundaries.

// The zeros of a polynomial that satisfy some conditions.
struct Branch {
    Expression equation;
    Conditions conditions = {};
    std::vector<Expression> poles = {};  // Denominators. They share no sheet with the equation, only curves and points.
    std::vector<Expression> more_equations = {};  // Of a curve. They hold as well.
};

std::vector<Branch> restricted(std::vector<Branch> branches, const Alternatives& to);

// The points that lie on one of `a` and on one of `b`.
std::vector<Branch> intersected(const std::vector<Branch>& a, const std::vector<Branch>& b);

// A polynomial that is 0 on all the branches: the product of their different equations, or 1 if there is none.
Expression common_equation(const std::vector<Branch>& branches, const std::stop_token& stop = {});

}  // namespace zeroset
