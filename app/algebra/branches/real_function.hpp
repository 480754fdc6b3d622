#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/branches/quantity.hpp"
#include "app/algebra/formula.hpp"

namespace zeroset {

// A formula that is only ever evaluated, so that it need not be algebraic: operations on polynomials and on inputs.
// Operands come before the nodes that use them, and the last node is the result.
struct RealFunction {
    using Kind = QuantityBuilder::Operation::Kind;
    struct Node {
        std::optional<Expression> polynomial;  // If there is one, the node is just that.
        Kind kind = Kind::add;
        int left = -1;
        int right = -1;
        int number = 0;  // Of an input or a Function.
    };
    std::vector<Node> nodes;
};

// The parameters whose values come later, each with the number of its input.
using FunctionInputs = std::map<std::string, int>;

// Throws FormulaError or Cancelled.
RealFunction parse_function(std::string_view text, const Environment& environment, const FunctionInputs& inputs,
                            const std::stop_token& stop = {});

// Throws an InputError without a place if it is too long.
RealFunction function_of(Quantity quantity, QuantityBuilder& builder);

}  // namespace zeroset
