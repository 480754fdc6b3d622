#include "app/algebra/expression_builder.hpp"

#include <flint/fmpz.h>

#include <algorithm>
#include <string>

#include "app/algebra/expansion.hpp"
#include "app/algebra/limits.hpp"
#include "app/algebra/node_table.hpp"
#include "app/algebra/polynomial_roots.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

using Kind = Expression::Kind;
using Value = ExpressionBuilder::Value;

constexpr Value zero{NodeTable::zero};
constexpr Value one{NodeTable::one};
constexpr Value minus_one{NodeTable::minus_one};
constexpr int max_written_degree = 2 * max_degree;

// In nanoseconds. Most of the second goes to finding out whether the result is a fraction.
constexpr double ball_cost = 2'000;
constexpr double recognition_cost = 20'000;

[[noreturn]] void refuse_degree(const Rational& degree) {
    throw InputError("degree " + degree.to_decimal(9) + " is above the limit of " + std::to_string(max_degree));
}

int checked_degree(const Rational& degree) {
    if (degree > max_written_degree) refuse_degree(degree);
    return static_cast<int>(fmpz_get_si(fmpq_numref(degree.raw())));
}

bool is_natural_number(const Constant& constant) {
    return constant.is_exact() && constant.value().is_integer() && constant.value().sign() >= 0;
}

void pay_for_arithmetic(NodeTable& nodes, Value a, Value b) {
    const Constant& left = nodes.constant(a.id);
    const Constant& right = nodes.constant(b.id);
    double cost = gcd_cost(std::max(left.value().bit_size(), right.value().bit_size()));
    if (!left.is_exact() || !right.is_exact()) cost += ball_cost;
    if (!left.is_exact() && !right.is_exact()) cost += recognition_cost;
    nodes.budget().spend(cost);
}

// Products keep their constants in front, where they fold, and share the rest.
struct Scaled {
    Value coefficient;
    Value rest;
};

Scaled split_coefficient(const NodeTable& nodes, Value a) {
    const NodeTable::Node node = nodes.node(a.id);
    if (node.kind == Kind::constant) return {a, one};
    if (node.kind == Kind::negate) return {minus_one, {node.left}};
    if (node.kind == Kind::multiply && nodes.is_constant(node.left)) return {{node.left}, {node.right}};
    return {one, a};
}

}  // namespace

ExpressionBuilder::ExpressionBuilder(const std::stop_token& stop) : nodes_(std::make_unique<NodeTable>(stop)) {}

ExpressionBuilder::~ExpressionBuilder() = default;

Value ExpressionBuilder::variable(int axis) {
    return {nodes_->intern({.kind = Kind::variable, .index = axis, .degree = 1})};
}

Value ExpressionBuilder::constant(const Rational& value) { return {nodes_->intern(Constant::typed(value))}; }

Value ExpressionBuilder::decimal(std::string_view digits) { return {nodes_->intern(Constant::decimal(digits))}; }

Value ExpressionBuilder::pi() {
    nodes_->budget().spend(ball_cost);
    return {nodes_->intern(Constant::pi())};
}

Value ExpressionBuilder::polynomial(const Polynomial& polynomial, const Expression& source) {
    const bool inexact = std::ranges::any_of(
        source.nodes, [](const Expression::Node& node) { return node.rounded || node.long_decimal; });
    Value sum = zero;
    for (const Term& term : polynomial.terms()) {
        Value monomial = one;
        for (int axis = 0; axis < 3; ++axis) {
            monomial = multiply(monomial, power(variable(axis), constant(term.powers[axis])));
        }
        sum = add(sum, multiply({nodes_->intern(Constant(term.coefficient).marked(inexact))}, monomial));
    }
    return sum;
}

Value ExpressionBuilder::insert(const Expression& expression) {
    return rebuild(expression, {variable(0), variable(1), variable(2)});
}

