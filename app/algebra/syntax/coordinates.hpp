#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/syntax/definitions.hpp"
#include "app/algebra/syntax/lexer.hpp"

namespace zeroset::syntax {

// What a script calls the coordinates.
struct Coordinates {
    std::array<std::string, 3> names = {};  // Of x, y and z, where they have other names.
    bool are_exclusive = false;             // Then "x", "y" and "z" mean nothing else.
    std::array<int, 3> order{0, 1, 2};      // The axes that a function takes in turn.
    std::string fourth = "w";               // Is 1 if it has no value and the formula is homogeneous.
    bool fourth_takes_digits = false;       // "w2" is w^2.
};

bool names_fourth_coordinate(std::string_view name, std::string_view fourth);  // Also "W" and "x_0".

// Makes one word of each "x[1]" or "x(1)", if there are different ones, and of each "Subscript[x, 1]".
void join_indices(std::vector<Token>& tokens);

// By a ring's declaration, or by the use of x1, x2 and x3.
Coordinates infer_coordinates(const Lexed& text, const Definitions& definitions, const Environment& environment);

}  // namespace zeroset::syntax
