#pragma once

#include <vector>

#include "app/algebra/constant.hpp"
#include "app/algebra/expression.hpp"
#include "app/algebra/work_budget.hpp"

namespace zeroset {

// The real roots of a polynomial in one coordinate: ascending, and each as often as it counts. Throws InputError for
// any other expression, and past the limits.
std::vector<Constant> real_roots(const Expression& polynomial, WorkBudget& budget);

}  // namespace zeroset
