#pragma once

#include <vector>

#include "app/algebra/syntax/names.hpp"

namespace zeroset::syntax {

// In CRootOf(7*a^3 + 7*a + 1, 0), Root[#^3 - 2 &, 1] and RootOf(_Z^3 - 2), the unknown is no parameter. This gives
// the tokens with x in its place and the call's built-in function in place of its name, or nothing if there is no call.
std::vector<Token> bind_root_unknowns(Tokens tokens, const Names& names);

}  // namespace zeroset::syntax
