#include "app/algebra/syntax/builtins.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "app/base/input_error.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Builtin::Kind;

// Names that start with a backslash or a percent sign are not words, so a scene's own names never hide them.
constexpr Builtin builtins[] = {
    {"pi Pi PI M_PI %pi", Kind::pi},
    {"phi GoldenRatio golden_ratio goldenratio %phi", Kind::golden_ratio},
    {"E %e", Kind::euler},
    {"Degree \\degree", Kind::degree},
    {"sqrt \\surd ()sqrtf", Kind::function, Function::sqrt},
    {"sin", Kind::function, Function::sin},
    {"cos", Kind::function, Function::cos},
    {"tan", Kind::function, Function::tan},
    {"cot", Kind::function, Function::cot},
    {"asin arcsin", Kind::function, Function::asin},
    {"acos arccos", Kind::function, Function::acos},
    {"atan arctan", Kind::function, Function::atan},
    {"sinh", Kind::function, Function::sinh},
    {"cosh", Kind::function, Function::cosh},
    {"tanh", Kind::function, Function::tanh},
    {"exp", Kind::function, Function::exp},
    {"log ln", Kind::function, Function::log},
    {"abs fabs realabs ()fabsf", Kind::function, Function::abs},
    {"floor", Kind::function, Function::floor},
    {"ceil ceiling", Kind::function, Function::ceil},
    {"sign sgn signum", Kind::function, Function::sign},
    {"sec", Kind::reciprocal, Function::cos},
    {"csc", Kind::reciprocal, Function::sin},
    {"log2 log_2", Kind::log2},
    {"log10 log_10", Kind::log10},
    {"cbrt cuberoot", Kind::cube_root},
    {"expand simplify fullsimplify factor evaluate evalf integer float sym ideal tostring ()RDF ()list %identity",
     Kind::identity},
    {"rational", Kind::fraction},
    {"pow power ()powf", Kind::power},
    {"root nthroot surd real_root", Kind::root},
    {"chebyshev chebyshevt chebyshev_t", Kind::chebyshev},
    {"()hypot", Kind::hypot},
    {"()norm", Kind::norm},
    {"()max ()maximum ()max_symbolic", Kind::maximum},
    {"()min ()minimum ()min_symbolic", Kind::minimum},
    {"()And", Kind::all},
    {"()Or", Kind::any},
    {"()Not", Kind::negation},
    {"%root_from_0", Kind::root_from_0},
    {"%root_from_1", Kind::root_from_1},
    {"%root_near", Kind::root_near},
    {"%chebyshev", Kind::chebyshev_subscript},
    {"\\frac \\dfrac \\tfrac \\cfrac", Kind::latex_fraction},
    {"\\sqrt", Kind::latex_root},
    {"eq equal", Kind::equation},
    {"poly", Kind::first_argument},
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

Quantity combined(Kind kind, Quantity a, Quantity b, QuantityBuilder& builder) {
    if (kind == Kind::all) return builder.both(a, b);
    if (kind == Kind::any) return builder.either(a, b);
    const Quantity sum = builder.add(a, b);
    const Quantity gap = builder.apply(Function::abs, builder.subtract(a, b));
    return builder.divide(kind == Kind::maximum ? builder.add(sum, gap) : builder.subtract(sum, gap),
                          builder.constant(2));
}

std::size_t place_of_root(Kind kind, const std::vector<Rational>& roots, const std::optional<Rational>& choice) {
    const std::string count =
        "the polynomial has " + std::to_string(roots.size()) + " real root" + (roots.size() == 1 ? "" : "s");
    if (roots.empty()) throw InputError(count + ", and coefficients must be real");
    if (!choice && roots.size() > 1) throw InputError(count + ": say which, as in CRootOf(p, 0) for the least");
    if (!choice) return 0;
    if (kind == Kind::root_near) {
        const auto distance = [&](const Rational& root) { return (root - *choice) * (root - *choice); };
        return std::ranges::min_element(roots, {}, distance) - roots.begin();
    }
    const long first = kind == Kind::root_from_1 ? 1 : 0;
    if (!choice->is_integer() || *choice < first || *choice >= first + std::ssize(roots)) {
        throw InputError(count + ", counted from " + std::to_string(first) + ", and coefficients must be real");
    }
    return std::lround(choice->to_double()) - first;
}

// After the polynomial may come its unknown, and then the choice of a root.
Quantity polynomial_root(Kind kind, std::span<const Quantity> arguments, QuantityBuilder& builder) {
    const Quantity polynomial = arguments[0];
    if (kind == Kind::root_from_1 && arguments.size() == 2 && builder.is_constant(polynomial)) {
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
        case Kind::pi:
            return {builder.polynomials().pi()};
        case Kind::golden_ratio:
            return builder.divide(builder.add(number(1), builder.apply(Function::sqrt, number(5))), number(2));
        case Kind::euler:
            return builder.apply(Function::exp, number(1));
        case Kind::degree:
            return builder.divide({builder.polynomials().pi()}, number(180));
        case Kind::function:
            return builder.apply(builtin.function, a);
        case Kind::reciprocal:
            return builder.divide(number(1), builder.apply(builtin.function, a));
        case Kind::log2:
        case Kind::log10:
            return builder.divide(builder.apply(Function::log, a),
                                  builder.apply(Function::log, number(builtin.kind == Kind::log2 ? 2 : 10)));
        case Kind::cube_root:
            return builder.power(a, builder.constant({1, 3}));
        case Kind::fraction:
        case Kind::latex_fraction:
            return builder.divide(a, b);
        case Kind::power:
            return builder.power(a, b);
        case Kind::root:
        case Kind::latex_root:
            return builder.power(a, builder.divide(number(1), b));
        case Kind::chebyshev:
        case Kind::chebyshev_subscript:
            return builder.chebyshev(a, b);
        case Kind::hypot:
        case Kind::norm:
            a = number(0);
            for (const Quantity& side : arguments) a = builder.add(a, builder.power(side, number(2)));
            return builder.apply(Function::sqrt, a);
        case Kind::maximum:
        case Kind::minimum:
        case Kind::all:
        case Kind::any:
            for (const Quantity& next : arguments.subspan(1)) a = combined(builtin.kind, a, next, builder);
            break;
        case Kind::negation:
            return builder.complement(a);
        case Kind::root_from_0:
        case Kind::root_from_1:
        case Kind::root_near:
            return polynomial_root(builtin.kind, arguments, builder);
        case Kind::identity:
        case Kind::equation:
        case Kind::first_argument:
            break;
    }
    return a;
}

}  // namespace zeroset::syntax
