#include "app/formats/pic/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/matrix.hpp>
#include <map>
#include <numbers>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/formula.hpp"
#include "app/base/text.hpp"

namespace zeroset::pic {
namespace {

using Type = Value::Type;

constexpr std::size_t max_string_bytes = 1 << 16;

const char* type_name(Type type) {
    return std::array{"an int", "a double", "a poly", "a string"}[static_cast<int>(type)];
}

Value poly_of(ExpressionBuilder::Value node) { return {.type = Type::poly, .poly = {node}}; }

Value string_of(std::string text) {
    if (text.size() > max_string_bytes) throw InputError("this string grows too long");
    return {.type = Type::string, .text = std::move(text)};
}

// surf's numbers are doubles. Singular writes 1/3, and only the exact fraction keeps a repeated factor repeated.
Rational likely_meaning(double value) {
    constexpr double max_denominator = 1e6;
    std::array<double, 2> numerator{0, 1};
    std::array<double, 2> denominator{1, 0};
    for (double rest = value; std::abs(value) < 1e3 && std::isfinite(rest);) {
        const double whole = std::floor(rest);
        numerator = {numerator[1], whole * numerator[1] + numerator[0]};
        denominator = {denominator[1], whole * denominator[1] + denominator[0]};
        if (denominator[1] > max_denominator) break;
        if (numerator[1] / denominator[1] == value) return {std::lround(numerator[1]), std::lround(denominator[1])};
        rest = 1 / (rest - whole);
    }
    return Rational::shortest_decimal(value);
}

std::optional<bool> compare(std::string_view operation, double a, double b) {
    if (operation == "&&") return a != 0 && b != 0;
    if (operation == "||") return a != 0 || b != 0;
    if (operation == "==") return a == b;
    if (operation == "!=") return a != b;
    if (operation[0] != '<' && operation[0] != '>') return std::nullopt;
    return a == b ? operation.size() == 2 : (a < b) == (operation[0] == '<');
}

Value combine_integers(char operation, long long a, long long b) {
    if (operation == '+') return integer(a + b);
    if (operation == '-') return integer(a - b);
    if (operation == '*') return integer(a * b);
    if (operation == '%') return integer(a % b);
    const double power = std::pow(static_cast<double>(a), static_cast<double>(b));
    if (std::abs(power) >= 0x1p31) throw InputError("this power of two ints is too large; write its base with a point");
    return integer(static_cast<long long>(power));
}

Value combine_numbers(std::string_view operation, const Value& a, const Value& b) {
    if (const auto truth = compare(operation, a.number, b.number)) return integer(*truth ? 1 : 0);
    const char sign = operation[0];
    if ((sign == '/' || sign == '%') && b.number == 0) throw InputError("division by zero");
    if (sign == '/') return real(a.number / b.number);
    if (a.type == Type::integer && b.type == Type::integer) {
        return combine_integers(sign, std::llround(a.number), std::llround(b.number));
    }
    if (sign == '%') throw InputError("'%' needs two ints");
    if (sign == '^') return real(std::pow(a.number, b.number));
    return real(sign == '*' ? a.number * b.number : sign == '+' ? a.number + b.number : a.number - b.number);
}

const std::map<std::string_view, double (*)(double)> real_functions{
    {"sqrt", [](double x) { return std::sqrt(x); }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"tan", [](double x) { return std::tan(x); }},
    {"cot", [](double x) { return 1 / std::tan(x); }},
    {"arcsin", [](double x) { return std::asin(x); }},
    {"arccos", [](double x) { return std::acos(x); }},
    {"arctan", [](double x) { return std::atan(x); }},
    {"arccot", [](double x) { return std::numbers::pi / 2 - std::atan(x); }},
};

const std::map<std::string_view, std::vector<Type>> other_functions{
    {"pow", {Type::real, Type::real}},
    {"itostr", {Type::integer}},
    {"itostrn", {Type::integer, Type::integer}},
    {"deg", {Type::poly}},
    {"len", {Type::poly}},
    {"diff", {Type::poly, Type::poly}},
    {"rotate", {Type::poly, Type::real, Type::integer}},
    {"hesse", {Type::poly}},
    {"hessian_surface", {Type::poly}},
    {"hessian_curve", {Type::poly}},
};

}  // namespace

Value integer(long long value) { return {.number = static_cast<double>(static_cast<std::int32_t>(value))}; }

Value real(double value) {
    if (!std::isfinite(value)) throw InputError("this gives no finite number");
    return {.type = Type::real, .number = value};
}

glm::dmat3 rotation(int axis, double angle) {
    // A half or quarter turn should leave no terms of 1e-16 behind.
    const auto tidy = [&](double value) {
        return std::abs(value) < 1e-15 * std::abs(angle) && std::abs(value) < 1e-9 ? 0 : value;
    };
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    glm::dmat3 matrix{1};
    matrix[u][u] = matrix[v][v] = tidy(std::cos(angle));
    matrix[u][v] = tidy(std::sin(angle));
    matrix[v][u] = -matrix[u][v];
    return matrix;
}

Arithmetic::Node Arithmetic::constant(double value) { return builder_.constant(likely_meaning(real(value).number)); }

Value Arithmetic::coordinate(int axis) { return poly_of(builder_.variable(axis)); }

Value Arithmetic::linear(const Vec3& coefficients, double constant_term) {
    Node sum = constant(constant_term);
    for (int axis = 0; axis < 3; ++axis) {
        if (coefficients[axis] == 0) continue;
        const Node term = builder_.multiply(constant(std::abs(coefficients[axis])), builder_.variable(axis));
        sum = coefficients[axis] > 0 ? builder_.add(sum, term) : builder_.subtract(sum, term);
    }
    return poly_of(sum);
}

Arithmetic::Node Arithmetic::turned(Node base, const glm::dmat3& turn) {
    if (turn == glm::dmat3{1}) return base;
    const auto row = [&](int i) { return linear(glm::transpose(turn)[i], 0).poly.base; };
    return builder_.substitute(base, {row(0), row(1), row(2)});
}

Arithmetic::Node Arithmetic::node(const Value& value) {
    return value.type == Type::poly ? turned(value.poly.base, value.poly.turn) : constant(value.number);
}

bool Arithmetic::is_constant(const Poly& poly) const { return builder_.constant_value(poly.base).has_value(); }

std::string Arithmetic::formula(const Poly& poly, const glm::dmat3& frame) {
    const Node result = poly.turn == frame ? poly.base : turned(poly.base, poly.turn * glm::transpose(frame));
    return to_string(builder_.expression(result));
}

Value Arithmetic::convert(const Value& value, Type type) {
    if (value.type == type) return value;
    if (value.type > type || type == Type::string) {
        throw InputError(fmt::format("{} is needed here, not {}", type_name(type), type_name(value.type)));
    }
    return type == Type::real ? real(value.number) : poly_of(node(value));
}

Value Arithmetic::negate(const Value& value) {
    if (value.type != Type::poly) return combine("-", integer(0), value);
    return {.type = Type::poly, .poly = {builder_.negate(value.poly.base), value.poly.turn}};
}

Value Arithmetic::combine_polys(char operation, const Value& a, const Value& b) {
    if (operation == '+') return poly_of(builder_.add(node(a), node(b)));
    if (operation == '-') return poly_of(builder_.subtract(node(a), node(b)));
    if (operation == '*') return poly_of(builder_.multiply(node(a), node(b)));
    if (operation == '/') return poly_of(builder_.divide(node(a), node(convert(b, Type::real))));
    if (operation == '^') return poly_of(builder_.power(node(a), node(convert(b, Type::integer))));
    throw InputError("this operator needs numbers, not a poly");
}

Value Arithmetic::combine(std::string_view operation, const Value& a, const Value& b) {
    if (a.type == Type::string || b.type == Type::string) {
        if (operation != "+") throw InputError("strings can only be joined, by '+'");
        return string_of(convert(a, Type::string).text + convert(b, Type::string).text);
    }
    return a.type == Type::poly || b.type == Type::poly ? combine_polys(operation[0], a, b)
                                                        : combine_numbers(operation, a, b);
}

Arithmetic::Node Arithmetic::determinant(const std::vector<std::vector<Node>>& matrix) {
    if (matrix.size() == 1) return matrix[0][0];
    Node sum;
    for (int column = 0; column < std::ssize(matrix); ++column) {
        std::vector<std::vector<Node>> minor(matrix.begin() + 1, matrix.end());
        for (std::vector<Node>& row : minor) row.erase(row.begin() + column);
        const Node term = builder_.multiply(matrix[0][column], determinant(minor));
        sum = column % 2 == 0 ? builder_.add(sum, term) : builder_.subtract(sum, term);
    }
    return sum;
}

// Of f made homogeneous in its first `variables` coordinates and one more, which is then set to 1.
Arithmetic::Node Arithmetic::hessian(Node f, int variables) {
    const auto derivative = [variables](const Polynomial& p, int degree, int axis) {
        if (axis < variables) return p.derivative(axis);
        Polynomial by_euler = Polynomial(Rational(degree)) * p;
        for (int i = 0; i < variables; ++i) by_euler = by_euler - Polynomial::variable(i) * p.derivative(i);
        return by_euler;
    };
    std::vector<Term> terms = expand(builder_.expression(f)).terms();
    std::erase_if(terms, [&](const Term& term) { return variables == 2 && term.powers[2] > 0; });
    const Polynomial expanded(terms);
    std::vector<std::vector<Node>> matrix(variables + 1);
    for (int i = 0; i <= variables; ++i) {
        const Polynomial first = derivative(expanded, expanded.degree(), i);
        for (int j = 0; j <= variables; ++j) {
            matrix[i].push_back(builder_.polynomial(derivative(first, expanded.degree() - 1, j)));
        }
    }
    return builder_.polynomial(expand(builder_.expression(determinant(matrix))));
}

Value Arithmetic::call_on_poly(std::string_view function, const std::vector<Value>& arguments) {
    if (function == "rotate") {
        const int axis = static_cast<int>(arguments[2].number);
        if (axis < 0 || axis > 2) throw InputError("rotate() turns about xAxis, yAxis or zAxis");
        Value result = arguments[0];
        result.poly.turn *= rotation(axis, axis == 1 ? arguments[1].number : -arguments[1].number);
        return result;
    }
    const Node f = node(arguments[0]);
    if (function == "deg") return integer(std::max(0, expand(builder_.expression(f)).degree()));
    if (function == "len") return integer(expand(builder_.expression(f)).term_count());
    if (function != "diff") return poly_of(hessian(f, function == "hessian_curve" ? 2 : 3));
    for (int axis = 0; axis < 3; ++axis) {
        if (node(arguments[1]) == builder_.variable(axis)) return poly_of(builder_.derivative(f, axis));
    }
    throw InputError("diff() differentiates by x, y or z");
}

Value Arithmetic::call(std::string_view function, const std::vector<Value>& arguments) {
    const auto real_function = real_functions.find(function);
    const bool is_real = real_function != real_functions.end();
    if (!is_real && !other_functions.contains(function))
        throw InputError("surf has no function " + in_quotes(function));
    const std::vector<Type> types = is_real ? std::vector{Type::real} : other_functions.at(function);
    if (arguments.size() != types.size()) {
        throw InputError(fmt::format("{}() takes {} argument{}", function, types.size(), types.size() > 1 ? "s" : ""));
    }
    std::vector<Value> given;
    for (std::size_t i = 0; i < types.size(); ++i) given.push_back(convert(arguments[i], types[i]));
    if (is_real) return real(real_function->second(given[0].number));
    if (function == "pow") return combine("^", given[0], given[1]);
    if (types[0] == Type::poly) return call_on_poly(function, given);
    const int digits = function == "itostrn" ? static_cast<int>(std::clamp(given[0].number, 1.0, 100.0)) : 1;
    return string_of(fmt::format("{:0{}}", std::llround(given.back().number), digits));
}

}  // namespace zeroset::pic
