#include "app/algebra/syntax/substitutions.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

constexpr std::size_t most_substitutions = 200;

[[noreturn]] void refuse_second_value(const Token& name) {
    refuse({&name, 1}, "cannot substitute for " + quoted(name) + ", which has another value as well");
}

// Mathematica's rules reach to the end of the argument, bracket or statement, or to the next "/.".
std::size_t length_of_rules(Tokens tokens) {
    if (const std::size_t end = end_of_brackets(tokens, 0)) return end;
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool ends = is_any(tokens[i], {Kind::comma, Kind::semicolon, Kind::close}) ||
                          (is_at(tokens, i, "/") && is_at(tokens, i + 1, ".")) ||
                          (i > 2 && tokens[i].starts_line && ends_operand(tokens[i - 1]));
        if (depth == 0 && ends) return i;
        depth += depth_change(tokens[i]);
    }
    return tokens.size();
}

// "a -> 1", "a=1, b=2", "{a: 1}" or "a, 1", in any brackets.
void read_rules(Tokens rules, Tokens sign, std::vector<Substitution>& all) {
    for (int i = 0; i < 2 && is_bracketed(rules); ++i) rules = inside(rules);
    const std::vector<Tokens> parts = split_at(rules, Kind::comma);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Tokens rule = parts[i];
        const bool is_pair = rule.size() == 1 && i + 1 < parts.size();
        const bool has_sign = rule.size() > 2 && is_any(rule[1], {Kind::arrow, Kind::equals, Kind::colon});
        if (!is_at(rule, 0, Kind::word) || !(is_pair || has_sign)) {
            refuse(sign, "cannot read this substitution: it must list names and their values, as in a -> 1");
        }
        if (all.size() == most_substitutions) {
            refuse(sign, "there are more than " + std::to_string(most_substitutions) + " substitutions");
        }
        const Tokens value = is_pair ? parts[++i] : rule.subspan(2);
        all.push_back({rule[0], {value.begin(), value.end()}});
    }
}

}  // namespace

std::vector<Substitution> take_substitutions(Lexed& text) {
    std::vector<Substitution> all;
    std::vector<Token>& tokens = text.tokens;
    const auto erase = [&tokens](Tokens part) {
        const auto first = tokens.begin() + (part.data() - tokens.data());
        tokens.erase(first, first + std::ssize(part));
    };
    for (std::size_t i = 0; i < tokens.size();) {
        const Tokens rest = Tokens(tokens).subspan(i);
        const bool is_method = is_at(rest, 0, ".") && (is_at(rest, 1, "subs") || is_at(rest, 1, "substitute"));
        // Maxima's subst has its arguments the other way round.
        const bool is_call = is_at(rest, 0, "subst") && !text.ring_variables.empty();
        if (is_method || (is_at(rest, 0, "/") && is_at(rest, 1, "."))) {
            const std::size_t length = length_of_rules(rest.subspan(2));
            read_rules(rest.subspan(2, length), rest.first(2), all);
            erase(rest.first(2 + length));
        } else if (const std::size_t end = is_call ? end_of_brackets(rest, 1) : 0; end > 0) {
            const Tokens arguments = inside(rest.subspan(1, end - 1));
            const Tokens rules = arguments.subspan(find_outside_brackets(arguments, Kind::comma));
            read_rules(rules.subspan(rules.empty() ? 0 : 1), rest.first(1), all);
            erase(rules);
            tokens[i].text = "%identity";
        } else {
            ++i;
        }
    }
    return all;
}

void define_substitutions(const std::vector<Substitution>& substitutions, const Environment& environment,
                          Definitions& definitions) {
    for (const auto& [name, value] : substitutions) {
        if (environment.parameters.contains(name.text) || environment.definitions.contains(name.text)) {
            refuse_second_value(name);
        }
        definitions.add({.name = name.text, .body = value, .place = {}});
    }
}

void require_no_other_values(const std::vector<Substitution>& substitutions, const Coordinates& coordinates,
                             const Definitions& definitions) {
    for (const auto& [name, value] : substitutions) {
        const bool is_usual = name.text.size() == 1 && name.text.find_first_of("xyzXYZ") == 0;
        if (is_usual || std::ranges::count(coordinates.names, name.text) > 0) {
            refuse({&name, 1}, "cannot substitute for the coordinate " + quoted(name) +
                                   ": define a function f(x, y, z), and call that");
        }
        const Tokens last = definitions[definitions.find_last(name.text)].body;
        if (!std::ranges::equal(last, value, {}, &Token::text, &Token::text)) refuse_second_value(name);
    }
}

}  // namespace zeroset::syntax
