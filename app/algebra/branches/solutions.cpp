#include "app/algebra/branches/solutions.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "app/algebra/branches/sign_cases.hpp"

namespace zeroset {
namespace {

using Cases = SurdRing::Cases;
using OperationKind = QuantityBuilder::Operation::Kind;
using Value = ExpressionBuilder::Value;

Expression written(const Form& form) {
    if (form.written) return *form.written;
    ExpressionBuilder builder;
    return builder.expression(builder.polynomial(form.expanded));
}

// Without repeated conditions, and without the cases that have both p >= 0 and -p >= 0.
Cases simplified(Cases cases, ExpressionBuilder& builder) {
    for (std::vector<Value>& conditions : cases) {
        std::ranges::sort(conditions, {}, &Value::id);
        conditions.erase(std::unique(conditions.begin(), conditions.end()), conditions.end());
    }
    std::erase_if(cases, [&](const std::vector<Value>& conditions) {
        return std::ranges::any_of(conditions, [&](Value condition) {
            return condition != Value{} && std::ranges::count(conditions, builder.negate(condition)) > 0;
        });
    });
    return cases;
}

// A case fails where its first condition does, or that holds and the second fails, and so on. These do not overlap.
Cases complement(const Cases& cases, ExpressionBuilder& builder) {
    Cases outside(1);
    for (const std::vector<Value>& conditions : cases) {
        Cases failures;
        for (auto failing = conditions.begin(); failing != conditions.end(); ++failing) {
            failures.emplace_back(conditions.begin(), failing).push_back(builder.negate(*failing));
        }
        outside = simplified(in_both(outside, failures), builder);
    }
    return outside;
}

}  // namespace

std::vector<Branch> zeros_of(Quantity quantity, QuantityBuilder& builder) {
    std::vector<Branch> branches;
    if (quantity.is_polynomial()) {
        branches.push_back({builder.polynomials().expression(quantity.polynomial)});
        return branches;
    }
    for (const ExpandedBranch& each : tidied(zeros_in_each_case(quantity, builder), builder.budget())) {
        Branch& branch = branches.emplace_back(Branch{written(each.equation)});
        for (const Form& condition : each.conditions) branch.conditions.push_back(written(condition));
        for (const Form& pole : each.poles) branch.poles.push_back(written(pole));
    }
    return branches;
}

Alternatives where(Quantity condition, QuantityBuilder& builder) {
    constexpr double case_cost = 20'000;
    ExpressionBuilder& polynomials = builder.polynomials();
    std::map<int, Cases> known;
    for (const int id : builder.steps_to(condition)) {
        const auto& [kind, left, right, exponent] = builder.operation(id);
        if (kind == OperationKind::not_negative) {
            known[id] = left.is_polynomial() ? Cases(1, {left.polynomial}) : not_negative_in_each_case(left, builder);
        } else if (kind == OperationKind::both) {
            known[id] = simplified(in_both(known.at(left.operation), known.at(right.operation)), polynomials);
        } else {
            known[id] = complement(known.at(left.operation), polynomials);
        }
        builder.budget().spend(case_cost * static_cast<double>(known[id].size()));
    }
    Alternatives alternatives;
    for (const std::vector<Value>& conditions : known.at(condition.operation)) {
        alternatives.emplace_back();
        for (const Value each : conditions) alternatives.back().push_back(polynomials.expression(each));
    }
    return alternatives;
}

std::vector<Branch> restricted(std::vector<Branch> branches, const Alternatives& to) {
    if (to.size() == 1 && to.front().empty()) return branches;
    require_few_branches(branches.size() * to.size());
    std::vector<Branch> result;
    for (const Branch& branch : branches) {
        for (Conditions& conditions : in_both(Alternatives{branch.conditions}, to)) {
            result.push_back({branch.equation, std::move(conditions), branch.poles, branch.more_equations});
        }
    }
    return result;
}

std::vector<Branch> intersected(const std::vector<Branch>& a, const std::vector<Branch>& b) {
    require_few_branches(a.size() * b.size());
    std::vector<Branch> result;
    for (const Branch& other : b) {
        for (Branch& both : restricted(a, {other.conditions})) {
            std::vector<Expression>& more = both.more_equations;
            more.push_back(other.equation);
            more.insert(more.end(), other.more_equations.begin(), other.more_equations.end());
            both.poles.insert(both.poles.end(), other.poles.begin(), other.poles.end());
            result.push_back(std::move(both));
        }
    }
    return result;
}

Expression common_equation(const std::vector<Branch>& branches, const std::stop_token& stop) {
    if (branches.size() == 1) return branches.front().equation;
    ExpressionBuilder builder(stop);
    Value product = builder.constant(1);
    std::vector<Polynomial> factors;
    for (const Branch& branch : branches) {
        Polynomial factor = expand(branch.equation, stop);
        const auto is_multiple = [&](const Polynomial& each) { return sign_of_ratio(each, factor) != 0; };
        if (std::ranges::any_of(factors, is_multiple)) continue;
        factors.push_back(std::move(factor));
        product = builder.multiply(product, builder.insert(branch.equation));
    }
    return builder.expression(product);
}

}  // namespace zeroset
