#pragma once

#include <string>
#include <string_view>

// Dear ImGui's text fields do not wrap, so a field shows its text with some spaces turned into line breaks. Every
// byte keeps its offset, and with it the cursor and the place of a mistake.
namespace zeroset::viewer {

// Breaks before a sign where it can. A stretch without spaces stays whole.
std::string soft_wrapped(std::string text, int columns);

// `text` with the edit that has made `field` of it, however it was wrapped. An edit ends at the cursor.
std::string with_edit(std::string_view text, std::string_view field, std::size_t cursor);

}  // namespace zeroset::viewer
