#pragma once

#include "app/algebra/polynomial.hpp"
#include "app/algebra/work_budget.hpp"

// Polynomial arithmetic that predicts its result's size and its cost, and throws InputError instead of starting
// on something past the limits.
namespace zeroset {

// A polynomial is held as a fraction, its content, times a polynomial with whole coefficients.
struct PolynomialSize {
    double terms = 0;
    double bits = 0;  // Of the longest whole coefficient.
    double content_bits = 0;

    double total_bits() const;  // In memory.
};

PolynomialSize size_of(const Polynomial& polynomial);

Polynomial bounded_sum(const Polynomial& a, const Polynomial& b, WorkBudget& budget);
Polynomial bounded_product(const Polynomial& a, const Polynomial& b, WorkBudget& budget);
Polynomial bounded_power(const Polynomial& base, int exponent, WorkBudget& budget);  // For an exponent above 0.

[[noreturn]] void refuse_expansion_size();

}  // namespace zeroset
