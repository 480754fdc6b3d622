#include "app/algebra/syntax/names.hpp"

#include <algorithm>

#include "app/algebra/syntax/builtins.hpp"
#include "app/algebra/syntax/commands.hpp"
#include "app/algebra/syntax/transcript.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;
using Gap = Token::Gap;

constexpr std::size_t longest_product_word = 128;
constexpr int most_unknown_letters = 3;
constexpr std::size_t longest_quote = 60;

Token piece(Kind kind, std::string_view text, const Builtin* builtin = nullptr) {
    return {kind, Gap::same_word, {}, std::string(text), builtin};
}

Token builtin_piece(std::string_view name) { return piece(Kind::builtin, name, find_builtin(name)); }

bool is_coordinate(char c) { return (c >= 'x' && c <= 'z') || (c >= 'X' && c <= 'Z'); }

// "alpha", "alpha2", "alpha_2".
bool starts_greek(std::string_view word) { return is_greek_name(word.substr(0, end_of_run(word, 0, is_letter))); }

// Whether brackets with a comma follow the first token. A comma between digits may be a decimal one.
bool has_arguments(Tokens tokens) {
    constexpr std::size_t longest_argument = 100;
    if (!is_at(tokens, 1, Kind::open)) return false;
    const Tokens start = tokens.subspan(2, std::min(tokens.size() - 2, longest_argument));
    const std::size_t comma = find_outside_brackets(start, Kind::comma);
    return comma < find_outside_brackets(start, Kind::close) &&
           !(is_at(start, comma - 1, Kind::number) && is_at(start, comma + 1, Kind::number) &&
             tokens[0].text.size() < 3);
}

std::string unknown_function_cause(const Token& word) {
    return "unknown function " + quoted(word) + ": zeroset draws algebraic surfaces, given by equations";
}

}  // namespace

std::optional<Token> Names::defined_name(std::string_view name) const {
    const int local = definitions_.find(name, place_);
    const auto axis = std::ranges::find(coordinates_.names, name) - coordinates_.names.begin();
    if (axis < 3 && (local == none || definitions_[local].owner == none)) {
        return piece(Kind::variable, std::string_view("xyz").substr(axis, 1));
    }
    if (local != none)
        return Token{.kind = Kind::local, .gap = Gap::same_word, .text = std::string(name), .local = local};
    if (environment_.parameters.contains(name) || environment_.definitions.contains(name)) {
        return piece(Kind::defined, name);
    }
    return std::nullopt;
}

std::optional<Token> Names::known_name(std::string_view name) const {
    if (auto defined = defined_name(name)) return defined;
    if (name.size() == 1 && is_coordinate(name[0])) {
        const std::string axis(1, static_cast<char>(name[0] | ('a' - 'A')));
        if (auto defined = defined_name(axis)) return defined;
        if (!coordinates_.are_exclusive) return piece(Kind::variable, axis);
        return piece(Kind::invalid, "'" + axis + "' has no range in this plot, whose coordinates have other names");
    }
    // A scene may spell alpha as a Greek letter, and a_1 as a1.
    std::string other_spelling = greek_letter(name);
    if (const std::size_t mark = name.find('_'); mark != std::string_view::npos && mark > 0) {
        if (mark + 1 < name.size() && is_digit(name[mark + 1])) other_spelling = std::string(name).erase(mark, 1);
    }
    if (!other_spelling.empty()) {
        if (auto defined = defined_name(other_spelling)) return defined;
    }
    if (find_builtin(name)) return builtin_piece(name);
    if (!names_fourth_coordinate(name, coordinates_.fourth)) return std::nullopt;
    // A scene's w chooses the chart, whatever the formula calls its fourth coordinate.
    if (environment_.definitions.contains("w")) return piece(Kind::defined, "w");
    if (name.size() > 1) return piece(Kind::unknown, name);  // "x4" is no power then.
    return std::nullopt;
}

bool Names::acts_as_variable(const Token& name) const {
    return name.kind == Kind::variable || (name.kind == Kind::local && definitions_[name.local].is_parameter) ||
           (coordinates_.fourth_takes_digits && (name.text == coordinates_.fourth || name.text == "w"));
}

bool Names::is_defined(std::string_view word) const { return defined_name(word).has_value(); }

