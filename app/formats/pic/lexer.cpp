#include "app/formats/pic/lexer.hpp"

#include <algorithm>
#include <utility>

namespace zeroset::pic {
namespace {

using Kind = Token::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool starts_name(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
char at(std::string_view text, std::size_t i) { return i < text.size() ? text[i] : '\0'; }

std::size_t after_digits(std::string_view text, std::size_t i) {
    while (is_digit(at(text, i))) ++i;
    return i;
}

std::pair<Kind, std::size_t> measure_number(std::string_view rest) {
    const std::size_t whole = after_digits(rest, 0);
    std::size_t end = at(rest, whole) == '.' ? after_digits(rest, whole + 1) : whole;
    if (at(rest, end) == 'e' || at(rest, end) == 'E') {
        const std::size_t digits = end + (at(rest, end + 1) == '-' || at(rest, end + 1) == '+' ? 2 : 1);
        if (is_digit(at(rest, digits))) end = after_digits(rest, digits);
    }
    return {end == whole ? Kind::integer : Kind::real, end};
}

std::pair<Kind, std::size_t> measure_token(std::string_view rest) {
    if (is_digit(rest[0]) || (rest[0] == '.' && is_digit(at(rest, 1)))) return measure_number(rest);
    if (starts_name(rest[0])) {
        const auto in_name = [](char c) { return starts_name(c) || is_digit(c); };
        return {Kind::name, std::find_if_not(rest.begin(), rest.end(), in_name) - rest.begin()};
    }
    if (rest[0] == '"') {
        const std::size_t close = rest.find('"', 1);
        if (close == std::string::npos) throw InputError("this string is never closed");
        return {Kind::string, close + 1};
    }
    for (const char* pair : {"==", "!=", "<=", ">=", "&&", "||"}) {
        if (rest.starts_with(pair)) return {Kind::symbol, 2};
    }
    if (std::string_view("+-*/%^()=<>,;:").find(rest[0]) != std::string::npos) return {Kind::symbol, 1};
    throw InputError("unexpected character at " + in_quotes(rest.substr(0, rest.find('\n'))));
}

std::size_t measure_gap(std::string_view rest) {
    if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
    if (!rest.starts_with("/*")) return std::min(rest.find_first_not_of(" \t\r\n\f"), rest.size());
    const std::size_t close = rest.find("*/", 2);
    if (close == std::string::npos) throw InputError("this comment is never closed");
    return close + 2;
}

}  // namespace

std::vector<Token> split_into_tokens(std::string_view script, const TextIndex& index) {
    std::vector<Token> tokens;
    std::uint32_t offset = 0;
    try {
        while (offset < script.size()) {
            std::size_t length = measure_gap(script.substr(offset));
            if (length == 0) {
                const auto token = measure_token(script.substr(offset));
                length = token.second;
                tokens.push_back({token.first, offset, static_cast<std::uint32_t>(length)});
            }
            offset += length;
        }
    } catch (const InputError& error) {
        throw InputError(error.cause(), index.place(offset));
    }
    tokens.push_back({Kind::end, offset, 0});
    return tokens;
}

}  // namespace zeroset::pic
