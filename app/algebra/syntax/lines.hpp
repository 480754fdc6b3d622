#pragma once

#include <functional>
#include <optional>

#include "app/algebra/syntax/brackets.hpp"

// Where a statement ends, and whether it gives something a name.
namespace zeroset::syntax {

using IsDefined = std::function<bool(std::string_view name)>;

struct Line {
    Tokens tokens;
    bool terminated = false;  // By a semicolon or the like, as in a program.
};

// Drops the punctuation in front of the next statement. False if there is none.
bool skip_to_statement(Tokens& rest);
Line take_line(Tokens& rest, const IsDefined& is_defined);

struct Assignment {
    Tokens target;  // A name, "f(x, y, z)" or several names.
    Tokens sign;
    Tokens value;
    bool is_certain = false;  // It cannot be an equation, as it has ":=" or a type.
    bool is_ideal = false;    // By its type, so the value lists its generators.
};

// Anything of the form, whether or not the names are valid.
std::optional<Assignment> as_assignment(Tokens line, const IsDefined& is_defined);

}  // namespace zeroset::syntax
