#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/syntax/token.hpp"

// Takes runs of tokens apart at their brackets and commas, before their words have a meaning.
namespace zeroset::syntax {

using Tokens = std::span<const Token>;

// Thrown by the stages that read statements, and turned into an invalid token by read_script().
struct Unreadable {
    TextSpan span;
    std::string cause;
};
[[noreturn]] void refuse(Tokens where, std::string cause);
std::string quoted(const Token& token);

inline bool is_at(Tokens tokens, std::size_t i, Token::Kind kind) {
    return i < tokens.size() && tokens[i].kind == kind;
}
inline bool is_at(Tokens tokens, std::size_t i, std::string_view text) {
    return i < tokens.size() && tokens[i].text == text && tokens[i].kind != Token::Kind::string;
}
inline int depth_change(const Token& token) {
    return token.kind == Token::Kind::open ? 1 : token.kind == Token::Kind::close ? -1 : 0;
}
bool is_any(const Token& token, std::initializer_list<Token::Kind> kinds);
bool ends_operand(const Token& token);
TextSpan span_of(Tokens tokens);

// Drops quotation marks and the punctuation of the sentence around a formula.
Tokens trimmed(Tokens tokens);

// The place of the first token of this kind outside all brackets, or the size.
std::size_t find_outside_brackets(Tokens tokens, Token::Kind kind);
inline bool has_outside_brackets(Tokens tokens, Token::Kind kind) {
    return find_outside_brackets(tokens, kind) < tokens.size();
}
// At each such token. The commas between `lambda` and its colon do not count.
std::vector<Tokens> split_at(Tokens tokens, Token::Kind kind);

// The place just after the bracket that closes tokens[open], or 0 if there is no such pair.
std::size_t end_of_brackets(Tokens tokens, std::size_t open);
inline bool is_bracketed(Tokens tokens) { return !tokens.empty() && end_of_brackets(tokens, 0) == tokens.size(); }
inline Tokens inside(Tokens bracketed) { return bracketed.subspan(1, bracketed.size() - 2); }

// If the tokens are just "name(...)", with any kind of bracket: the arguments that are not empty.
std::optional<std::vector<Tokens>> arguments_of_call(Tokens tokens);

}  // namespace zeroset::syntax