Value ExpressionBuilder::add(Value a, Value b) {
    if (a == zero) return b;
    if (b == zero) return a;
    if (nodes_->is_constant(a.id) && nodes_->is_constant(b.id)) {
        pay_for_arithmetic(*nodes_, a, b);
        return {nodes_->intern(nodes_->constant(a.id) + nodes_->constant(b.id))};
    }
    return {nodes_->intern({Kind::add, a.id, b.id, 0, std::max(written_degree(a), written_degree(b))})};
}

Value ExpressionBuilder::subtract(Value a, Value b) {
    if (a == b) return zero;
    if (a == zero || b == zero || (nodes_->is_constant(a.id) && nodes_->is_constant(b.id))) return add(a, negate(b));
    return {nodes_->intern({Kind::subtract, a.id, b.id, 0, std::max(written_degree(a), written_degree(b))})};
}

Value ExpressionBuilder::scaled(Value coefficient, Value a) {
    if (coefficient == zero || a == one) return coefficient;
    if (coefficient == one) return a;
    if (nodes_->is_constant(a.id)) {
        pay_for_arithmetic(*nodes_, coefficient, a);
        return {nodes_->intern(nodes_->constant(coefficient.id) * nodes_->constant(a.id))};
    }
    if (coefficient == minus_one) return {nodes_->intern({Kind::negate, a.id, -1, 0, written_degree(a)})};
    return {nodes_->intern({Kind::multiply, coefficient.id, a.id, 0, written_degree(a)})};
}

Value ExpressionBuilder::multiply(Value a, Value b) {
    const Scaled left = split_coefficient(*nodes_, a);
    const Scaled right = split_coefficient(*nodes_, b);
    Value rest = left.rest == one ? right.rest : left.rest;
    if (left.rest != one && right.rest != one) {
        const int degree = checked_degree(written_degree(a) + written_degree(b));
        rest.id = left.rest == right.rest ? nodes_->intern({Kind::power, left.rest.id, -1, 2, degree})
                                          : nodes_->intern({Kind::multiply, left.rest.id, right.rest.id, 0, degree});
    }
    return scaled(scaled(left.coefficient, right.coefficient), rest);
}

Value ExpressionBuilder::divide(Value a, Value divisor) {
    if (!nodes_->is_constant(divisor.id)) {
        throw InputError("not a polynomial: a divisor must not hold x, y or z; multiply both sides by it instead");
    }
    pay_for_arithmetic(*nodes_, one, divisor);
    return multiply(a, {nodes_->intern(nodes_->constant(divisor.id).inverse())});
}

Value ExpressionBuilder::negate(Value a) { return multiply(minus_one, a); }

Value ExpressionBuilder::power(Value base, Value exponent) {
    if (!nodes_->is_constant(exponent.id)) throw InputError("not a polynomial: an exponent must not hold x, y or z");
    const Constant& order = nodes_->constant(exponent.id);
    if (nodes_->is_constant(base.id)) {
        pay_for_arithmetic(*nodes_, base, exponent);
        const bool plain = nodes_->constant(base.id).is_exact() && order.value().is_integer();
        const bool short_order = order.value().bit_size() <= 10;
        nodes_->budget().spend(plain && short_order ? ball_cost : recognition_cost);
        return {nodes_->intern(nodes_->constant(base.id).power(order))};
    }
    if (!is_natural_number(order)) {
        throw InputError("not a polynomial: the exponent of anything that holds x, y or z must be 0, 1, 2, ..., not " +
                         order.value().to_decimal(17));
    }
    if (exponent == zero) return one;
    if (exponent == one) return base;
    const int degree = checked_degree(order.value() * written_degree(base));
    return {nodes_->intern({Kind::power, base.id, -1, degree / written_degree(base), degree})};
}

