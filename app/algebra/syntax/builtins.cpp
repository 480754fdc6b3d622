#include "app/algebra/syntax/builtins.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "app/base/input_error.hpp"

namespace zeroset::syntax {
namespace {

using BuiltinKind = Builtin::Kind;

// Names that start with a backslash or a percent sign are not words, so a scene's own names never hide them.
constexpr Builtin builtins[] = {
    {"pi Pi PI M_PI %pi", BuiltinKind::pi},
    {"phi GoldenRatio golden_ratio goldenratio %phi", BuiltinKind::golden_ratio},
    {"E %e", BuiltinKind::euler},
    {"Degree \\degree", BuiltinKind::degree},
    {"sqrt \\surd ()sqrtf", BuiltinKind::function, Function::sqrt},
    {"sin", BuiltinKind::function, Function::sin},
    {"cos", BuiltinKind::function, Function::cos},
    {"tan", BuiltinKind::function, Function::tan},
    {"cot", BuiltinKind::function, Function::cot},
    {"asin arcsin", BuiltinKind::function, Function::asin},
    {"acos arccos", BuiltinKind::function, Function::acos},
    {"atan arctan", BuiltinKind::function, Function::atan},
    {"sinh", BuiltinKind::function, Function::sinh},
    {"cosh", BuiltinKind::function, Function::cosh},
    {"tanh", BuiltinKind::function, Function::tanh},
    {"exp", BuiltinKind::function, Function::exp},
    {"log ln", BuiltinKind::function, Function::log},
    {"abs fabs realabs ()fabsf", BuiltinKind::function, Function::abs},
    {"floor", BuiltinKind::function, Function::floor},
    {"ceil ceiling", BuiltinKind::function, Function::ceil},
    {"sign sgn signum", BuiltinKind::function, Function::sign},
    {"sec", BuiltinKind::reciprocal, Function::cos},
    {"csc", BuiltinKind::reciprocal, Function::sin},
    {"log2 log_2", BuiltinKind::log2},
    {"log10 log_10", BuiltinKind::log10},
    {"cbrt cuberoot", BuiltinKind::cube_root},
    {"expand simplify fullsimplify factor evaluate evalf integer float sym ideal tostring ()RDF ()list %identity",
     BuiltinKind::identity},
    {"rational", BuiltinKind::fraction},
    {"pow power ()powf", BuiltinKind::power},
    {"root nthroot surd real_root", BuiltinKind::root},
    {"chebyshev chebyshevt chebyshev_t", BuiltinKind::chebyshev},
    {"()hypot", BuiltinKind::hypot},
    {"()norm", BuiltinKind::norm},
    {"()max ()maximum ()max_symbolic", BuiltinKind::maximum},
    {"()min ()minimum ()min_symbolic", BuiltinKind::minimum},
    {"()And", BuiltinKind::all},
    {"()Or", BuiltinKind::any},
    {"()Not", BuiltinKind::negation},
    {"%root_from_0", BuiltinKind::root_from_0},
    {"%root_from_1", BuiltinKind::root_from_1},
    {"%root_near", BuiltinKind::root_near},
    {"%chebyshev", BuiltinKind::chebyshev_subscript},
    {"\\frac \\dfrac \\tfrac \\cfrac", BuiltinKind::latex_fraction},
    {"\\sqrt", BuiltinKind::latex_root},
    {"eq equal", BuiltinKind::equation},
    {"poly", BuiltinKind::first_argument},
};

using Index = std::map<std::string_view, const Builtin*>;

Index make_index() {
    Index index;
    for (const Builtin& builtin : builtins) {
        for (std::size_t at = 0; at < builtin.names.size();) {
            const std::size_t end = std::min(builtin.names.find(' ', at), builtin.names.size());
            index.emplace(builtin.names.substr(at, end - at), &builtin);
            at = end + 1;
        }
    }
    return index;
}

Quantity combined(BuiltinKind kind, Quantity a, Quantity b, QuantityBuilder& builder) {
    if (kind == BuiltinKind::all) return builder.both(a, b);
    if (kind == BuiltinKind::any) return builder.either(a, b);
    const Quantity sum = builder.add(a, b);
    const Quantity gap = builder.apply(Function::abs, builder.subtract(a, b));
    return builder.divide(kind == BuiltinKind::maximum ? builder.add(sum, gap) : builder.subtract(sum, gap),
                          builder.constant(2));
}

std::size_t place_of_root(BuiltinKind kind, const std::vector<Rational>& roots, const std::optional<Rational>& choice) {
    const std::string count =
        "the polynomial has " + std::to_string(roots.size()) + " real root" + (roots.size() == 1 ? "" : "s");
    if (roots.empty()) throw InputError(count + ", and coefficients must be real");
    if (!choice && roots.size() > 1) throw InputError(count + ": say which, as in CRootOf(p, 0) for the least");
    if (!choice) return 0;
    if (kind == BuiltinKind::root_near) {
        const auto distance = [&](const Rational& root) { return (root - *choice) * (root - *choice); };
        return std::ranges::min_element(roots, {}, distance) - roots.begin();
    }
    const long first = kind == BuiltinKind::root_from_1 ? 1 : 0;
    if (!choice->is_integer() || *choice < first || *choice >= first + std::ssize(roots)) {
        throw InputError(count + ", counted from " + std::to_string(first) + ", and coefficients must be real");
    }
    return std::lround(choice->to_double()) - first;
}

// After the polynomial may come its unknown, and then the choice of a root.
Quantity polynomial_root(BuiltinKind kind, std::span<const Quantity> arguments, QuantityBuilder& builder) {
    const Quantity polynomial = arguments[0];
    if (kind == BuiltinKind::root_from_1 && arguments.size() == 2 && builder.is_constant(polynomial)) {
        return builder.power(polynomial, builder.divide(builder.constant(1), arguments[1]));
    }
    if (!polynomial.is_polynomial() || polynomial.holds_w) throw InputError("a root needs a polynomial in one unknown");
    ExpressionBuilder& polynomials = builder.polynomials();
    const std::vector<ExpressionBuilder::Value> roots = polynomials.real_roots(polynomial.polynomial);
    std::vector<Rational> values;
    values.reserve(roots.size());
    for (const ExpressionBuilder::Value root : roots) values.push_back(polynomials.constant_value(root).value_or(0));
    std::optional<Rational> choice;
    for (const Quantity& argument : arguments.subspan(1)) {
        if (!choice && builder.is_constant(argument)) choice = polynomials.constant_value(argument.polynomial);
    }
    return {roots[place_of_root(kind, values, choice)]};
}

}  // namespace

const Builtin* find_builtin(std::string_view name) {
    static const Index index = make_index();
    if (const auto exact = index.find(name); exact != index.end()) return exact->second;
    std::string lower(name);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    const auto found = index.find(lower);
    return found != index.end() && !found->second->is_constant() ? found->second : nullptr;
}

const Builtin* find_called_builtin(std::string_view name) {
    const Builtin* builtin = find_builtin(name);
    return builtin ? builtin : find_builtin("()" + std::string(name));
}

Quantity evaluate(const Builtin& builtin, std::span<const Quantity> arguments, QuantityBuilder& builder) {
    Quantity a = arguments.empty() ? Quantity{} : arguments.front();
    const Quantity b = arguments.empty() ? Quantity{} : arguments.back();
    const auto number = [&builder](long value) { return builder.constant(value); };
    switch (builtin.kind) {
        case BuiltinKind::pi:
            return {builder.polynomials().pi()};
        case BuiltinKind::golden_ratio:
            return builder.divide(builder.add(number(1), builder.apply(Function::sqrt, number(5))), number(2));
        case BuiltinKind::euler:
            return builder.apply(Function::exp, number(1));
        case BuiltinKind::degree:
            return builder.divide({builder.polynomials().pi()}, number(180));
        case BuiltinKind::function:
            return builder.apply(builtin.function, a);
        case BuiltinKind::reciprocal:
            return builder.divide(number(1), builder.apply(builtin.function, a));
        case BuiltinKind::log2:
        case BuiltinKind::log10:
            return builder.divide(builder.apply(Function::log, a),
                                  builder.apply(Function::log, number(builtin.kind == BuiltinKind::log2 ? 2 : 10)));
        case BuiltinKind::cube_root:
            return builder.power(a, builder.constant({1, 3}));
        case BuiltinKind::fraction:
        case BuiltinKind::latex_fraction:
            return builder.divide(a, b);
        case BuiltinKind::power:
            return builder.power(a, b);
        case BuiltinKind::root:
        case BuiltinKind::latex_root:
            return builder.power(a, builder.divide(number(1), b));
        case BuiltinKind::chebyshev:
        case BuiltinKind::chebyshev_subscript:
            return builder.chebyshev(a, b);
        case BuiltinKind::hypot:
        case BuiltinKind::norm:
            a = number(0);
            for (const Quantity& side : arguments) a = builder.add(a, builder.power(side, number(2)));
            return builder.apply(Function::sqrt, a);
        case BuiltinKind::maximum:
        case BuiltinKind::minimum:
        case BuiltinKind::all:
        case BuiltinKind::any:
            for (const Quantity& next : arguments.subspan(1)) a = combined(builtin.kind, a, next, builder);
            break;
        case BuiltinKind::negation:
            return builder.complement(a);
        case BuiltinKind::root_from_0:
        case BuiltinKind::root_from_1:
        case BuiltinKind::root_near:
            return polynomial_root(builtin.kind, arguments, builder);
        case BuiltinKind::identity:
        case BuiltinKind::equation:
        case BuiltinKind::first_argument:
            break;
    }
    return a;
}

}  // namespace zeroset::syntax
