#include "app/algebra/syntax/names.hpp"

#include <algorithm>

#include "app/algebra/syntax/builtins.hpp"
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

// "ax" and "abxy" are products, "max" and "size" are names.
bool looks_like_product(const std::vector<Token>& factors) {
    int unknown = 0;
    bool has_variable = false;
    bool has_inner_vowel = false;
    for (const Token& factor : factors) {
        has_variable = has_variable || factor.kind == Kind::variable;
        if (factor.kind != Kind::unknown) continue;
        if (!is_letter(factor.text[0])) return false;
        ++unknown;
        if (&factor != &factors.front() && std::string_view("aeiou").find(factor.text[0]) != std::string_view::npos) {
            has_inner_vowel = true;
        }
    }
    return unknown == 0 || (has_variable && (unknown == 1 || !has_inner_vowel));
}

}  // namespace

std::optional<Token> Names::defined_name(std::string_view name) const {
    const auto coordinate = std::find(coordinates_.begin(), coordinates_.end(), name);
    if (coordinate != coordinates_.end()) {
        return piece(Kind::variable, std::string_view("xyz").substr(coordinate - coordinates_.begin(), 1));
    }
    if (locals_.contains(name)) return piece(Kind::local, name);
    if (environment_.parameters.contains(name) || environment_.definitions.contains(name)) {
        return piece(Kind::defined, name);
    }
    return std::nullopt;
}

std::optional<Token> Names::known_name(std::string_view name) const {
    if (auto defined = defined_name(name)) return defined;
    if (name.size() == 1 && is_coordinate(name[0])) {
        return piece(Kind::variable, std::string(1, static_cast<char>(name[0] | ('a' - 'A'))));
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
    return std::nullopt;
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
        const auto local = locals_.lower_bound(prefix);
        if (!continues(environment_.parameters, prefix) && !continues(environment_.definitions, prefix) &&
            (local == locals_.end() || !local->starts_with(prefix))) {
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
    if (length == 0) length = 1;
    const std::string_view name = rest.substr(0, length);
    // On its own E is Euler's number, but in "Exy" it is a coefficient.
    const std::optional<Token> known = name == "E" ? defined_name(name) : known_name(name);

    const bool has_subscript = rest.substr(length).starts_with('_');
    const std::size_t end = end_of_run(rest, length + (has_subscript ? 1 : 0), is_digit);
    const std::string_view digits = rest.substr(length, end - length);
    if (known && !has_subscript) {
        // Nobody writes x0 or x1 for a power.
        const bool is_exponent = known->kind == Kind::variable && !digits.starts_with('0') && digits != "1";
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

// Short names that are functions only in front of a certain bracket: T_4(x), N[...] and S(1).
bool Names::resolve_call(std::span<const Token> tokens, std::vector<Token>& out) const {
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
    const bool around_number = tokens[2].kind == Kind::number && tokens[3].kind == Kind::close;
    if (!(word == "N" && tokens[1].text == "[") && !(word == "S" && around_number)) return false;
    out.push_back(builtin_piece("%identity"));
    return true;
}

void Names::resolve(std::span<const Token> tokens, std::vector<Token>& out) const {
    const Token& word = tokens.front();
    const std::size_t first = out.size();
    if (auto known = known_name(word.text)) {
        out.push_back(std::move(*known));
    } else if (!resolve_call(tokens, out)) {
        std::vector<Token> factors = split(word.text);
        std::move(factors.begin(), factors.end(), std::back_inserter(out));
    }

    if (out.size() == first) {
        constexpr std::size_t shortest_function_name = 3;
        const bool is_called = tokens.size() > 1 && tokens[1].kind == Kind::open && tokens[1].gap == Gap::none &&
                               end_of_run(word.text, 0, is_letter) >= shortest_function_name &&
                               !starts_greek(word.text);
        const std::string quoted = "'" + word.text.substr(0, longest_quote) + "'";
        if (word.text.starts_with('%')) {
            out.push_back(piece(Kind::invalid, "unexpected " + quoted));
        } else if (is_called) {
            out.push_back(
                piece(Kind::invalid, "unknown function " + quoted + "; if it is a parameter, write * after it"));
        } else {
            out.push_back(piece(Kind::unknown, word.text));
        }
    }
    out[first].gap = word.gap;
    for (std::size_t i = first; i < out.size(); ++i) out[i].span = word.span;
}

std::string unknown_name_cause(const std::string& name) {
    const std::string shown = name.substr(0, longest_quote);
    std::string cause = "unknown name '" + shown + "': give it a value with --set " + shown + "=VALUE";
    if (name == "e") return cause + ", or write exp(1) for Euler's number";
    if (name == "i" || name == "I") return cause + "; coefficients must be real";
    if (name == "w") return cause + "; for a homogeneous equation, set w=1";
    if (is_coordinate(name[0]) && name.size() > 1 && !is_letter(name[1]))
        return cause + "; the coordinates are x, y and z";
    return cause;
}

}  // namespace zeroset::syntax
