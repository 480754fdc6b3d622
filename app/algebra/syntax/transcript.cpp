#include "app/algebra/syntax/transcript.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "app/algebra/syntax/token.hpp"
#include "app/base/unicode.hpp"

namespace zeroset::syntax {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

// clang-format off
constexpr std::array<std::string_view, 25> greek_names{
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega"};

constexpr Replacement html[] = {
    {"<sup>", "^("}, {"</sup>", ")"}, {"<sub>", "_{"}, {"</sub>", "}"}, {"<i>", ""}, {"</i>", ""}, {"<em>", ""},
    {"</em>", ""}, {"<var>", ""}, {"</var>", ""}, {"<math>", " "}, {"</math>", " "}, {"&nbsp;", " "},
    {"&thinsp;", " "}, {"&minus;", "-"}, {"&ndash;", "-"}, {"&middot;", "*"}, {"&sdot;", "*"}, {"&times;", "*"},
    {"&sup2;", "^(2)"}, {"&sup3;", "^(3)"}, {"&radic;", "\\surd "}, {"&pi;", "\\pi "}, {"&phi;", "\\phi "}};

// Each of the characters on the left is spelt as on the right.
constexpr std::pair<std::u32string_view, std::string_view> symbols[] = {
    {U"−‐‑‒–—﹣", "-"}, {U"·⋅×∗∙•⨯✕", "*"}, {U"÷∕⁄", "/"}, {U"ˆ", "^"}, {U"≔", ":="}, {U"⩵", "=="}, {U"≤", "<="},
    {U"↦→\uf522", "->"}, {U"⩽", "<="}, {U"⩾", ">="}, {U"∧", "\\land "}, {U"∨", "\\lor "},
    {U"≥", ">="}, {U"√", "\\surd "}, {U"∛", "\\sqrt[3]"}, {U"∜", "\\sqrt[4]"}, {U"°", "\\degree "}, {U"ℯⅇ", "%e "},
    {U"ℎ", "h"}, {U"ϕ𝛟𝜙𝝓", "\\phi "}, {U"ϑ𝜗", "\\theta "}, {U"ϵ𝜖", "\\epsilon "}, {U"µ", "\\mu "}, {U"“”", "\""},
    {U"\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u2061\u2062\u3000", " "},
    {U"\u0085\u2028\u2029", "\n"}, {U"\u00ad\u200b\u200c\u200d\u2060\ufeff", ""}};

constexpr std::u32string_view vulgar_fractions = U"½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞";
constexpr std::array<std::string_view, 15> fraction_spellings{
    "1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "2/5", "3/5", "4/5", "1/6", "5/6", "1/8", "3/8", "5/8", "7/8"};
// clang-format on

struct SmallType {
    std::u32string_view characters;
    std::string_view spellings;
    std::string_view open;
    std::string_view close;
};
constexpr SmallType scripts[] = {{U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵏᵐᵃᵇ", "0123456789+-()nkmab", "^(", ")"},
                                 {U"₀₁₂₃₄₅₆₇₈₉ₙ", "0123456789n", "_{", "}"}};

// Italic, bold and wide letters and digits as the plain ones.
char32_t without_style(char32_t code) {
    if (code >= 0xff01 && code <= 0xff5e) return code - 0xff01 + U'!';
    if (code >= 0x1d7ce && code <= 0x1d7ff) return (code - 0x1d7ce) % 10 + U'0';
    if (code >= 0x1d400 && code <= 0x1d6a3) {
        const char32_t letter = (code - 0x1d400) % 52;
        return letter < 26 ? U'A' + letter : U'a' + letter - 26;
    }
    if (code >= 0x1d6a8 && code <= 0x1d7c9) {
        const char32_t letter = (code - 0x1d6a8) % 58;
        if (letter < 25) return U'Α' + letter;
        if (letter > 25 && letter < 51) return U'α' + letter - 26;
    }
    return code;
}

std::string name_of_greek(char32_t code) {
    if (code >= U'α' && code <= U'ω') return std::string(greek_names[code - U'α']);
    if (code < U'Α' || code > U'Ω') return {};
    std::string name(greek_names[code - U'Α']);
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

char32_t code_of_greek(std::string_view name) {
    if (name.size() < 2) return 0;
    for (std::size_t i = 0; i < greek_names.size(); ++i) {
        if (name.substr(1) != greek_names[i].substr(1)) continue;
        if (name[0] == greek_names[i][0]) return U'α' + i;
        if (name[0] == greek_names[i][0] - 'a' + 'A') return U'Α' + i;
    }
    return 0;
}

std::string_view line_at(std::string_view text, std::size_t begin) {
    const std::size_t end = text.find('\n', begin);
    return text.substr(begin, end == std::string_view::npos ? std::string_view::npos : end + 1 - begin);
}

}  // namespace

bool is_greek_name(std::string_view name) { return code_of_greek(name) != 0; }

std::string greek_letter(std::string_view name) {
    const char32_t code = code_of_greek(name);
    return code == 0 ? std::string() : to_utf8(code);
}

std::string greek_name(std::string_view letter) {
    return letter.size() == 2 ? name_of_greek(character_at(letter, 0).code) : std::string();
}

Transcript::Transcript(std::string_view source) : source_(source) {
    // Text copied from Wikipedia holds each formula twice: mangled, and then in LaTeX.
    std::size_t at = source.find("{\\displaystyle");
    if (at == std::string_view::npos || source.substr(0, at).find_first_of("\\$") != std::string_view::npos) at = 0;

    while (at < source.size()) {
        const std::string_view line = line_at(source, at);
        const std::string_view next = line_at(source, at + line.size());
        if (lower_exponents(line, next)) {
            at += next.size();
        } else {
            translate(at, at + line.size());
        }
        at += line.size();
    }
}

void Transcript::emit(std::string_view ascii, std::size_t origin) {
    for (const char c : ascii) {
        text_.push_back(c);
        origins_.push_back(static_cast<std::uint32_t>(origin));
    }
}

// Macaulay2 and Maple print exponents on a line of their own, above gaps in the formula.
bool Transcript::lower_exponents(std::string_view upper, std::string_view lower) {
    if (upper.find_first_not_of("0123456789 \r\n") != std::string_view::npos) return false;
    std::vector<std::pair<std::size_t, std::size_t>> exponents;
    for (std::size_t column = 0; (column = upper.find_first_of("0123456789", column)) != std::string_view::npos;) {
        const std::size_t end = end_of_run(upper, column, is_digit);
        const bool has_base =
            column > 0 && column <= lower.size() && (is_word_character(lower[column - 1]) || lower[column - 1] == ')');
        if (!has_base || lower.substr(column, end - column).find_first_not_of(" \r\n") != std::string_view::npos)
            return false;
        exponents.emplace_back(column, end);
        column = end;
    }
    if (exponents.empty()) return false;

    const auto start = static_cast<std::size_t>(lower.data() - source_.data());
    std::size_t done = 0;
    for (const auto& [column, end] : exponents) {
        translate(start + done, start + column);
        emit("^(" + std::string(upper.substr(column, end - column)) + ")", start + column - 1);
        done = column;
    }
    translate(start + done, start + lower.size());
    return true;
}

void Transcript::translate(std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end;) {
        const char c = source_[at];
        const Replacement* markup = std::end(html);
        if (c == '<' || c == '&') {
            const std::string_view rest = source_.substr(at, end - at);
            markup = std::find_if(html, markup, [rest](const Replacement& r) { return rest.starts_with(r.first); });
        }
        if (markup != std::end(html)) {
            emit(markup->second, at);
            at += markup->first.size();
        } else if (static_cast<unsigned char>(c) < 0x80) {
            emit({&c, 1}, at++);
        } else {
            at = translate_unicode(at, end);
        }
    }
}

std::size_t Transcript::translate_unicode(std::size_t at, std::size_t end) {
    const Character character = character_at(source_, at);
    for (const SmallType& script : scripts) {
        if (script.characters.find(character.code) == std::string_view::npos) continue;
        emit(script.open, at);
        for (std::size_t index = 0;
             at < end && (index = script.characters.find(character_at(source_, at).code)) != std::string_view::npos;) {
            emit(script.spellings.substr(index, 1), at);
            at += character_at(source_, at).length;
        }
        emit(script.close, origins_.back());
        return at;
    }

    const char32_t code = without_style(character.code);
    const auto* symbol = std::find_if(std::begin(symbols), std::end(symbols), [code](const auto& entry) {
        return entry.first.find(code) != std::string_view::npos;
    });
    if (symbol != std::end(symbols)) {
        emit(symbol->second, at);
    } else if (const std::size_t index = vulgar_fractions.find(code); index != std::string_view::npos) {
        // Without brackets, the parser refuses what may be a mixed number.
        const std::size_t last = text_.find_last_not_of(' ');
        const std::string fraction(fraction_spellings[index]);
        emit(last != std::string_view::npos && is_digit(text_[last]) ? " " + fraction : "(" + fraction + ")", at);
    } else if (const std::string name = name_of_greek(code); !name.empty()) {
        emit("\\" + name + " ", at);
    } else {
        const char ascii = code > 0 && code < 0x80 ? static_cast<char>(code) : untranslatable;
        emit({&ascii, 1}, at);
    }
    return at + character.length;
}

TextSpan Transcript::source_span(std::size_t begin, std::size_t end) const {
    const std::size_t last = origins_[end - 1];
    return joined({origins_[begin], 1}, {last, character_at(source_, last).length});
}

std::string Transcript::describe_character(std::size_t position) const {
    const std::size_t at = origins_[position];
    const Character character = character_at(source_, at);
    if (character.code > U' ' && (character.code < 0x7f || character.code > 0xa0)) {
        return "'" + std::string(source_.substr(at, character.length)) + "'";
    }
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "byte 0x%02X", static_cast<unsigned char>(source_[at]));
    return text.data();
}

}  // namespace zeroset::syntax
