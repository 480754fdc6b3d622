#pragma once

#include <string_view>
#include <vector>

#include "app/algebra/syntax/token.hpp"

namespace zeroset::syntax {

// The same tokens for every dialect's way to write a thing. Words are not looked up yet, and there is no end token.
std::vector<Token> read_tokens(std::string_view source);

Token too_many_tokens(TextSpan span);

}  // namespace zeroset::syntax
