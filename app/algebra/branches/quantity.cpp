#include "app/algebra/branches/quantity.hpp"

#include <flint/fmpz.h>

#include <cmath>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

using OperationKind = QuantityBuilder::Operation::Kind;

constexpr double elimination_seconds = 1.5;

[[noreturn]] void refuse_transcendental(const std::string& part) {
    throw InputError("not a polynomial: zeroset draws algebraic surfaces, so " + part + " must not hold x, y or z");
}

Quantity weighted(Quantity result, float weight, Quantity a, Quantity b = {}) {
    result.weight = weight;
    result.holds_w = a.holds_w || b.holds_w;
    return result;
}

// 0 is homogeneous of every degree.
float weight_of_sum(Quantity a, Quantity b) {
    const auto is_zero = [](Quantity q) { return q.is_polynomial() && q.polynomial.id == 0 && !q.holds_w; };
    if (is_zero(a)) return b.weight;
    return is_zero(b) || a.weight == b.weight ? a.weight : NAN;
}

// For an operand that must not change with the scale of x, y, z and w.
float unless_weighted(Quantity operand, float weight) { return operand.weight == 0 ? weight : NAN; }

}  // namespace

bool Quantity::depends_on_chart() const { return holds_w && std::isnan(weight); }

QuantityBuilder::QuantityBuilder(const std::stop_token& stop, bool algebraic_only)
    : polynomials_(stop), budget_(elimination_seconds, stop), algebraic_only_(algebraic_only) {}

Quantity QuantityBuilder::note(const Operation& operation) {
    if (std::ssize(operations_) >= max_operations) {
        throw InputError("the formula has more than " + std::to_string(max_operations) + " operations");
    }
    if (operation.kind == OperationKind::both || operation.kind == OperationKind::complement) {
        if (!operation.left.is_condition || (operation.kind == OperationKind::both && !operation.right.is_condition)) {
            throw InputError("'and', 'or' and 'not' need inequalities, such as z > 0");
        }
    } else if (operation.left.is_condition || operation.right.is_condition) {
        throw InputError("an inequality is no number; join inequalities with 'and' or 'or'");
    }
    operations_.push_back(operation);
    return {.operation = static_cast<int>(operations_.size()) - 1,
            .is_condition = operation.kind >= OperationKind::not_negative};
}

std::vector<int> QuantityBuilder::steps_to(Quantity quantity) {
    constexpr double step_cost = 200;
    std::set<int> steps;
    for (std::vector<Quantity> pending{quantity}; !pending.empty();) {
        const Quantity next = pending.back();
        pending.pop_back();
        if (next.is_polynomial() || next.is_condition != quantity.is_condition) continue;
        if (!steps.insert(next.operation).second) continue;
        budget_.spend(step_cost);
        pending.insert(pending.end(), {operations_[next.operation].left, operations_[next.operation].right});
    }
    return {steps.begin(), steps.end()};
}

Quantity QuantityBuilder::add(Quantity a, Quantity b) {
    const bool plain = a.is_polynomial() && b.is_polynomial();
    const Quantity sum =
        plain ? Quantity{polynomials_.add(a.polynomial, b.polynomial)} : note({OperationKind::add, a, b});
    return weighted(sum, weight_of_sum(a, b), a, b);
}

Quantity QuantityBuilder::subtract(Quantity a, Quantity b) {
    if (!a.is_polynomial() || !b.is_polynomial()) return add(a, negate(b));
    return weighted({polynomials_.subtract(a.polynomial, b.polynomial)}, weight_of_sum(a, b), a, b);
}

Quantity QuantityBuilder::multiply(Quantity a, Quantity b) {
    const bool plain = a.is_polynomial() && b.is_polynomial();
    const Quantity product =
        plain ? Quantity{polynomials_.multiply(a.polynomial, b.polynomial)} : note({OperationKind::multiply, a, b});
    return weighted(product, a.weight + b.weight, a, b);
}

Quantity QuantityBuilder::divide(Quantity a, Quantity divisor) {
    const Quantity inverse = is_constant(divisor)
                                 ? Quantity{polynomials_.divide(constant(1).polynomial, divisor.polynomial)}
                                 : note({OperationKind::reciprocal, divisor});
    return multiply(a, weighted(inverse, -divisor.weight, divisor));
}

