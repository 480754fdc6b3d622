#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/algebra/syntax/brackets.hpp"

// The ways in which programs write a function.
namespace zeroset::syntax {

struct FunctionText {
    struct Parameter {
        std::string name;
        Tokens fallback = {};
    };
    enum class Body {
        expression,
        block,       // Statements.
        open_block,  // The same, but it goes on past the function's `return` or `end`.
    };
    std::vector<Parameter> parameters;
    Tokens body;
    Body kind = Body::expression;
    Tokens name = {};
    Tokens output = {};  // MATLAB's "function v = f(x, y, z)".
};

// "x, y, z", "x_, y_", "real x, real y", "x: float, r=2". Nothing if it is no such list.
std::optional<std::vector<FunctionText::Parameter>> read_parameters(Tokens list);

// If all the tokens are a function without a name, such as "lambda x, y, z: ..." or "#3 > 0 &".
std::optional<FunctionText> as_lambda(Tokens tokens);

// If `rest` starts with "def f(...):", "function f(...)" or "double f(...) {". Only a body in braces is taken off it.
std::optional<FunctionText> take_named_function(Tokens& rest);

}  // namespace zeroset::syntax
