#include "app/algebra/syntax/root_calls.hpp"

#include <algorithm>
#include <string>

#include "app/algebra/syntax/builtins.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

constexpr std::size_t longest_call = 10'000;

bool starts_call(Tokens tokens, const Names& names) {
    if (!is_at(tokens, 0, Kind::word) || !is_at(tokens, 1, Kind::open)) return false;
    const std::string& name = tokens[0].text;
    const bool is_root = name == "CRootOf" || name == "ComplexRootOf" || name == "RootOf" || name == "rootof" ||
                         (name == "Root" && tokens[1].text == "[");
    return is_root && !names.is_defined(name);
}

// Empty if the polynomial has a name, or is a number.
std::string unknown_of(const std::vector<Tokens>& arguments, const Names& names) {
    for (const Token& token : arguments[0]) {
        if (token.kind == Kind::word && (token.text == "#1" || token.text == "_Z")) return token.text;
    }
    if (arguments.size() == 3 && arguments[1].size() == 1 && arguments[1][0].kind == Kind::word)
        return arguments[1][0].text;
    std::string unknown;
    for (const Token& token : arguments[0]) {
        if (token.kind != Kind::word) continue;
        if (token.text == "x" || token.text == "y" || token.text == "z") return token.text;
        if (unknown.empty() && names.is_one_unknown_name(token)) unknown = token.text;
    }
    return unknown;
}

void bind(std::span<Token> call, const std::vector<Tokens>& arguments, const Names& names) {
    const std::string unknown = unknown_of(arguments, names);
    const bool is_maple = call[0].text == "RootOf" && (unknown == "_Z" || arguments.size() == 1);
    call[0].kind = Kind::builtin;
    call[0].builtin = find_builtin(call[0].text == "Root" ? "%root_from_1" : is_maple ? "%root_near" : "%root_from_0");
    for (std::size_t i = 2; i < call.size(); ++i) {
        Token& token = call[i];
        if (token.kind != Kind::word) continue;
        if (is_at(call, i + 1, Kind::equals) && call[i - 1].kind == Kind::comma) {
            token.text = "cannot honour " + quoted(token) +
                         " in a root: give its place among the real roots, or for "
                         "RootOf(_Z...) a number near it";
            token.kind = Kind::invalid;
        } else if (token.text == unknown) {
            token.kind = Kind::variable;
            token.text = "x";
        }
    }
}

}  // namespace

std::vector<Token> bind_root_unknowns(Tokens tokens, const Names& names) {
    std::vector<Token> bound;
    // From the end, so that a root within a root takes its own unknown first.
    for (std::size_t i = tokens.size(); i-- > 0;) {
        if (!starts_call(tokens.subspan(i), names)) continue;
        const std::size_t size = end_of_brackets(tokens.subspan(i, std::min(tokens.size() - i, longest_call)), 1);
        if (size <= 3) continue;
        if (bound.empty()) bound.assign(tokens.begin(), tokens.end());
        const std::span<Token> call(bound.data() + i, size);
        const std::vector<Tokens> arguments = split_at(inside(Tokens(call).subspan(1)), Kind::comma);
        bind(call, arguments, names);
        // The '&' that ends Mathematica's pure function.
        if (is_at(arguments[0], arguments[0].size() - 1, "&")) call[1 + arguments[0].size()].kind = Kind::end;
    }
    std::erase_if(bound, [](const Token& token) { return token.kind == Kind::end; });
    return bound;
}

}  // namespace zeroset::syntax
