#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "app/base/text.hpp"

namespace zeroset::pic {

struct Token {
    enum class Kind { name, integer, real, string, symbol, end };
    Kind kind = Kind::end;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;  // A string's includes its quotes.
};

// The last token is the end. Throws InputError.
std::vector<Token> split_into_tokens(std::string_view script, const TextIndex& index);

}  // namespace zeroset::pic
