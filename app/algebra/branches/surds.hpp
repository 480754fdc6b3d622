#pragma once

#include <map>
#include <optional>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/expression_builder.hpp"
#include "app/algebra/work_budget.hpp"

namespace zeroset {

// A sum of polynomials, each times a product of distinct square roots. The key has a bit for each root of the product.
using Surd = std::map<unsigned, ExpressionBuilder::Value>;

// Arithmetic on surds, and the removal of their roots one by one, last first. With s = sqrt(R) >= 0:
//
//     A + B s = 0   exactly where   A² - B² R = 0  and  A B <= 0
//     A + B s >= 0  exactly where   A >= 0 and A² - B² R >= 0,  or  B >= 0 and A² - B² R <= 0
class SurdRing {
public:
    using Value = ExpressionBuilder::Value;
    using Cases = std::vector<std::vector<Value>>;  // The points where all of any one list are >= 0.

    // Where `equation` is 0 and every condition >= 0.
    struct Zeros {
        Value equation;
        std::vector<Surd> conditions = {};
        unsigned real_roots = 0;  // A bit for each root whose radicand the equation already keeps >= 0.
    };

    SurdRing(ExpressionBuilder& builder, WorkBudget& budget) : builder_(builder), budget_(budget) {}

    Surd constant(long value) { return {{0, builder_.constant(value)}}; }
    Surd sum(Surd a, const Surd& b);
    Surd product(const Surd& a, const Surd& b);
    Surd negated(const Surd& a) { return product(constant(-1), a); }
    Surd power(const Surd& base, int exponent);
    Surd square_root(const Surd& radicand);

    Surd without_zeros(Surd a);
    std::optional<Rational> constant_value(const Surd& a);
    bool equal(const Surd& a, const Surd& b) { return without_zeros(sum(a, negated(b))).empty(); }
    int evident_sign(const Surd& a);  // 1 if its form shows that it is never negative, -1 if never positive, or 0.

    Zeros zeros_of(Surd a);
    Cases where_not_negative(const std::vector<Surd>& all);
    const std::vector<Surd>& radicands() const { return radicands_; }
    const Form& form(Value value);

private:
    // a = free + factor * sqrt(radicands_[root]), for its last root.
    struct Split {
        int root;
        Surd free;
        Surd factor;
    };
    static Split split(const Surd& a);
    Surd norm(const Split& parts);
    Cases cases_of(const Surd& given);

    ExpressionBuilder& builder_;
    WorkBudget& budget_;
    std::vector<Surd> radicands_;  // Each may hold the roots before it.
    std::map<int, Form> forms_;
};

// Throws InputError if a set has more pieces or conditions than max_branches.
void require_few_branches(std::size_t count);

// Every list of `a` joined to every list of `b`.
template <class Condition>
std::vector<std::vector<Condition>> in_both(const std::vector<std::vector<Condition>>& a,
                                            const std::vector<std::vector<Condition>>& b) {
    require_few_branches(a.size() * b.size());
    std::vector<std::vector<Condition>> result;
    for (const std::vector<Condition>& first : a) {
        for (const std::vector<Condition>& second : b) {
            result.push_back(first);
            result.back().insert(result.back().end(), second.begin(), second.end());
            require_few_branches(result.back().size());
        }
    }
    return result;
}

}  // namespace zeroset
