#include "app/algebra/syntax/function_heads.hpp"

#include <algorithm>
#include <utility>

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Body = FunctionText::Body;

constexpr std::size_t longest_head = 200;

Tokens head_of(Tokens tokens) { return tokens.first(std::min(tokens.size(), longest_head)); }

bool has_return(Tokens tokens) {
    return std::ranges::any_of(tokens,
                               [](const Token& token) { return token.kind == Kind::word && token.text == "return"; });
}

std::optional<FunctionText> function_of(Tokens list, Tokens body, Body kind = Body::expression) {
    auto parameters = read_parameters(list);
    if (!parameters) return std::nullopt;
    return FunctionText{std::move(*parameters), body, kind};
}

bool is_in_braces(Tokens tokens) { return is_at(tokens, 0, "{") && is_bracketed(tokens); }

// Mathematica's "#1^2 + #2^2 < 1 &", and POV-Ray's "function { ... }".
FunctionText with_fixed_parameters(std::initializer_list<const char*> names, Tokens body) {
    FunctionText function{{}, body};
    for (const char* name : names) function.parameters.push_back({name});
    return function;
}

}  // namespace

std::optional<std::vector<FunctionText::Parameter>> read_parameters(Tokens list) {
    std::vector<FunctionText::Parameter> parameters;
    if (list.empty()) return parameters;
    for (const Tokens part : split_at(list, Kind::comma)) {
        const std::size_t equals = find_outside_brackets(part, Kind::equals);
        // A type stands in front of the name, or after a colon. Mathematica has a pattern after '_'.
        std::size_t end = 0;
        while (is_at(part, end, Kind::word)) ++end;
        if (end == 0 || (end < equals && part[end].kind != Kind::colon && !part[end - 1].text.ends_with('_'))) {
            return std::nullopt;
        }
        std::string name = part[end - 1].text;
        if (name.ends_with('_')) name.pop_back();
        parameters.push_back({std::move(name), part.subspan(std::min(equals + 1, part.size()))});
    }
    return parameters;
}

std::optional<FunctionText> as_lambda(Tokens tokens) {
    if (tokens.size() < 2) return std::nullopt;
    if (is_at(tokens, tokens.size() - 1, "&"))
        return with_fixed_parameters({"#1", "#2", "#3"}, tokens.first(tokens.size() - 1));
    if (is_at(tokens, 0, "function") && is_in_braces(tokens.subspan(1))) {
        return with_fixed_parameters({"x", "y", "z"}, inside(tokens.subspan(1)));
    }
    const Tokens head = head_of(tokens);
    if (is_at(tokens, 0, "lambda") && is_at(tokens, 1, Kind::word)) {
        const std::size_t colon = find_outside_brackets(head, Kind::colon);
        return colon < head.size() ? function_of(tokens.subspan(1, colon - 1), tokens.subspan(colon + 1))
                                   : std::nullopt;
    }
    if (is_at(tokens, 0, "Function") || is_at(tokens, 0, "lambda")) {
        const auto arguments = arguments_of_call(tokens);
        if (!arguments || arguments->size() != 2 || !is_bracketed(arguments->front())) return std::nullopt;
        return function_of(inside(arguments->front()), arguments->back());
    }

    const bool is_procedure = is_at(tokens, 0, "proc");
    const bool has_keyword = is_procedure || is_at(tokens, 0, "function") || is_at(tokens, 0, Kind::at);
    const std::size_t open = has_keyword ? 1 : 0;
    const std::size_t end = end_of_brackets(head, open);
    if (end == 0 || (!has_keyword && !is_at(tokens, end, Kind::arrow))) return std::nullopt;
    const Tokens list = inside(tokens.subspan(open, end - open));
    const Tokens body = tokens.subspan(has_keyword ? end : end + 1);
    if (is_in_braces(body) && (is_at(tokens, 0, "function") || has_return(body)))
        return function_of(list, inside(body), Body::block);
    return function_of(list, body, is_procedure || is_at(body, 0, "return") ? Body::block : Body::expression);
}

std::optional<FunctionText> take_named_function(Tokens& rest) {
    const bool is_python = is_at(rest, 0, "def");
    const bool has_keyword = is_python || is_at(rest, 0, "function");
    const bool has_output = has_keyword && !is_python && is_at(rest, 1, Kind::word) && is_at(rest, 2, "=");
    const Tokens head = head_of(rest);
    const std::size_t first = has_output ? 3 : 1;
    std::size_t open = first;
    while (is_at(head, open, Kind::word) && !head[open].starts_line) ++open;
    const std::size_t end = end_of_brackets(head, open);
    if (!is_at(rest, 0, Kind::word) || open == first || end == 0) return std::nullopt;

    std::optional<FunctionText> function =
        function_of(inside(rest.subspan(open, end - open)), rest.subspan(end), Body::open_block);
    if (!function) return std::nullopt;
    function->name = rest.subspan(open - 1, 1);
    if (has_output) function->output = rest.subspan(1, 1);
    const bool has_result_type = !is_python && (is_at(rest, end, Kind::arrow) || is_at(rest, end, Kind::colon));
    const std::size_t brace = has_result_type ? end + 2 : end;
    if (const std::size_t close = is_at(rest, brace, "{") ? end_of_brackets(rest, brace) : 0; close > 0) {
        function->body = inside(rest.subspan(brace, close - brace));
        function->kind = Body::block;
        // "a b(x){y}" is a product.
        if (!has_keyword && function->parameters.size() < 2 && !has_return(function->body)) return std::nullopt;
        rest = rest.subspan(close);
    } else if (is_python) {
        const std::size_t colon = find_outside_brackets(head, Kind::colon);
        if (colon == head.size()) return std::nullopt;
        function->body = rest.subspan(colon + 1);
    } else if (!has_keyword) {
        return std::nullopt;
    }
    return function;
}

}  // namespace zeroset::syntax
