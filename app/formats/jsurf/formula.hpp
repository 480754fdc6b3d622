#pragma once

#include <string>
#include <string_view>

namespace zeroset {

// jsurf's formulas are in the plain syntax but for two things: neg(a) becomes (-(a)), and a^b^c becomes a^(b^c).
std::string to_plain_syntax(std::string_view formula);

}  // namespace zeroset
