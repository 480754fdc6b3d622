#include "app/algebra/syntax/builtins.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace zeroset::syntax {
namespace {

using Kind = Builtin::Kind;
using Value = ExpressionBuilder::Value;

// Names that start with a backslash or a percent sign are not words, so a scene's own names never hide them.
constexpr Builtin builtins[] = {
    {"pi Pi PI M_PI %pi", Kind::pi},
    {"phi GoldenRatio golden_ratio goldenratio %phi", Kind::golden_ratio},
    {"E %e", Kind::euler},
    {"Degree \\degree", Kind::degree},
    {"sqrt \\surd", Kind::function, Function::sqrt},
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
    {"abs", Kind::function, Function::abs},
    {"floor", Kind::function, Function::floor},
    {"ceil ceiling", Kind::function, Function::ceil},
    {"sign sgn signum", Kind::function, Function::sign},
    {"sec", Kind::reciprocal, Function::cos},
    {"csc", Kind::reciprocal, Function::sin},
    {"log2 log_2", Kind::log2},
    {"log10 log_10", Kind::log10},
    {"cbrt cuberoot", Kind::cube_root},
    {"expand simplify fullsimplify factor evaluate evalf integer float sym ideal tostring %identity", Kind::identity},
    {"rational", Kind::fraction},
    {"pow power", Kind::power},
    {"root nthroot surd real_root", Kind::root},
    {"chebyshev chebyshevt chebyshev_t", Kind::chebyshev},
    {"%chebyshev", Kind::chebyshev_subscript},
    {"\\frac \\dfrac \\tfrac \\cfrac", Kind::latex_fraction},
    {"\\sqrt", Kind::latex_root},
    {"eq equal", Kind::equation},
    {"poly contourplot3d implicit_plot3d implicitplot3d fimplicit3 plot", Kind::first_argument},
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

Value evaluate(const Builtin& builtin, Value a, Value b, ExpressionBuilder& builder) {
    const auto number = [&builder](long value) { return builder.constant(value); };
    switch (builtin.kind) {
        case Kind::pi:
            return builder.pi();
        case Kind::golden_ratio:
            return builder.divide(builder.add(number(1), builder.apply(Function::sqrt, number(5))), number(2));
        case Kind::euler:
            return builder.apply(Function::exp, number(1));
        case Kind::degree:
            return builder.divide(builder.pi(), number(180));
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
        case Kind::identity:
        case Kind::equation:
        case Kind::first_argument:
            break;
    }
    return a;
}

}  // namespace zeroset::syntax
