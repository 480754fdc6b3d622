#pragma once

#include <cstdint>
#include <string>

#include "app/algebra/formula.hpp"

// A formula's text passes through transcript (to ASCII), lexer (to tokens), script (which reads statements and plots,
// and gives words their meaning), and parser. Only the parser throws: a fault before it leaves an invalid token.
namespace zeroset::syntax {

struct Builtin;

struct Token {
    enum class Kind : std::uint8_t {
        number,
        word,  // Becomes one or more tokens of the next five kinds.
        variable,
        defined,  // By the environment.
        local,    // By a statement.
        unknown,
        builtin,
        plus,
        minus,
        times,
        divide,
        over,  // TeX's division of one sum by another.
        caret,
        equals,
        less,  // Also "<=", as a boundary is always kept.
        greater,
        both,
        either,
        negation,
        range,
        string,  // Only as an argument of a call.
        assign,
        comma,
        colon,
        semicolon,
        open,
        close,
        bar,
        at,
        arrow,
        quote,
        invalid,  // `text` is the cause.
        end,
    };
    // What lies between a token and the one before it.
    enum class Gap : std::uint8_t { same_word, none, space, line };

    Kind kind = Kind::end;
    Gap gap = Gap::none;
    TextSpan span = {};
    std::string text = {};  // Normalised: a variable is "x", "y" or "z", and a bracket is one character.
    const Builtin* builtin = nullptr;
    int local = -1;            // The index of a local name's definition.
    bool starts_line = false;  // Even if `gap` takes the line for a wrapped one.
};

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// The end of the run of such characters that starts at `from`.
inline std::size_t end_of_run(std::string_view text, std::size_t from, bool (*belongs)(char)) {
    while (from < text.size() && belongs(text[from])) ++from;
    return from;
}

inline char closing_bracket(const Token& open) { return open.text == "(" ? ')' : open.text == "[" ? ']' : '}'; }

// A span from the start of one to the end of the other.
inline TextSpan joined(TextSpan first, TextSpan last) {
    const std::size_t end = last.offset + last.length;
    return end > first.offset ? TextSpan{first.offset, end - first.offset} : first;
}

}  // namespace zeroset::syntax
