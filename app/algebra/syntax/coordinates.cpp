#include "app/algebra/syntax/coordinates.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

bool starts_indexed(Tokens tokens) {
    return is_at(tokens, 0, "x") && is_at(tokens, 1, Kind::open) && tokens[1].gap == Token::Gap::none &&
           !is_at(tokens, 1, "{") && is_at(tokens, 2, Kind::number) && tokens[2].text.size() == 1 &&
           is_at(tokens, 3, Kind::close);
}

// Mathematica's "Subscript[x, 1]".
bool starts_subscript(Tokens tokens) {
    return is_at(tokens, 0, "Subscript") && is_at(tokens, 1, "[") && is_at(tokens, 2, Kind::word) &&
           is_at(tokens, 3, Kind::comma) && is_at(tokens, 4, Kind::number) && is_at(tokens, 5, "]") &&
           tokens[4].text.find_first_not_of("0123456789") == std::string_view::npos;
}

// The digits of "x1", "x_2" or "ax1x3". Nothing for any other word.
std::string indices_in(std::string_view word, char letter) {
    if (word.size() > 2 && word[0] < 'x' && word[0] != letter && is_letter(word[0])) word.remove_prefix(1);
    std::string indices;
    while (word.starts_with(letter)) {
        word.remove_prefix(word.substr(1).starts_with('_') ? 2 : 1);
        if (word.empty() || !is_digit(word[0])) return {};
        indices += word[0];
        word.remove_prefix(1);
    }
    return word.empty() ? indices : std::string();
}

// In "f(x)" and "lambda x:", x stands for all three.
bool is_whole_point(Tokens tokens, std::size_t i) {
    return tokens[i].text == "x" && i > 0 &&
           ((tokens[i - 1].kind == Kind::open && is_at(tokens, i + 1, Kind::close)) || is_at(tokens, i - 1, "lambda"));
}

}  // namespace

bool names_fourth_coordinate(std::string_view name, std::string_view fourth) {
    std::string plain(name == "W" ? "w" : name);
    std::erase(plain, '_');
    return name == fourth || plain == fourth;
}

void join_indices(std::vector<Token>& tokens) {
    std::set<char> indices;
    bool has_subscript = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (starts_indexed(Tokens(tokens).subspan(i))) indices.insert(tokens[i + 2].text[0]);
        has_subscript = has_subscript || starts_subscript(Tokens(tokens).subspan(i));
    }
    if (indices.size() < 2 && !has_subscript) return;
    std::vector<Token> joined_tokens;
    for (Tokens rest = tokens; !rest.empty();) {
        const std::size_t length = starts_subscript(rest) ? 6 : indices.size() > 1 && starts_indexed(rest) ? 4 : 1;
        Token& token = joined_tokens.emplace_back(rest[0]);
        if (length > 1) {
            token.text = rest[length - 4].text + "_" + rest[length - 2].text;
            token.span = span_of(rest.first(length));
        }
        rest = rest.subspan(length);
    }
    tokens = std::move(joined_tokens);
}

Coordinates infer_coordinates(const Lexed& text, const Definitions& definitions, const Environment& environment) {
    const auto is_taken = [&](const std::string& name) {
        return definitions.find_last(name) != none || environment.parameters.contains(name) ||
               environment.definitions.contains(name);
    };
    Coordinates coordinates;
    std::set<char> indices;
    bool has_subscript = false;
    bool has_usual = false;
    const auto is_capital = [](const Token& token) { return token.kind == Kind::word && token.text.starts_with('X'); };
    const bool in_capitals = std::ranges::any_of(text.tokens, [&](const Token& token) {
        return is_capital(token) && !is_taken(token.text) && !indices_in(token.text, 'X').empty();
    });
    const std::string letter = in_capitals ? "X" : "x";
    for (std::size_t i = 0; i < text.tokens.size(); ++i) {
        const std::string& word = text.tokens[i].text;
        if (text.tokens[i].kind != Kind::word || word.find_first_of("xyzXYZ") == std::string_view::npos) continue;
        const bool is_monomial = word.find_first_not_of("wxyzXYZ0123456789") == std::string_view::npos;
        if (is_monomial && word.find_first_of("23456789") != std::string_view::npos)
            coordinates.fourth_takes_digits = true;
        const std::string found = indices_in(word, letter[0]);
        has_usual = has_usual || (found.empty() && is_monomial && !is_whole_point(text.tokens, i));
        if (found.empty() || is_taken(word)) continue;
        indices.insert(found.begin(), found.end());
        has_subscript = has_subscript || word.find('_') != std::string_view::npos;
    }

    // Without x0, x1 or a subscript, x2 and x3 are powers.
    std::vector<std::string> names = text.ring_variables;
    if (indices.size() > 1 && !has_usual && *indices.rbegin() <= (indices.contains('0') ? '3' : '4') &&
        (has_subscript || *indices.begin() < '2')) {
        const bool from_zero = indices.contains('0');
        names = {letter + "1", letter + "2", letter + "3", letter + (from_zero ? "0" : "4")};
        if (from_zero && *indices.rbegin() < '3') names = {letter + "0", letter + "1", letter + "2"};
    }
    if (names.size() != 3 && names.size() != 4) return coordinates;
    const auto others = std::ranges::count_if(names, is_valid_name);
    if (others == 1 && names.size() == 4) coordinates.fourth = *std::ranges::find_if(names, is_valid_name);
    if (others == std::ssize(names) && std::none_of(names.begin(), names.begin() + 3, is_taken)) {
        coordinates.names = {names[0], names[1], names[2]};
        if (names.size() == 4) coordinates.fourth = names[3];
    }
    coordinates.fourth_takes_digits = true;
    return coordinates;
}

}  // namespace zeroset::syntax
