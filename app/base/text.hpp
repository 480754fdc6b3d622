#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/base/input_error.hpp"

namespace zeroset {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// The whole of `text` as a finite number.
std::optional<double> parse_number(std::string_view text);

// `text` in quotes for a message: shortened, and with no control characters to upset a terminal.
std::string in_quotes(std::string_view text);

// "; did you mean 'radius'?" if one of `known` is a likely meaning of `word`, and otherwise nothing.
std::string spelling_hint(std::string_view word, const std::vector<std::string>& known);

// Turns byte offsets into lines and columns, and back. Columns count characters.
class TextIndex {
public:
    TextIndex(std::string_view text, std::string name);
    SourcePlace place(std::size_t offset) const;
    std::size_t offset(int line, int column) const;

private:
    std::size_t characters_before(std::size_t offset) const;

    std::string name_;
    std::size_t size_;
    std::vector<std::size_t> line_starts_{0};
    std::vector<std::size_t> continuation_bytes_;
};

}  // namespace zeroset
