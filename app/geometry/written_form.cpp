#include "app/geometry/written_form.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace zeroset::geometry {
namespace {

using Kind = Expression::Kind;

// From this many nodes on, a formula is an expansion itself, and intervals cost more than they find.
constexpr std::size_t longest_useful_formula = 120;

// The gradient of a part of the formula.
struct Gradient {
    std::array<Interval, 3> parts;

    static Gradient of_constant(Magnitude /*error*/) { return {}; }
    static Gradient of_variable(int axis) {
        Gradient unit{};
        unit.parts[axis] = {1, 1};
        return unit;
    }

    Gradient negated() const { return {{-parts[0], -parts[1], -parts[2]}}; }
    Gradient scaled(const Interval& by) const { return {{by * parts[0], by * parts[1], by * parts[2]}}; }
    Gradient plus(const Gradient& other) const {
        return {{parts[0] + other.parts[0], parts[1] + other.parts[1], parts[2] + other.parts[2]}};
    }
};

// How far rounded constants can move a part of the formula. Their errors never cancel.
struct Drift {
    Magnitude size = 0;

    static Drift of_constant(Magnitude error) { return {error}; }
    static Drift of_variable(int /*axis*/) { return {}; }

    Drift negated() const { return *this; }
    Drift scaled(const Interval& by) const { return {by.size() * size}; }
    Drift plus(const Drift& other) const { return {size + other.size}; }
};

template <class Derivatives>
using Result = std::pair<Interval, Derivatives>;

template <class Derivatives>
Result<Derivatives> product(const Result<Derivatives>& a, const Result<Derivatives>& b) {
    return {a.first * b.first, a.second.scaled(b.first).plus(b.second.scaled(a.first))};
}

// For a node that is neither a variable nor a constant, from the results of those before it.
template <class Derivatives>
Result<Derivatives> operate(const Expression::Node& node, const std::vector<Result<Derivatives>>& results) {
    const auto& [a, da] = results[node.left];
    const Magnitude n = node.index;
    if (node.kind == Kind::negate) return {-a, da.negated()};
    if (node.kind == Kind::power) return {power(a, node.index), da.scaled(Interval{n, n} * power(a, node.index - 1))};
    if (node.kind == Kind::chebyshev) {
        const Magnitude largest = a.size() <= 1 ? 1 : chebyshev(Interval{1, a.size()}, node.index).high;
        return {chebyshev(a, node.index), da.scaled(Interval::around(0, n * n * largest))};
    }
    if (node.kind == Kind::multiply) return product(results[node.left], results[node.right]);
    const auto& [b, db] = results[node.right];
    if (node.kind == Kind::add) return {a + b, da.plus(db)};
    return {a + -b, da.plus(db.negated())};
}

}  // namespace

WrittenForm::WrittenForm(const AlgebraicSurface& surface, double tolerance) {
    factors_ = {factor_of(formula_of(surface.odd, surface), tolerance),
                factor_of(formula_of(surface.even, surface), tolerance)};
}

WrittenForm::Factor WrittenForm::factor_of(Expression formula, double tolerance) {
    Factor factor{std::move(formula), {}};
    for (const Expression::Node& node : factor.formula.nodes) {
        if (node.kind != Kind::constant) continue;
        const auto value = static_cast<Magnitude>(Real{node.value});
        const double own = std::max(node.long_decimal ? tolerance : 0, node.rounded ? irrational_tolerance : 0);
        const Magnitude error = own * abs(value);
        factor.constants.push_back(
            {Interval::around(value, error + numeric::conversion_error * abs(value)), error, own});
        has_rounded_constants_ = has_rounded_constants_ || error > 0;
        has_long_decimals_ = has_long_decimals_ || own > irrational_tolerance;
    }
    return factor;
}

Polynomial WrittenForm::disturbed(const std::stop_token& stop) const {
    std::minstd_rand random{1};
    Polynomial product{Rational{1}};
    for (const Factor& factor : factors_) {
        Expression formula = factor.formula;
        auto constant = factor.constants.begin();
        for (Expression::Node& node : formula.nodes) {
            if (node.kind != Kind::constant) continue;
            const double tolerance = constant++->tolerance;
            if (tolerance == 0) continue;
            const Rational share{static_cast<long>(256 + random() % 256), random() % 2 == 0 ? 1024 : -1024};
            node.value = node.value + share.times_power_of_two(node.value.log2_magnitude() + std::ilogb(tolerance));
            node.rounded = false;
        }
        product = product * expand(formula, stop);
    }
    return product;
}

template <class Derivatives>
std::pair<Interval, Derivatives> WrittenForm::evaluate(const Intervals& box) const {
    std::vector<Result<Derivatives>> results;
    const auto result_of = [&](const Factor& factor) {
        results.clear();
        results.reserve(factor.formula.nodes.size());
        auto constant = factor.constants.begin();
        for (const Expression::Node& node : factor.formula.nodes) {
            if (node.kind == Kind::variable) {
                results.emplace_back(box[node.index], Derivatives::of_variable(node.index));
            } else if (node.kind == Kind::constant) {
                results.emplace_back(constant->range, Derivatives::of_constant(constant->error));
                ++constant;
            } else {
                results.push_back(operate(node, results));
            }
        }
        return results.back();
    };
    const Result<Derivatives> odd = result_of(factors_[0]);
    return product(odd, result_of(factors_[1]));
}

Magnitude WrittenForm::rounding_error(const Intervals& box) const {
    return has_rounded_constants_ ? evaluate<Drift>(box).second.size : 0;
}

bool WrittenForm::rules_out_singular_points(const Intervals& box) const {
    if (factors_[0].formula.nodes.size() + factors_[1].formula.nodes.size() >= longest_useful_formula) return false;
    const auto [value, gradient] = evaluate<Gradient>(box);
    return !value.may_vanish() || !std::all_of(gradient.parts.begin(), gradient.parts.end(),
                                               [](const Interval& part) { return part.may_vanish(); });
}

}  // namespace zeroset::geometry
