#pragma once

#include <optional>
#include <vector>

#include "app/algebra/polynomial.hpp"
#include "app/algebra/work_budget.hpp"

// Factors that exact algebra cannot see, because irrational coefficients were rounded after multiplying out.
// A result is given only if its product returns every coefficient to 150 bits.
namespace zeroset {

struct Power {
    Polynomial base;
    int exponent = 1;
};

// The square-free parts, up to a constant factor. Empty unless some factor is repeated.
std::vector<Power> rounded_powers(const Polynomial& polynomial, WorkBudget& budget);

struct CommonFactor {
    Polynomial common;
    Polynomial rest_of_first;
    Polynomial rest_of_second;
};

std::optional<CommonFactor> rounded_common_factor(const Polynomial& first, const Polynomial& second,
                                                  WorkBudget& budget);

}  // namespace zeroset
