#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/syntax/token.hpp"

namespace zeroset::syntax {

// A sum or an equation, free of labels and wrappers, with its words resolved.
struct Statement {
    std::string local_name;     // Later statements know its value by this name. Empty for the last statement.
    std::vector<Token> tokens;  // The last one is an end token.
    int removed_brackets = 0;
};

// At least one statement. The last one is the formula.
std::vector<Statement> read_statements(std::string_view text, const Environment& environment);

}  // namespace zeroset::syntax
