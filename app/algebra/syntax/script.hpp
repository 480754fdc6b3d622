#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/syntax/token.hpp"

namespace zeroset::syntax {

// A value, a function or a function's parameter, free of labels and wrappers, with its words resolved.
struct Statement {
    std::vector<Token> tokens = {};  // The last one is an end token. None at all if nothing that is drawn needs it.
    int removed_brackets = 0;
    int owner = -1;  // The function that it belongs to.
    bool is_parameter = false;
    int parameters = -1;  // Of a function. They follow it, and then come its other statements, up to `end`.
    int required = 0;     // Parameters without a default.
    int end = 0;
};

// One surface or curve. Each number is the index of a statement.
struct Drawn {
    int equation = 0;
    std::vector<int> conditions = {};
    std::vector<int> box = {};             // Both ends of the ranges of x, y and z, or nothing.
    std::vector<TextSpan> others = {};     // The parts of the text that draw the other surfaces.
    std::vector<int> more_equations = {};  // Of a curve.
};

struct Script {
    std::vector<Statement> statements;
    std::vector<Drawn> drawn;  // At least one.
    std::string fourth_coordinate = {};
};

// A fault becomes an invalid token.
Script read_script(std::string_view text, const Environment& environment);
Script script_of_fault(Token fault);

// Those statements and the ones that they use, in order.
std::vector<int> statements_needed_for(std::vector<int> wanted, const Script& script);

// What can be told of a script without resolving its words, which is quicker. Empty after a fault.
struct Sketch {
    std::vector<std::vector<TextSpan>> others;  // Of each surface.
    std::vector<std::string> coordinates;       // The names of all four.
};
Sketch sketch_script(std::string_view text, const Environment& environment);

}  // namespace zeroset::syntax
