#include "app/algebra/syntax/brackets.hpp"

#include <algorithm>
#include <utility>

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

// The place of the colon in "lambda x, y, z:", or `at` if no such thing starts there.
std::size_t skip_lambda(Tokens tokens, std::size_t at) {
    if (!is_at(tokens, at, "lambda")) return at;
    constexpr std::size_t longest_head = 64;
    for (std::size_t i = at + 1; i < std::min(tokens.size(), at + longest_head); ++i) {
        if (tokens[i].kind == Kind::colon) return i;
        if (!is_any(tokens[i], {Kind::word, Kind::comma, Kind::equals, Kind::number, Kind::minus})) break;
    }
    return at;
}

}  // namespace

void refuse(Tokens where, std::string cause) { throw Unreadable{span_of(where), std::move(cause)}; }

std::string quoted(const Token& token) {
    constexpr std::size_t longest_quote = 60;
    return "'" + token.text.substr(0, longest_quote) + "'";
}

bool is_any(const Token& token, std::initializer_list<Kind> kinds) {
    return std::find(kinds.begin(), kinds.end(), token.kind) != kinds.end();
}

bool ends_operand(const Token& token) { return is_any(token, {Kind::number, Kind::word, Kind::close, Kind::string}); }

TextSpan span_of(Tokens tokens) {
    return tokens.empty() ? TextSpan{} : joined(tokens.front().span, tokens.back().span);
}

Tokens trimmed(Tokens tokens) {
    // Without an opening one, an apostrophe marks a derivative.
    const bool in_apostrophes = !tokens.empty() && tokens.front().text == "'";
    while (!tokens.empty() && tokens.front().kind == Kind::quote && tokens.front().text != ".") {
        tokens = tokens.subspan(1);
    }
    while (!tokens.empty() && is_any(tokens.back(), {Kind::quote, Kind::comma, Kind::colon, Kind::range}) &&
           (in_apostrophes || tokens.back().text != "'")) {
        tokens = tokens.first(tokens.size() - 1);
    }
    return tokens;
}

std::size_t find_outside_brackets(Tokens tokens, Kind kind) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (depth == 0 && tokens[i].kind == kind) return i;
        if (kind == Kind::comma) i = skip_lambda(tokens, i);
        depth += depth_change(tokens[i]);
    }
    return tokens.size();
}

std::vector<Tokens> split_at(Tokens tokens, Kind kind) {
    std::vector<Tokens> parts;
    for (;;) {
        const std::size_t end = find_outside_brackets(tokens, kind);
        parts.push_back(tokens.first(end));
        if (end == tokens.size()) return parts;
        tokens = tokens.subspan(end + 1);
    }
}

std::size_t end_of_brackets(Tokens tokens, std::size_t open) {
    if (!is_at(tokens, open, Kind::open)) return 0;
    const std::size_t close = open + 1 + find_outside_brackets(tokens.subspan(open + 1), Kind::close);
    return close < tokens.size() && tokens[close].text[0] == closing_bracket(tokens[open]) ? close + 1 : 0;
}

std::optional<std::vector<Tokens>> arguments_of_call(Tokens tokens) {
    if (!is_at(tokens, 0, Kind::word) || !is_bracketed(tokens.subspan(1))) return std::nullopt;
    std::vector<Tokens> arguments = split_at(inside(tokens.subspan(1)), Kind::comma);
    std::erase_if(arguments, [](Tokens argument) { return argument.empty(); });
    return arguments;
}

}  // namespace zeroset::syntax