bool Names::is_one_unknown_name(const Token& word) const {
    std::vector<Token> meaning;
    resolve({&word, 1}, meaning);
    return meaning.size() == 1 && meaning.front().kind == Kind::unknown;
}

std::size_t Names::longest_defined_prefix(std::string_view word) const {
    const auto continues = [](const auto& names, std::string_view prefix) {
        const auto next = names.lower_bound(prefix);
        return next != names.end() && next->first.starts_with(prefix);
    };
    std::size_t longest = 0;
    for (std::size_t length = 1; length <= word.size(); ++length) {
        const std::string_view prefix = word.substr(0, length);
        if (is_defined(prefix) && (length == word.size() || !is_digit(word[length]) || !is_digit(prefix.back()))) {
            longest = length;
        }
        const auto starts = [prefix](const std::string& name) { return name.starts_with(prefix); };
        if (!continues(environment_.parameters, prefix) && !continues(environment_.definitions, prefix) &&
            !definitions_.has_name_that_starts_with(prefix) && std::ranges::none_of(coordinates_.names, starts)) {
            break;
        }
    }
    return longest;
}

// Appends the factor that `rest` starts with, and gives its length.
std::size_t Names::take_factor(std::string_view rest, std::vector<Token>& factors) const {
    std::size_t length = longest_defined_prefix(rest);
    for (const std::string_view builtin : {"pi", "phi", "sqrt", "sin", "cos", "tan", "exp", "log"}) {
        if (builtin.size() > length && rest.starts_with(builtin)) length = builtin.size();
    }
    if (rest.starts_with(coordinates_.fourth)) length = std::max(length, coordinates_.fourth.size());
    if (length == 0) length = 1;
    const std::string_view name = rest.substr(0, length);
    // On its own E is Euler's number, but in "Exy" it is a coefficient.
    std::optional<Token> known = name == "E" ? defined_name(name) : known_name(name);
    if (!known && acts_as_variable(piece(Kind::unknown, name))) known = piece(Kind::unknown, name);

    const bool has_subscript = rest.substr(length).starts_with('_');
    const std::size_t end = end_of_run(rest, length + (has_subscript ? 1 : 0), is_digit);
    const std::string_view digits = rest.substr(length, end - length);
    if (known && !has_subscript) {
        // Nobody writes x0 or x1 for a power.
        const bool is_exponent = acts_as_variable(*known) && !digits.starts_with('0') && digits != "1";
        const bool is_argument = known->builtin && !known->builtin->is_constant();
        if (digits.empty() || is_exponent || is_argument) {
            factors.push_back(*known);
            if (!digits.empty() && is_exponent) factors.push_back(piece(Kind::caret, "^"));
            if (!digits.empty()) factors.push_back(piece(Kind::number, digits));
            return end;
        }
    }
    const std::string_view indexed = rest.substr(0, digits == "_" ? rest.size() : end);
    const std::optional<Token> respelt = has_subscript ? known_name(indexed) : std::nullopt;
    factors.push_back(respelt.value_or(piece(Kind::unknown, indexed)));
    return indexed.size();
}

// "ax" and "abxy" are products, "max" and "size" are names.
bool Names::looks_like_product(const std::vector<Token>& factors) const {
    int unknown = 0;
    bool has_variable = false;
    bool has_inner_vowel = false;
    for (const Token& factor : factors) {
        has_variable = has_variable || acts_as_variable(factor);
        if (factor.kind != Kind::unknown || acts_as_variable(factor)) continue;
        if (!is_letter(factor.text[0])) return false;
        ++unknown;
        if (&factor != &factors.front() && std::string_view("aeiou").find(factor.text[0]) != std::string_view::npos) {
            has_inner_vowel = true;
        }
    }
    return unknown == 0 || (has_variable && (unknown == 1 || !has_inner_vowel));
}

// Nothing unless the word is a product.
std::vector<Token> Names::split(std::string_view word) const {
    std::vector<Token> factors;
    if (word.size() > longest_product_word || starts_greek(word)) return factors;
    for (int unknown = 0; !word.empty();) {
        word.remove_prefix(take_factor(word, factors));
        if (factors.back().kind == Kind::unknown && ++unknown > most_unknown_letters) return {};
    }
    if (!looks_like_product(factors)) factors.clear();
    return factors;
}

