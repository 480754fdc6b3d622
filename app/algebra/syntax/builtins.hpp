#pragma once

#include <string_view>

#include "app/algebra/expression_builder.hpp"

namespace zeroset::syntax {

struct Builtin {
    enum class Kind {
        pi,
        golden_ratio,
        euler,
        degree,
        function,
        reciprocal,  // 1 / function(a).
        log2,
        log10,
        cube_root,
        identity,
        fraction,
        power,
        root,
        chebyshev,
        chebyshev_subscript,  // T_n(p).
        latex_fraction,
        latex_root,
        equation,        // Eq(left, right), around the whole formula.
        first_argument,  // Poly(f, ...) and plotting commands, around the whole formula.
    };
    std::string_view names;  // Separated by blanks.
    Kind kind;
    Function function = Function::sqrt;

    bool is_constant() const { return kind <= Kind::degree; }
    bool is_square_root() const { return kind == Kind::function && function == Function::sqrt; }
    bool takes_two_bracketed() const { return kind >= Kind::fraction && kind <= Kind::chebyshev; }
};

// Functions are found in any mix of upper and lower case. Null for any other name.
const Builtin* find_builtin(std::string_view name);

// Arguments that the built-in does not take are ignored.
ExpressionBuilder::Value evaluate(const Builtin& builtin, ExpressionBuilder::Value a, ExpressionBuilder::Value b,
                                  ExpressionBuilder& builder);

}  // namespace zeroset::syntax
