#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Encodings and characters, through ICU. Inside the program all text is UTF-8.
namespace zeroset {

// Text as editors save it (UTF-8, -16 or -32, with or without a byte-order mark, or Windows-1252; any line ends)
// as UTF-8 with line feeds. Throws InputError if the bytes are not text.
std::string decode_text(std::string_view bytes, const std::string& name);

// Half of a surrogate pair becomes U+FFFD.
std::string to_utf8(std::u16string_view text);
std::string to_utf8(char32_t code);
bool starts_surrogate_pair(char16_t unit);

struct Character {
    char32_t code = 0;       // 0 for a byte that is not UTF-8.
    std::size_t length = 1;  // In bytes.
};
Character character_at(std::string_view text, std::size_t offset);

bool is_utf8(std::string_view bytes);
bool is_continuation(char byte);  // Of a character that began with an earlier byte.
std::size_t character_count(std::string_view text);

}  // namespace zeroset
