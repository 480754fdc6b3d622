#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/formula.hpp"

namespace zeroset::syntax {

// A formula in ASCII: Unicode and HTML spelt as plain syntax or LaTeX, raised exponents brought down to their line.
class Transcript {
public:
    static constexpr char untranslatable = '\x01';

    explicit Transcript(std::string_view source);

    std::string_view text() const { return text_; }
    TextSpan source_span(std::size_t begin, std::size_t end) const;  // For a range of text() that is not empty.
    std::string describe_character(std::size_t position) const;

private:
    void emit(std::string_view ascii, std::size_t origin);
    void translate(std::size_t begin, std::size_t end);
    std::size_t translate_unicode(std::size_t at, std::size_t end);
    bool lower_exponents(std::string_view upper, std::string_view lower);

    std::string_view source_;
    std::string text_;
    std::vector<std::uint32_t> origins_;
};

bool is_greek_name(std::string_view name);        // "alpha" or "Alpha".
std::string greek_letter(std::string_view name);  // In UTF-8; empty if `name` is not Greek.
std::string greek_name(std::string_view letter);  // Empty unless `letter` is one Greek letter.

}  // namespace zeroset::syntax
