#include "app/algebra/branches/sign_cases.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

using Operation = QuantityBuilder::Operation;
using Value = ExpressionBuilder::Value;

// A quantity as one fraction of surds, within the part of space where each absolute value has one sign.
class Case {
public:
    // `negative` has a choice for each absolute value in turn, and grows by "no" for each one that it lacks.
    Case(Quantity quantity, QuantityBuilder& builder, std::vector<bool>& negative)
        : builder_(builder.polynomials()),
          ring_(builder_, builder.budget()),
          budget_(builder.budget()),
          negative_(negative) {
        for (const int id : builder.steps_to(quantity)) {
            values_[id] = is_defined_ ? evaluate(builder.operation(id)) : Fraction{};
        }
        result_ = value_of(quantity);
    }

    void add_zeros(std::vector<ExpandedBranch>& branches) {
        if (!is_defined_) return;
        const int sign = ring_.evident_sign(denominator_sign(result_));
        SurdRing::Zeros zeros = ring_.zeros_of(sign < 0 ? ring_.negated(result_.numerator) : result_.numerator);
        const SurdRing::Cases cases = cases_with(std::move(zeros.conditions), zeros.real_roots);
        if (cases.empty()) return;
        ExpandedBranch whole{ring_.form(zeros.equation)};
        if (whole.equation.expanded.degree() < 0) {
            throw InputError(
                "with its roots, quotients and absolute values removed, the equation is 0 = 0: "
                "it holds throughout a solid, or has roots that can be written as one");
        }
        for (const Surd& divisor : divisors_) remove_poles(whole, divisor);
        for (const std::vector<Value>& conditions : cases) {
            branches.push_back(whole);
            for (const Value condition : conditions) branches.back().conditions.push_back(ring_.form(condition));
        }
    }

    void add_nonnegative_part(SurdRing::Cases& cases) {
        if (!is_defined_) return;
        for (std::vector<Value>& conditions : cases_with({same_sign(result_)}, 0))
            cases.push_back(std::move(conditions));
    }

private:
    using Powers = std::map<std::size_t, int>;  // Of divisors_.
    struct Fraction {
        Surd numerator;
        Powers denominator = {};
    };

    Fraction value_of(Quantity quantity) const {
        return quantity.is_polynomial() ? Fraction{{{0, quantity.polynomial}}} : values_.at(quantity.operation);
    }

    Fraction evaluate(const Operation& operation) {
        Fraction left = value_of(operation.left);
        switch (operation.kind) {
            case Operation::Kind::add:
                return sum(left, value_of(operation.right));
            case Operation::Kind::multiply:
                return product(std::move(left), value_of(operation.right));
            case Operation::Kind::power:
                for (auto& [divisor, exponent] : left.denominator) exponent = capped(exponent * operation.exponent);
                return {ring_.power(left.numerator, operation.exponent), left.denominator};
            case Operation::Kind::reciprocal:
                return reciprocal(left);
            case Operation::Kind::square_root:
                return square_root(left);
            default:
                return absolute(std::move(left));
        }
    }

    static int capped(int exponent) {
        if (exponent > 2 * max_degree)
            throw InputError("a denominator's degree is above the limit of " + std::to_string(max_degree));
        return exponent;
    }

    Surd multiplied(Surd surd, const Powers& powers) {
        for (const auto& [divisor, exponent] : powers)
            surd = ring_.product(surd, ring_.power(divisors_[divisor], exponent));
        return surd;
    }

    Fraction sum(const Fraction& a, const Fraction& b) {
        Powers common = a.denominator;
        for (const auto& [divisor, exponent] : b.denominator) common[divisor] = std::max(common[divisor], exponent);
        const auto widened = [&](const Fraction& term) {
            Powers missing = common;
            for (const auto& [divisor, exponent] : term.denominator) missing[divisor] -= exponent;
            return multiplied(term.numerator, missing);
        };
        Surd left = widened(a);
        return {ring_.sum(std::move(left), widened(b)), common};
    }

    Fraction product(Fraction a, const Fraction& b) {
        for (const auto& [divisor, exponent] : b.denominator)
            a.denominator[divisor] = capped(a.denominator[divisor] + exponent);
        return {ring_.product(a.numerator, b.numerator), std::move(a.denominator)};
    }

    Fraction reciprocal(const Fraction& a) {
        const Surd divisor = ring_.without_zeros(a.numerator);
        if (divisor.empty() && signs_.empty()) throw InputError("division by zero");
        if (divisor.empty()) is_defined_ = false;
        std::size_t index = 0;
        while (index < divisors_.size() && !ring_.equal(divisors_[index], divisor)) ++index;
        if (index == divisors_.size()) divisors_.push_back(divisor);
        return {multiplied(ring_.constant(1), a.denominator), {{index, 1}}};
    }

