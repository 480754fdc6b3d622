#include "app/scene/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/algebra/algebraic_surface.hpp"
#include "app/base/text.hpp"

namespace zeroset {
namespace {

struct Number {
    Rational value;
    bool irrational = false;
};

Number evaluate(std::string_view text, const Environment& environment) {
    const Expression expression = parse_formula(text, environment);
    const Polynomial polynomial = expand(expression);
    if (polynomial.degree() > 0) throw InputError("the value must not hold x, y or z");
    return {polynomial.evaluate({}), std::ranges::any_of(expression.nodes, &Expression::Node::rounded)};
}

std::optional<Number> exact_value(const Parameter& parameter) {
    if (parameter.exact.empty()) return std::nullopt;
    try {
        Number number = evaluate(parameter.exact, {});
        if (number.value.to_double() == parameter.value) return number;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace

void assign(Parameter& parameter, std::string_view text, const Environment& environment) {
    for (const char* word : {"nan", "inf"}) {
        if (lower_case(text) == word) throw InputError("the value must be a finite number");
    }
    const Number number = evaluate(text, environment);
    const double value = number.value.to_double();
    if (!std::isfinite(value) || (value == 0 && number.value.sign() != 0)) {
        throw InputError("the value is out of range");
    }
    if (parameter.integer && !number.value.is_integer()) throw InputError(parameter.name + " must be a whole number");

    parameter.value = value;
    if (number.value == Rational::shortest_decimal(value)) {
        parameter.exact.clear();
    } else if (used_names(text, environment).empty()) {
        parameter.exact = trimmed(text);
    } else {
        // The names may change, and the parameter must not follow them.
        parameter.exact = number.irrational ? number.value.to_decimal(60) : number.value.to_string();
    }
    if (parameter.min) parameter.min = std::min(*parameter.min, value);
    if (parameter.max) parameter.max = std::max(*parameter.max, value);
}

bool has_exact_text(const Parameter& parameter) { return exact_value(parameter).has_value(); }

std::string value_text(const Parameter& parameter) {
    return has_exact_text(parameter) ? parameter.exact : fmt::format("{}", parameter.value);
}

void declare(Environment& environment, const std::vector<Parameter>& parameters) {
    std::vector<const Parameter*> irrational;
    for (const Parameter& parameter : parameters) {
        if (!std::isfinite(parameter.value)) throw InputError(in_quotes(parameter.name) + " must be a finite number");
        const std::optional<Number> exact = exact_value(parameter);
        environment.parameters[parameter.name] = exact ? exact->value : Rational::shortest_decimal(parameter.value);
        if (exact && exact->irrational) irrational.push_back(&parameter);
    }
    // As a formula, sqrt(2) still squares to 2. But the scene may give another meaning to a name in it, such as pi.
    for (const Parameter* parameter : irrational) {
        if (!used_names(parameter->exact, environment).empty()) continue;
        environment.parameters.erase(parameter->name);
        environment.definitions[parameter->name] = parameter->exact;
    }
}

}  // namespace zeroset
