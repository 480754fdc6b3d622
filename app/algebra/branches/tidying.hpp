#pragma once

#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/work_budget.hpp"

namespace zeroset {

// A Branch with its polynomials multiplied out. What was changed after that has no written form.
struct ExpandedBranch {
    Form equation;
    std::vector<Form> conditions = {};
    std::vector<Form> poles = {};
};

// 1 or -1 if `a` is a positive or a negative multiple of `b`, and otherwise 0.
int sign_of_ratio(const Polynomial& a, const Polynomial& b);

Polynomial shared_factor(const Polynomial& a, const Polynomial& b, WorkBudget& budget);  // 1 if there is none.
Form without_factors_of(Form form, Polynomial other, WorkBudget& budget);

// The same set, with no condition that is 0 on a whole sheet, where rounding would decide it, and with fewer branches
// and conditions where some repeat, contradict or complete each other.
std::vector<ExpandedBranch> tidied(std::vector<ExpandedBranch> branches, WorkBudget& budget);

}  // namespace zeroset
