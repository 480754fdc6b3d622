#include "app/geometry/singular/written_form.hpp"

#include <algorithm>
#include <numbers>

#include "app/algebra/expression_builder.hpp"

namespace zeroset::singular {
namespace {

using Kind = Expression::Kind;

// What is left of a whole number without its factors 2 and 5, which only place the point.
struct Digits {
    long bits = 0;
    long trailing_zeros = 0;
};

Digits digits_of(const fmpz* number) {
    Rational rest, two{2}, five{5};
    fmpz* digits = fmpq_numref(rest.raw());
    const long twos = fmpz_remove(digits, number, fmpq_numref(two.raw()));
    const long fives = fmpz_remove(digits, digits, fmpq_numref(five.raw()));
    return {static_cast<long>(fmpz_bits(digits)), std::min(twos, fives)};
}

// Nobody means a constant of more than ten digits exactly, unless it is a whole number that is written out in full.
bool looks_rounded(const Rational& value) {
    if (value.sign() == 0) return false;
    const Digits numerator = digits_of(fmpq_numref(value.raw()));
    if (fmpz_is_one(fmpq_denref(value.raw())) && numerator.trailing_zeros < 8) return false;
    return numerator.bits + digits_of(fmpq_denref(value.raw())).bits > 36;
}

Expression formula_of(const Form& form) {
    if (form.written) return *form.written;
    ExpressionBuilder builder;
    return builder.expression(builder.polynomial(form.expanded));
}

// Beyond this many steps, a formula is an expansion itself, and intervals cost more than they find.
constexpr std::size_t longest_useful_formula = 120;

// The gradient of a part of the formula.
struct Gradient {
    std::array<Interval, 3> parts;

    Gradient scaled(const Interval& by) const { return {{by * parts[0], by * parts[1], by * parts[2]}}; }
    Gradient plus(const Gradient& other) const {
        return {{parts[0] + other.parts[0], parts[1] + other.parts[1], parts[2] + other.parts[2]}};
    }
};

// How far rounded constants can move a part of the formula. Their errors never cancel.
struct Drift {
    Magnitude size = 0;

    Drift scaled(const Interval& by) const { return {by.size() * size}; }
    Drift plus(const Drift& other) const { return {size + other.size}; }
};

// Between two of its extrema, and beyond the last, a Chebyshev polynomial is monotone.
Interval chebyshev(const Interval& argument, int degree) {
    const auto angle = [&](Magnitude x) { return degree * std::acos(std::clamp(static_cast<double>(x), -1.0, 1.0)); };
    const auto value = [&](Magnitude x) -> Magnitude {
        if (std::abs(x) <= 1) return std::cos(angle(x));
        return std::cosh(degree * std::acosh(std::abs(x))) * (x < 0 && degree % 2 == 1 ? -1 : 1);
    };
    const Magnitude first = value(argument.low), last = value(argument.high);
    Interval range{std::min(first, last), std::max(first, last)};
    const double from = angle(argument.high) / std::numbers::pi, to = angle(argument.low) / std::numbers::pi;
    for (int turn = static_cast<int>(std::ceil(from - 1e-9)); from < to && turn <= to + 1e-9; ++turn) {
        range = turn % 2 == 0 ? Interval{range.low, std::max(range.high, 1.0L)}
                              : Interval{std::min(range.low, -1.0L), range.high};
    }
    return range + Interval::around(0, 1e-11L * std::max(range.size(), 1.0L));
}

}  // namespace

WrittenForm::WrittenForm(const AlgebraicSurface& surface, double tolerance) {
    const int odd = add_steps(formula_of(surface.odd), tolerance);
    const int even = add_steps(formula_of(surface.even), tolerance);
    steps_.push_back({Kind::multiply, odd, even});
}

int WrittenForm::add_steps(const Expression& expression, double tolerance) {
    const int first = static_cast<int>(steps_.size());
    for (const Expression::Node& node : expression.nodes) {
        Step step{node.kind, first + node.left, first + node.right, node.index};
        if (node.kind == Kind::constant) {
            step.value = static_cast<Magnitude>(Real{node.value});
            if (node.rounded || looks_rounded(node.value)) step.error = tolerance * std::abs(step.value);
        }
        has_rounded_constants_ = has_rounded_constants_ || step.error > 0;
        steps_.push_back(step);
    }
    return static_cast<int>(steps_.size()) - 1;
}

template <class Derivatives, class Seed>
std::pair<Interval, Derivatives> WrittenForm::evaluate(const Intervals& box, Seed seed) const {
    using Result = std::pair<Interval, Derivatives>;
    constexpr Interval minus_one{-1, -1};
    std::vector<Result> results;
    results.reserve(steps_.size());
    const auto result_of = [&](const Step& step) -> Result {
        if (step.kind == Kind::variable) return {box[step.index], seed(step)};
        if (step.kind == Kind::constant) {
            return {Interval::around(step.value, step.error + conversion_error * std::abs(step.value)), seed(step)};
        }
        const auto& [a, da] = results[step.left];
        const auto n = static_cast<Magnitude>(step.index);
        if (step.kind == Kind::negate) return {-a, da.scaled(minus_one)};
        if (step.kind == Kind::power) {
            return {power(a, step.index), da.scaled(Interval{n, n} * power(a, step.index - 1))};
        }
        if (step.kind == Kind::chebyshev) {
            const Magnitude largest = a.size() <= 1 ? 1 : chebyshev({1, a.size()}, step.index).high;
            return {chebyshev(a, step.index), da.scaled(Interval::around(0, n * n * largest))};
        }
        const auto& [b, db] = results[step.right];
        if (step.kind == Kind::multiply) return {a * b, da.scaled(b).plus(db.scaled(a))};
        return step.kind == Kind::add ? Result{a + b, da.plus(db)} : Result{a + -b, da.plus(db.scaled(minus_one))};
    };
    for (const Step& step : steps_) results.push_back(result_of(step));
    return results.back();
}

Magnitude WrittenForm::rounding_error(const Intervals& box) const {
    if (!has_rounded_constants_) return 0;
    return evaluate<Drift>(box, [](const Step& step) { return Drift{step.error}; }).second.size;
}

bool WrittenForm::rules_out_singular_points(const Intervals& box) const {
    if (steps_.size() > longest_useful_formula) return false;
    const auto [value, gradient] = evaluate<Gradient>(box, [](const Step& step) {
        Gradient unit{};
        if (step.kind == Kind::variable) unit.parts[step.index] = {1, 1};
        return unit;
    });
    return !value.may_vanish() || !std::all_of(gradient.parts.begin(), gradient.parts.end(),
                                               [](const Interval& part) { return part.may_vanish(); });
}

}  // namespace zeroset::singular