Quantity QuantityBuilder::power(Quantity base, Quantity exponent) {
    const auto real_power = [&] {
        return weighted(note({OperationKind::real_power, base, exponent}), NAN, base, exponent);
    };
    if (!is_constant(exponent)) {
        if (algebraic_only_) refuse_transcendental("an exponent");
        return real_power();
    }
    const Rational order = polynomials_.constant_value(exponent.polynomial).value_or(0);
    const bool plain = is_constant(base) || (base.is_polynomial() && order.is_integer() && order.sign() >= 0);
    if (!plain && !algebraic_only_) return real_power();
    const Quantity result =
        plain ? Quantity{polynomials_.power(base.polynomial, exponent.polynomial)} : fractional_power(base, order);
    const float weight = base.weight == 0 ? 0 : base.weight * static_cast<float>(order.to_double());
    return weighted(result, unless_weighted(exponent, weight), base, exponent);
}

Quantity QuantityBuilder::fractional_power(Quantity base, const Rational& order) {
    const fmpz* denominator = fmpq_denref(order.raw());
    const auto roots = static_cast<long>(fmpz_val2(denominator));
    if (static_cast<long>(fmpz_bits(denominator)) != roots + 1 || roots > max_roots) {
        throw InputError(
            "not a polynomial: zeroset draws algebraic surfaces, and of x, y and z it takes only square "
            "roots, so the exponent must be a whole number, or halves or quarters, not " +
            order.to_decimal(17));
    }
    const Rational steps = order.times_power_of_two(roots);
    if (steps > 2L * max_degree || steps < -2L * max_degree) {
        throw InputError("the exponent " + order.to_decimal(9) + " leads to a degree above the limit of " +
                         std::to_string(max_degree));
    }
    const int count = std::abs(static_cast<int>(fmpz_get_si(fmpq_numref(order.raw()))));
    if (count == 0) return constant(1);
    for (long i = 0; i < roots; ++i) base = note({OperationKind::square_root, base});
    if (order.sign() < 0) base = note({OperationKind::reciprocal, base});
    return count == 1 ? base : note({OperationKind::power, base, {}, count});
}

Quantity QuantityBuilder::chebyshev(Quantity order, Quantity argument) {
    if (!is_constant(order)) refuse_transcendental("the order n in chebyshev(n, p)");
    const float weight = unless_weighted(order, unless_weighted(argument, 0));
    if (argument.is_polynomial()) {
        return weighted({polynomials_.chebyshev(order.polynomial, argument.polynomial)}, weight, order, argument);
    }
    const int degree = polynomials_.written_degree(polynomials_.chebyshev(order.polynomial, polynomials_.variable(0)));
    const Quantity doubled = multiply(constant(2), argument);
    Quantity previous = argument;  // T_-1 is T_1.
    Quantity current = constant(1);
    for (int n = 0; n < degree; ++n) previous = std::exchange(current, subtract(multiply(doubled, current), previous));
    return weighted(current, weight, order, argument);
}

Quantity QuantityBuilder::apply(Function function, Quantity argument) {
    const bool is_root = function == Function::sqrt;
    const bool is_algebraic = is_root || function == Function::abs;
    if (!is_algebraic && !is_constant(argument)) {
        if (algebraic_only_) refuse_transcendental("this function's argument");
        return weighted(note({OperationKind::function, argument, {}, static_cast<int>(function)}), NAN, argument);
    }
    const Quantity result = is_constant(argument)
                                ? Quantity{polynomials_.apply(function, argument.polynomial)}
                                : note({is_root ? OperationKind::square_root : OperationKind::absolute, argument});
    return weighted(result, is_algebraic ? argument.weight / (is_root ? 2.F : 1.F) : unless_weighted(argument, 0),
                    argument);
}

// Of a condition, only depends_on_chart() matters.
Quantity QuantityBuilder::at_least(Quantity a, Quantity b) {
    // |u| <= a is one region, where trying each sign of u would give two.
    if (!b.is_polynomial() && operations_[b.operation].kind == OperationKind::absolute) {
        const Quantity inner = operations_[b.operation].left;
        if (inner.is_polynomial()) return both(at_least(a, inner), at_least(a, negate(inner)));
    }
    const Quantity excess = subtract(a, b);
    return weighted(note({OperationKind::not_negative, excess}), excess.depends_on_chart() ? NAN : 0, excess);
}

Quantity QuantityBuilder::both(Quantity a, Quantity b) {
    return weighted(note({OperationKind::both, a, b}), a.weight + b.weight, a, b);
}

Quantity QuantityBuilder::complement(Quantity a) {
    if (a.is_condition && operations_[a.operation].kind == OperationKind::complement)
        return operations_[a.operation].left;
    return weighted(note({OperationKind::complement, a}), a.weight, a);
}

}  // namespace zeroset
