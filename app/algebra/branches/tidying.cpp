#include "app/algebra/branches/tidying.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "app/algebra/bounded_arithmetic.hpp"
#include "app/algebra/branches/surds.hpp"
#include "app/algebra/coprime_factors.hpp"
#include "app/algebra/limits.hpp"

namespace zeroset {
namespace {

using Forms = std::vector<Form>;

bool holds_multiple(const Forms& forms, const Form& form, int sign) {
    return std::ranges::any_of(forms,
                               [&](const Form& each) { return sign_of_ratio(each.expanded, form.expanded) == sign; });
}

void remove_repeats(Forms& forms) {
    Forms distinct;
    for (Form& form : forms) {
        if (!holds_multiple(distinct, form, 1)) distinct.push_back(std::move(form));
    }
    forms = std::move(distinct);
}

// The places of the conditions of `a` that `b` lacks.
std::vector<std::size_t> extra_conditions(const ExpandedBranch& a, const ExpandedBranch& b) {
    std::vector<std::size_t> extra;
    for (std::size_t i = 0; i < a.conditions.size(); ++i) {
        if (!holds_multiple(b.conditions, a.conditions[i], 1)) extra.push_back(i);
    }
    return extra;
}

// Makes `a` the union of both, if that is one branch.
bool absorb(ExpandedBranch& a, const ExpandedBranch& b) {
    const int orientation = sign_of_ratio(a.equation.expanded, b.equation.expanded);
    if (orientation == 0) return false;
    const std::vector<std::size_t> ours = extra_conditions(a, b);
    if (ours.empty()) return true;
    if (orientation < 0 || ours.size() != 1 || extra_conditions(b, a).size() != 1) return false;
    if (!holds_multiple(b.conditions, a.conditions[ours[0]], -1)) return false;
    a.conditions.erase(a.conditions.begin() + static_cast<long>(ours[0]));
    return true;
}

bool merge_one_pair(std::vector<ExpandedBranch>& branches, WorkBudget& budget) {
    constexpr double comparison_cost = 200;
    for (ExpandedBranch& a : branches) {
        for (auto b = branches.begin(); b != branches.end(); ++b) {
            budget.spend(comparison_cost);
            if (&a == &*b || !absorb(a, *b)) continue;
            std::ranges::move(b->poles, std::back_inserter(a.poles));
            remove_repeats(a.poles);
            branches.erase(b);
            return true;
        }
    }
    return false;
}

// A condition holds on a sheet where it is 0. Such sheets become branches of their own, without it.
void separate_sheets(std::vector<ExpandedBranch>& branches, std::size_t index, WorkBudget& budget) {
    for (long i = 0; i < std::ssize(branches[index].conditions); ++i) {
        ExpandedBranch& branch = branches[index];
        Polynomial shared = shared_factor(branch.equation.expanded, branch.conditions[i].expanded, budget);
        if (shared.degree() < 1) continue;
        Form rest = without_factors_of(branch.equation, shared, budget);
        if (rest.expanded.degree() < 1) {
            branch.conditions.erase(branch.conditions.begin() + i--);
            continue;
        }
        ExpandedBranch sheet{{std::move(shared), std::nullopt}, branch.conditions, branch.poles};
        sheet.conditions.erase(sheet.conditions.begin() + i);
        branch.equation = std::move(rest);
        branches.push_back(std::move(sheet));
    }
}

bool has_no_area(const ExpandedBranch& branch) {
    return branch.equation.expanded.degree() < 1 || std::ranges::any_of(branch.conditions, [&](const Form& form) {
               return holds_multiple(branch.conditions, form, -1);
           });
}

// Multiplying out has lost the marks of irrational constants, but not their length.
Factor as_factor(const Polynomial& polynomial) {
    return {polynomial, 1, 2 * size_of(polynomial).bits > irrational_bits};
}

std::optional<CommonFactor> split_by(const Polynomial& a, const Polynomial& b, WorkBudget& budget) {
    constexpr double image_cost = 1000;  // For each term.
    budget.spend(image_cost * static_cast<double>(a.term_count() + b.term_count()));
    if (a.degree() < 1 || b.degree() < 1) return std::nullopt;
    return common_factor(as_factor(a), as_factor(b), budget);
}

}  // namespace

int sign_of_ratio(const Polynomial& a, const Polynomial& b) {
    // FLINT holds a polynomial as a fraction times one with coprime whole coefficients and a positive leading term.
    if (fmpz_mpoly_equal(a.raw()->zpoly, b.raw()->zpoly, Polynomial::context()->zctx) == 0) return 0;
    return fmpq_sgn(a.raw()->content) * fmpq_sgn(b.raw()->content);
}

Polynomial shared_factor(const Polynomial& a, const Polynomial& b, WorkBudget& budget) {
    const std::optional<CommonFactor> parts = split_by(a, b, budget);
    if (!parts) return Polynomial(Rational(1));
    return parts->rest_of_second.degree() == 0 ? b : parts->common;
}

Form without_factors_of(Form form, Polynomial other, WorkBudget& budget) {
    while (std::optional<CommonFactor> parts = split_by(form.expanded, other, budget)) {
        // Dividing by all of `other` gives the quotient its very sign and size.
        const bool is_all = parts->rest_of_second.degree() == 0;
        const Polynomial scale(is_all ? 1 / parts->rest_of_second.evaluate({}) : Rational(1));
        form = {parts->rest_of_first * scale, std::nullopt};
        if (!is_all) other = std::move(parts->common);
    }
    return form;
}

std::vector<ExpandedBranch> tidied(std::vector<ExpandedBranch> branches, WorkBudget& budget) {
    for (std::size_t i = 0; i < branches.size(); ++i) {
        require_few_branches(branches.size());
        remove_repeats(branches[i].conditions);
        remove_repeats(branches[i].poles);
        separate_sheets(branches, i, budget);
    }
    std::erase_if(branches, has_no_area);
    while (merge_one_pair(branches, budget)) {
    }
    return branches;
}

}  // namespace zeroset
