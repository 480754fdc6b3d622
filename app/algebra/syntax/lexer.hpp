#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/syntax/token.hpp"

namespace zeroset::syntax {

struct Lexed {
    std::vector<Token> tokens;
    std::vector<std::string> ring_variables = {};  // Of the last polynomial ring that is declared.
};

// The same tokens for every dialect's way to write a thing. Words are not looked up yet, and there is no end token.
Lexed read_tokens(std::string_view source);

Token too_many_tokens(TextSpan span);

}  // namespace zeroset::syntax
