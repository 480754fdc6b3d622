#pragma once

#include <string>
#include <string_view>
#include <vector>

// Editing a formula with a keypad. A cursor is an offset in bytes, which lies between two characters.
namespace zeroset::viewer {

// The cursor one character to the left (-1) or the right (1), or where it is (0); always within the text.
std::size_t moved_cursor(std::string_view text, std::size_t cursor, int step);
void type_at(std::string& text, std::size_t& cursor, std::string_view typed);
void delete_before(std::string& text, std::size_t& cursor);

// Where each character starts, and last of all the text's end.
std::vector<std::size_t> cursor_places(std::string_view text);

}  // namespace zeroset::viewer
