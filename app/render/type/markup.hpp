#pragma once

#include <string>
#include <string_view>
#include <vector>

// What a label's text means: Unicode as it is typed, and the habits of TeX. docs/labels.md has the rules.
namespace zeroset {

struct Symbol {
    char32_t code = ' ';
    bool italic = false;
    char32_t accent = 0;             // A spacing character that is set above it.
    std::vector<Symbol> lower = {};  // Its subscript.
    std::vector<Symbol> upper = {};
    bool operator==(const Symbol&) const = default;
};

inline constexpr char32_t thin_space = U'\u2009';

// Never fails: what is not understood stands for itself.
std::vector<Symbol> read_markup(std::string_view text);

}  // namespace zeroset
