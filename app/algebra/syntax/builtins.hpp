#pragma once

#include <span>
#include <string_view>

#include "app/algebra/branches/quantity.hpp"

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
        hypot,
        norm,  // The same, with its arguments in a list.
        maximum,
        minimum,
        all,
        any,
        root_from_0,  // Of a polynomial: the real ones, counted upwards.
        root_from_1,
        root_near,
        negation,
        chebyshev_subscript,  // T_n(p).
        latex_fraction,
        latex_root,
        equation,        // Eq(left, right), around the whole formula.
        first_argument,  // Poly(f, ...), around the whole formula.
    };
    std::string_view names;  // Separated by blanks.
    Kind kind;
    Function function = Function::sqrt;

    bool is_constant() const { return kind <= Kind::degree; }
    bool is_square_root() const { return kind == Kind::function && function == Function::sqrt; }
    bool takes_two_bracketed() const { return kind >= Kind::fraction && kind <= Kind::chebyshev; }
    bool takes_list() const { return kind >= Kind::hypot && kind <= Kind::root_near; }
};

// Functions are found in any mix of upper and lower case. Null for any other name.
const Builtin* find_builtin(std::string_view name);

// The same, and those that are functions only in front of a bracket, such as "max".
const Builtin* find_called_builtin(std::string_view name);

// With as many arguments as it takes; for a list, at least one.
Quantity evaluate(const Builtin& builtin, std::span<const Quantity> arguments, QuantityBuilder& builder);

}  // namespace zeroset::syntax
