#pragma once

#include <vector>

#include "app/algebra/expression.hpp"
#include "app/algebra/polynomial.hpp"
#include "app/algebra/work_budget.hpp"

namespace zeroset {

// The polynomials of the nodes `wanted`, less terms that only the rounding of irrational constants kept from
// cancelling. Throws InputError past the limits, or Cancelled.
std::vector<Polynomial> expand_nodes(const Expression& expression, const std::vector<int>& wanted, WorkBudget& budget);

Polynomial expand_within(const Expression& expression, WorkBudget& budget);

}  // namespace zeroset