// Short names that are functions only in front of a certain bracket: T_4(x), N[...], S(1) and max(a, b).
bool Names::resolve_call(Tokens tokens, std::vector<Token>& out) const {
    if (tokens.size() < 4 || tokens[1].kind != Kind::open) return false;
    const std::string_view word = tokens[0].text;
    if (word.starts_with("T_") && word.size() > 2) {
        const std::string_view order = word.substr(2);
        const bool is_number = end_of_run(order, 0, is_digit) == order.size();
        if (!is_number && !is_letter(order[0])) return false;
        out.push_back(builtin_piece("%chebyshev"));
        out.push_back(is_number ? piece(Kind::number, order) : known_name(order).value_or(piece(Kind::unknown, order)));
        return true;
    }
    if (const Builtin* builtin =
            tokens[1].gap == Gap::none || has_arguments(tokens) ? find_called_builtin(word) : nullptr) {
        out.push_back(piece(Kind::builtin, word, builtin));
        return true;
    }
    const bool around_number = tokens[2].kind == Kind::number && tokens[3].kind == Kind::close;
    if (!(word == "N" && tokens[1].text == "[") && !(word == "S" && around_number)) return false;
    out.push_back(builtin_piece("%identity"));
    return true;
}

// A word that is plainly part of a program, and so no parameter without a value.
std::optional<Token> Names::program_word(Tokens tokens) const {
    const Token& word = tokens.front();
    if (word.text == "and") return piece(Kind::both, word.text);
    if (word.text == "or") return piece(Kind::either, word.text);
    if (word.text == "not") return piece(Kind::negation, word.text);
    // It may be defined further on.
    if (is_at(tokens, 1, Kind::open) && word.text.size() > 2 && definitions_.find_last(word.text) != none) {
        return piece(Kind::unknown, word.text);
    }
    if (find_command(word.text) == Command::keyword)
        return piece(Kind::invalid, "cannot read " + quoted(word) + " here");
    if (is_at(tokens, 1, ".") && is_at(tokens, 2, Kind::word) && tokens[2].gap == Gap::none) {
        return piece(Kind::invalid, "cannot read " + quoted({.text = word.text + "." + tokens[2].text}));
    }
    if (word.text.starts_with('%') || word.text.starts_with('#'))
        return piece(Kind::invalid, "unexpected " + quoted(word));
    if (!has_arguments(tokens) || definitions_.find_last(word.text) != none) return std::nullopt;
    return piece(Kind::invalid, unknown_function_cause(word));
}

void Names::resolve(Tokens tokens, std::vector<Token>& out) const {
    const Token& word = tokens.front();
    const std::size_t first = out.size();
    if (auto known = known_name(word.text)) {
        out.push_back(std::move(*known));
    } else if (!resolve_call(tokens, out)) {
        const std::optional<Token> special = program_word(tokens);
        std::vector<Token> factors = special ? std::vector{*special} : split(word.text);
        std::move(factors.begin(), factors.end(), std::back_inserter(out));
    }

    if (out.size() == first) {
        constexpr std::size_t shortest_function_name = 3;
        const bool is_called = is_at(tokens, 1, Kind::open) && (tokens[1].gap == Gap::none || is_at(tokens, 1, "{")) &&
                               end_of_run(word.text, 0, is_letter) >= shortest_function_name &&
                               !starts_greek(word.text);
        out.push_back(
            is_called ? piece(Kind::invalid, unknown_function_cause(word) + "; if it is a parameter, write * after it")
                      : piece(Kind::unknown, word.text));
    }
    out[first].gap = word.gap;
    for (std::size_t i = first; i < out.size(); ++i) out[i].span = word.span;
}

std::string unknown_name_cause(const std::string& name) {
    const std::string shown = name.substr(0, longest_quote);
    std::string cause = "unknown name '" + shown + "': give it a value with --set " + shown + "=VALUE";
    if (name == "e") return cause + ", or write exp(1) for Euler's number";
    if (name == "i" || name == "I") return cause + "; coefficients must be real";
    if (name == "w") return cause + "; it needs none if the equation is homogeneous in x, y, z and w";
    if (is_coordinate(name[0]) && name.size() > 1 && !is_letter(name[1]))
        return cause + "; the coordinates are x, y and z, or x1, x2 and x3";
    return cause;
}

}  // namespace zeroset::syntax
