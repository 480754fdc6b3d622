#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// What surrounds a formula that was copied out of a session or a script. Each function gives the length of such a
// thing at the start of `text`, or 0.
namespace zeroset::syntax {

// At the start of a line or statement.
std::size_t prompt_length(std::string_view text);
std::size_t declaration_length(std::string_view text);
std::size_t docstring_length(std::string_view text);

// The variables, if the declaration is that of a polynomial ring.
std::vector<std::string> ring_variables(std::string_view declaration);

// npos for a comment that is never closed.
std::size_t comment_length(std::string_view text, bool starts_statement);
std::size_t module_prefix_length(std::string_view text);  // "np."

}  // namespace zeroset::syntax
