#include "app/algebra/syntax/chatter.hpp"

#include <algorithm>
#include <initializer_list>

#include "app/algebra/syntax/token.hpp"

namespace zeroset::syntax {
namespace {

// In a pattern, '#' stands for a number.
std::size_t match_length(std::string_view text, std::string_view pattern) {
    std::size_t at = 0;
    for (const char wanted : pattern) {
        if (at == text.size() || (wanted == '#' ? !is_digit(text[at]) : text[at] != wanted)) return 0;
        at = wanted == '#' ? end_of_run(text, at, is_digit) : at + 1;
    }
    return at;
}

std::size_t match_any(std::string_view text, std::initializer_list<std::string_view> patterns) {
    for (const std::string_view pattern : patterns) {
        if (const std::size_t length = match_length(text, pattern)) return length;
    }
    return 0;
}

bool is_blank(char c) { return c == ' ' || c == '\t'; }

std::size_t length_before(std::string_view text, std::string_view ends) {
    return std::min(text.find_first_of(ends), text.size());
}

bool declares_by_keyword(std::string_view text) {
    if (match_any(text, {"restart;", "restart:", "with(", "var('", "var(\"", "LIB \"", "o# :", "Clear[", "ClearAll[",
                         "Graphics3d Object", "Launched ", "SR.var("}))
        return true;
    const std::size_t keyword = match_any(
        text, {"ring ", "syms ", "from ", "import ", "clear ", "@var ", "@polyvar ", "@variables ", "@syms "});
    return keyword > 0 && keyword < text.size() && is_letter(text[keyword]);
}

bool declares_by_assignment(std::string_view text) {
    constexpr std::size_t longest_left_side = 60;
    const std::size_t equals = text.substr(0, longest_left_side).find_first_of("=;\r\n");
    if (equals == std::string_view::npos || text[equals] != '=') return false;
    text.remove_prefix(end_of_run(text, equals + 1, is_blank));
    text.remove_prefix(module_prefix_length(text));
    return match_any(text, {"symbols(", "Symbol(", "var(", "SR.var(", "QQ[", "ZZ[", "RR[", "CC[", "ZZ/#[",
                            "PolynomialRing("}) > 0;
}

}  // namespace

std::size_t prompt_length(std::string_view text) {
    return match_any(text, {"In[#]:=", "Out[#]=", "Out[#]//InputForm=", "In [#]:", "Out[#]:", "sage:", "julia>", ">>>",
                            ">>", "> ", "i# :", "o# =", "(%i#)", "(%o#)", "_[#]="}) +
           (text.starts_with("#declare ") || text.starts_with("#local ") ? text.find(' ') : 0);
}

std::size_t declaration_length(std::string_view text) {
    if (!declares_by_keyword(text) && !declares_by_assignment(text)) return 0;
    const std::string_view statement = text.substr(0, length_before(text, ";\r\n"));
    // Maple also ends a statement with a colon.
    const std::size_t colon = match_any(text, {"restart", "with("}) > 0 ? statement.find(':') : std::string_view::npos;
    return colon == std::string_view::npos ? statement.size() : colon + 1;
}

std::size_t docstring_length(std::string_view text) {
    const std::size_t marks = match_any(text, {R"(""")", "'''"});
    const std::size_t end = marks == 0 ? std::string_view::npos : text.find(text.substr(0, marks), marks);
    return end == std::string_view::npos ? 0 : end + marks;
}

std::vector<std::string> ring_variables(std::string_view declaration) {
    // "ring r = 0, (a, b, c), dp", "R.<a, b, c> = QQ[]" or "R = QQ[a, b, c]".
    std::size_t open = declaration.find(".<");
    if (declaration.starts_with("ring ")) {
        const std::size_t field = declaration.find_first_not_of("= ", declaration.find('='));
        open = field == std::string_view::npos ? std::string_view::npos : declaration.find('(', field + 1);
    } else if (open == std::string_view::npos && declares_by_assignment(declaration)) {
        open = declaration.find('[');
    }
    if (open == std::string_view::npos) return {};
    const std::string_view list = declaration.substr(open, length_before(declaration.substr(open), ")>]"));
    std::vector<std::string> variables;
    for (std::size_t at = 0; at < list.size(); ++at) {
        if (!is_letter(list[at])) continue;
        const std::size_t end = end_of_run(list, at, is_word_character);
        variables.emplace_back(list.substr(at, end - at));
        at = end;
    }
    return variables;
}

std::size_t comment_length(std::string_view text, bool starts_statement) {
    if (text.starts_with("(*") || text.starts_with("/*")) {
        const std::size_t end = text.find(text[0] == '(' ? "*)" : "*/", 2);
        return end == std::string_view::npos ? std::string_view::npos : end + 2;
    }
    if (match_any(text, {"%pi", "%phi"}) || (text.starts_with("%e") && end_of_run(text, 1, is_letter) == 2)) return 0;
    const std::size_t marker = text.starts_with('#') ? 1 : match_any(text, {"%", "//"});
    if (starts_statement) {
        // Macaulay2 puts a rule of dashes between the lines of a long polynomial.
        const std::size_t dashes = end_of_run(text, 0, [](char c) { return c == '-'; });
        const bool is_rule = dashes >= 4 && match_any(text.substr(dashes), {"\n", "\r"});
        return marker > 0 || text.starts_with("-- ") || is_rule ? length_before(text, "\r\n") : 0;
    }

    // Within a formula, "x % 2" and "x // 2" are meant as operators: only words make a comment.
    constexpr std::size_t shortest_word = 3;
    if (marker == 0) return 0;
    const std::size_t start = end_of_run(text, marker, is_blank);
    std::size_t end = end_of_run(text, start, is_letter);
    if (end > start && end < text.size() && text[end] == ' ') end = end_of_run(text, end + 1, is_letter) - 1;
    const bool ends_line = text[0] == '%' && start < text.size() && (text[start] == '\n' || text[start] == '\r');
    return end - start >= shortest_word || ends_line ? length_before(text, "\r\n") : 0;
}

std::size_t module_prefix_length(std::string_view text) {
    // Sage's "R.ideal(f, g)".
    constexpr std::size_t longest_ring_name = 16;
    const std::size_t ring = end_of_run(text.substr(0, longest_ring_name), 0, is_word_character);
    if (ring > 0 && is_letter(text[0]) && text.substr(ring).starts_with(".ideal(")) return ring + 1;
    const std::size_t length =
        match_any(text, {"np.", "numpy.", "math.", "Math.", "sp.", "sym.", "sympy.", "std::", "plots:-"});
    return length < text.size() && is_letter(text[length]) ? length : 0;
}

}  // namespace zeroset::syntax