Value ExpressionBuilder::chebyshev(Value order, Value argument) {
    if (!nodes_->is_constant(order.id) || !is_natural_number(nodes_->constant(order.id))) {
        throw InputError("the order n in chebyshev(n, p) must be 0, 1, 2, ...");
    }
    if (order == zero) return one;
    if (order == one) return argument;
    const int n = checked_degree(nodes_->constant(order.id).value());
    if (!nodes_->is_constant(argument.id)) {
        return {nodes_->intern({Kind::chebyshev, argument.id, -1, n, checked_degree(n * written_degree(argument))})};
    }
    const Value in_x = polynomial(expand_within(nodes_->extract(chebyshev(order, variable(0)).id), nodes_->budget()));
    return substitute(in_x, {argument, zero, zero});
}

Value ExpressionBuilder::apply(Function function, Value argument) {
    if (!nodes_->is_constant(argument.id)) {
        throw InputError("not a polynomial: this function's argument must not hold x, y or z");
    }
    // Long formulas repeat the same sqrt(5) in every term.
    const std::pair key(function, argument.id);
    if (const auto known = applied_.find(key); known != applied_.end()) return known->second;
    pay_for_arithmetic(*nodes_, one, argument);
    nodes_->budget().spend(recognition_cost);
    return applied_[key] = {nodes_->intern(nodes_->constant(argument.id).apply(function))};
}

Value ExpressionBuilder::rebuild(const Expression& expression, const std::array<Value, 3>& coordinates) {
    std::vector<Value> values;
    const auto rebuilt = [&](const Expression::Node& node) -> Value {
        switch (node.kind) {
            case Kind::variable:
                return coordinates[node.index];
            case Kind::add:
                return add(values[node.left], values[node.right]);
            case Kind::subtract:
                return subtract(values[node.left], values[node.right]);
            case Kind::multiply:
                return multiply(values[node.left], values[node.right]);
            case Kind::negate:
                return negate(values[node.left]);
            case Kind::power:
                return power(values[node.left], constant(node.index));
            case Kind::chebyshev:
                return chebyshev(constant(node.index), values[node.left]);
            case Kind::constant:
                break;
        }
        const Constant value = node.rounded ? Constant::approximately(node.value) : Constant(node.value);
        return {nodes_->intern(value.marked(node.long_decimal))};
    };
    for (const Expression::Node& node : expression.nodes) values.push_back(rebuilt(node));
    return values.back();
}

Value ExpressionBuilder::substitute(Value a, const std::array<Value, 3>& coordinates) {
    return rebuild(nodes_->extract(a.id), coordinates);
}

Value ExpressionBuilder::derivative(Value a, int axis) {
    const Expression source = nodes_->extract(a.id);
    return polynomial(expand_within(source, nodes_->budget()).derivative(axis), source);
}

std::vector<Value> ExpressionBuilder::real_roots(Value a) {
    // Long formulas repeat the same root in every term.
    if (const auto known = roots_.find(a.id); known != roots_.end()) return known->second;
    std::vector<Value> roots;
    for (const Constant& root : zeroset::real_roots(expression(a), nodes_->budget()))
        roots.push_back({nodes_->intern(root)});
    return roots_[a.id] = roots;
}

std::optional<Rational> ExpressionBuilder::constant_value(Value a) const {
    if (!nodes_->is_constant(a.id)) return std::nullopt;
    return nodes_->constant(a.id).value();
}

int ExpressionBuilder::written_degree(Value a) const { return nodes_->node(a.id).degree; }

Expression ExpressionBuilder::expression(Value result) const {
    Expression written = nodes_->extract(result.id);
    if (written_degree(result) <= max_degree) return written;

    constexpr double seconds_to_look_for_cancellation = 0.1;
    WorkBudget budget(seconds_to_look_for_cancellation, nodes_->budget().stop());
    Polynomial expanded;
    try {
        expanded = expand_within(written, budget);
    } catch (const InputError&) {
        refuse_degree(written_degree(result));
    }
    if (expanded.degree() > max_degree) refuse_degree(expanded.degree());
    ExpressionBuilder builder(budget.stop());
    return builder.expression(builder.polynomial(expanded, written));
}

}  // namespace zeroset
