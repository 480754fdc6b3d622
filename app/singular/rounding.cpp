#include "app/singular/rounding.hpp"

#include <algorithm>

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

// A part of the formula over a box.
struct Range {
    Real middle;
    Magnitude spread = 0;  // Of its values about `middle`.
    Magnitude error = 0;   // From rounded constants.

    Magnitude size() const { return magnitude(middle) + spread; }
};

Range product(const Range& a, const Range& b) {
    return {a.middle * b.middle, magnitude(a.middle) * b.spread + a.spread * b.size(),
            a.size() * b.error + a.error * (b.size() + b.error)};
}

Range power(const Range& base, int exponent) {
    if (exponent == 1) return base;
    const Range root = power(base, exponent / 2);
    return exponent % 2 == 0 ? product(root, root) : product(product(root, root), base);
}

Range chebyshev(const Range& argument, int degree) {
    Real before = 1, value = argument.middle;
    const Real twice = argument.middle + argument.middle;
    for (int k = 1; k < degree; ++k) {
        const Real next = twice * value - before;
        before = value;
        value = next;
    }
    const Magnitude largest = std::cosh(degree * std::acosh(std::max<Magnitude>(1, argument.size() + argument.error)));
    const Magnitude slope = largest * degree * degree;
    return {value, std::min(slope * argument.spread, 2 * largest), slope * argument.error};
}

}  // namespace

Rounding::Rounding(const AlgebraicSurface& surface) {
    const int odd = add_steps(formula_of(surface.odd));
    const int even = add_steps(formula_of(surface.even));
    steps_.push_back({Kind::multiply, odd, even});
    if (std::all_of(steps_.begin(), steps_.end(), [](const Step& step) { return step.error == 0; })) steps_.clear();
}

int Rounding::add_steps(const Expression& expression) {
    const int first = static_cast<int>(steps_.size());
    for (const Expression::Node& node : expression.nodes) {
        Step step{node.kind, first + node.left, first + node.right, node.index, Real{node.value}};
        if (node.kind == Kind::constant && (node.rounded || looks_rounded(node.value))) {
            step.error = constant_tolerance * magnitude(step.value);
        }
        steps_.push_back(step);
    }
    return static_cast<int>(steps_.size()) - 1;
}

Magnitude Rounding::error(const RealPoint& center, const std::array<double, 3>& half) const {
    if (is_exact()) return 0;
    std::vector<Range> ranges;
    ranges.reserve(steps_.size());
    const auto range_of = [&](const Step& step) -> Range {
        if (step.kind == Kind::variable) return {center[step.index], half[step.index]};
        if (step.kind == Kind::constant) return {step.value, 0, step.error};
        const Range& a = ranges[step.left];
        if (step.kind == Kind::negate) return {Real{} - a.middle, a.spread, a.error};
        if (step.kind == Kind::power) return power(a, step.index);
        if (step.kind == Kind::chebyshev) return chebyshev(a, step.index);
        const Range& b = ranges[step.right];
        if (step.kind == Kind::multiply) return product(a, b);
        return {step.kind == Kind::add ? a.middle + b.middle : a.middle - b.middle, a.spread + b.spread,
                a.error + b.error};
    };
    for (const Step& step : steps_) ranges.push_back(range_of(step));
    return ranges.back().error;
}

}  // namespace zeroset::singular