    // sqrt(n / d) = sqrt(n d) / |d|
    Fraction square_root(const Fraction& a) {
        const Surd radicand = multiplied(a.numerator, a.denominator);
        Fraction root;
        if (const std::optional<Rational> value = ring_.constant_value(radicand)) {
            if (value->sign() < 0) is_defined_ = false;
            if (value->sign() > 0) root.numerator[0] = builder_.apply(Function::sqrt, builder_.constant(*value));
        } else {
            root.numerator = ring_.square_root(radicand);
        }
        return product(root, absolute({ring_.constant(1), a.denominator}));
    }

    Fraction absolute(Fraction a) {
        if (sign_in_this_case(same_sign(a)) < 0) a.numerator = ring_.negated(a.numerator);
        return a;
    }

    int sign_in_this_case(const Surd& surd) {
        if (const int sign = ring_.evident_sign(surd)) return sign;
        const Surd opposite = ring_.negated(surd);
        for (const Surd& positive : signs_) {
            if (ring_.equal(positive, surd)) return 1;
            if (ring_.equal(positive, opposite)) return -1;
        }
        if (negative_.size() == signs_.size()) negative_.push_back(false);
        const bool is_negative = negative_[signs_.size()];
        signs_.push_back(is_negative ? opposite : surd);
        return is_negative ? -1 : 1;
    }

    // Surds with the sign of the denominator, and of the whole fraction.
    Surd denominator_sign(const Fraction& a) {
        Surd result = ring_.constant(1);
        for (const auto& [divisor, exponent] : a.denominator) {
            const int sign = exponent % 2 == 0 ? 1 : ring_.evident_sign(divisors_[divisor]);
            result = ring_.product(result, sign == 0 ? divisors_[divisor] : ring_.constant(sign));
        }
        return result;
    }
    Surd same_sign(const Fraction& a) { return ring_.product(a.numerator, denominator_sign(a)); }

    // Adds what makes this case: the chosen signs, and real roots.
    SurdRing::Cases cases_with(std::vector<Surd> conditions, unsigned real_roots) {
        conditions.insert(conditions.end(), signs_.begin(), signs_.end());
        for (std::size_t root = 0; root < ring_.radicands().size(); ++root) {
            if ((real_roots >> root & 1) == 0) conditions.push_back(ring_.radicands()[root]);
        }
        return ring_.where_not_negative(conditions);
    }

    void remove_poles(ExpandedBranch& branch, const Surd& divisor) {
        const SurdRing::Zeros zeros = ring_.zeros_of(divisor);
        const SurdRing::Cases cases = ring_.where_not_negative(zeros.conditions);
        if (cases.empty()) return;
        const Form& pole = ring_.form(zeros.equation);
        const bool is_exact = std::ranges::any_of(cases, [](const auto& conditions) { return conditions.empty(); });
        if (is_exact && pole.expanded.degree() > 0) {
            branch.equation = without_factors_of(std::move(branch.equation), pole.expanded, budget_);
            branch.poles.push_back(pole);
        } else if (pole.expanded.degree() < 0 ||
                   shared_factor(branch.equation.expanded, pole.expanded, budget_).degree() > 0) {
            throw InputError("a denominator with a root may be 0 on a whole sheet: cancel it, or multiply it out");
        }
    }

    ExpressionBuilder& builder_;
    SurdRing ring_;
    WorkBudget& budget_;
    std::vector<bool>& negative_;
    std::vector<Surd> signs_;  // Each is >= 0 by choice.
    std::vector<Surd> divisors_;
    std::map<int, Fraction> values_;  // By operation.
    Fraction result_;
    bool is_defined_ = true;
};

template <class Visit>
void for_each_case(Quantity quantity, QuantityBuilder& builder, const Visit& visit) {
    std::vector<bool> negative;
    for (std::size_t count = 1;; ++count) {
        require_few_branches(count);
        Case next(quantity, builder, negative);
        visit(next);
        while (!negative.empty() && negative.back()) negative.pop_back();
        if (negative.empty()) return;
        negative.back() = true;
    }
}

}  // namespace

std::vector<ExpandedBranch> zeros_in_each_case(Quantity quantity, QuantityBuilder& builder) {
    std::vector<ExpandedBranch> branches;
    for_each_case(quantity, builder, [&](Case& each) { each.add_zeros(branches); });
    return branches;
}

SurdRing::Cases not_negative_in_each_case(Quantity quantity, QuantityBuilder& builder) {
    SurdRing::Cases cases;
    for_each_case(quantity, builder, [&](Case& each) { each.add_nonnegative_part(cases); });
    require_few_branches(cases.size());
    return cases;
}

}  // namespace zeroset
