#include "app/algebra/syntax/equation_lists.hpp"

#include <algorithm>
#include <utility>

#include "app/algebra/limits.hpp"
#include "app/algebra/syntax/systems.hpp"

namespace zeroset::syntax {
namespace {

using Kind = Token::Kind;

bool has_comparison(Tokens tokens) {
    return std::ranges::any_of(tokens, [](const Token& token) { return is_any(token, {Kind::less, Kind::greater}); });
}

bool has_equals(Tokens tokens) {
    return has_outside_brackets(is_bracketed(tokens) ? inside(tokens) : tokens, Kind::equals);
}

bool is_conjunction(const Token& token) {
    return token.kind == Kind::word &&
           (token.text == "and" || token.text == "for" || token.text == "where" || token.text == "with");
}

// "f = 0, g = 0" may mean two surfaces, the curve where both hold, or a value for a name.
void refuse_joined_equations(Tokens tokens) {
    const std::vector<Tokens> sides = split_at(tokens, Kind::equals);
    if (sides.size() < 3) return;
    const Tokens middle = sides[1];
    int depth = 0;
    for (std::size_t i = 0; i < middle.size(); ++i) {
        const bool joins = is_any(middle[i], {Kind::comma, Kind::both, Kind::either}) || is_conjunction(middle[i]) ||
                           is_at(middle, i, "or") || (is_at(middle, i, "|") && is_at(middle, i + 1, "|"));
        if (depth == 0 && joins) {
            refuse(middle.subspan(i, 1),
                   "a second equation starts here: list surfaces as {f = 0, g = 0}, write a curve as f = g = 0, and "
                   "define names first, as in a = 2; x^2 = a");
        }
        depth += depth_change(middle[i]);
    }
}

// The equation and its conditions, if "&&" or a word joins them or the last stands in braces. Otherwise nothing.
std::vector<Tokens> split_off_conditions(Tokens tokens) {
    std::vector<Tokens> parts;
    std::size_t begin = 0;
    std::size_t last_brace = 0;
    const bool compares = has_comparison(tokens);
    int depth = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (depth == 0 && (tokens[i].kind == Kind::both || (compares && i > 0 && is_conjunction(tokens[i])))) {
            parts.push_back(tokens.subspan(begin, i - begin));
            begin = i + 1;
        }
        if (depth == 0 && is_at(tokens, i, "{")) last_brace = i;
        depth += depth_change(tokens[i]);
    }
    if (parts.empty()) {
        const Tokens braces = tokens.subspan(last_brace);
        if (last_brace < 2 || !is_bracketed(braces) || !has_comparison(braces)) return {};
        return {tokens.first(last_brace), inside(braces)};
    }
    parts.push_back(tokens.subspan(begin));
    return std::ranges::count_if(parts, has_equals) == 1 ? parts : std::vector<Tokens>{};
}

Drawn where_all_hold(const std::vector<int>& equations) {
    return {.equation = equations[0], .more_equations = {equations.begin() + 1, equations.end()}};
}

// "f = 0 && g = 0 && z > 0".
Drawn read_conjunction(const std::vector<Tokens>& parts, Place place, StatementReader& reader) {
    std::vector<int> equations, conditions;
    for (const Tokens part : parts) {
        const StatementReader::Step step(reader, part);
        refuse_joined_equations(part);
        (has_equals(part) ? equations : conditions).push_back(reader.define(part, place));
        require_few_equations(equations.size(), part);
    }
    Drawn drawn = where_all_hold(equations);
    drawn.conditions = std::move(conditions);
    return drawn;
}

}  // namespace

void add_alternative(std::vector<Drawn>& all, Drawn drawn, const std::vector<Tokens>& parts, std::size_t chosen,
                     const std::vector<bool>& is_item) {
    if (all.size() == max_branches) {
        refuse(parts.empty() ? Tokens{} : parts[chosen],
               "there are more than " + std::to_string(max_branches) + " surfaces");
    }
    // Each item goes with the separator on the side of the chosen one.
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i == chosen || (!is_item.empty() && !is_item[i])) continue;
        const TextSpan item = span_of(parts[i]);
        const TextSpan neighbour = span_of(parts[i < chosen ? i + 1 : i - 1]);
        const std::size_t begin = i < chosen ? item.offset : neighbour.offset + neighbour.length;
        const std::size_t end = i < chosen ? neighbour.offset : item.offset + item.length;
        if (end > begin) drawn.others.push_back({begin, end - begin});
    }
    all.push_back(std::move(drawn));
}

std::vector<Drawn> read_equations(int definition, StatementReader& reader) {
    const Definition& formula = reader.followed(definition);
    Tokens tokens = formula.is_function() ? Tokens{} : formula.body;
    const StatementReader::Step step(reader, tokens);
    if (const std::vector<int> ideal = read_ideal(definition, reader); !ideal.empty()) return {where_all_hold(ideal)};
    const bool is_list_call = is_at(tokens, 0, "list") && is_bracketed(tokens.subspan(1)) &&
                              has_outside_brackets(inside(tokens.subspan(1)), Kind::comma);
    if (is_list_call) tokens = tokens.subspan(1);
    const bool is_list = is_list_call || (!is_at(tokens, 0, "(") && is_bracketed(tokens));
    if (const std::vector<Tokens> all = split_at(tokens, Kind::both);
        std::ranges::count_if(all, has_equals) > 1 && !has_outside_brackets(tokens, Kind::comma)) {
        return {read_conjunction(all, formula.place, reader)};
    }
    if (!is_list) refuse_joined_equations(tokens);
    std::vector<Tokens> parts = split_at(is_list ? inside(tokens) : tokens, Kind::comma);
    const bool has_commas = parts.size() > 1;
    if (!has_commas) parts = split_off_conditions(tokens);
    if (parts.size() < 2) {
        const std::vector<int> chain = read_chain(definition, reader);
        return {chain.empty() ? Drawn{definition} : where_all_hold(chain)};
    }

    std::vector<int> values;
    std::vector<bool> is_item;
    for (const Tokens part : parts) {
        const StatementReader::Step part_step(reader, part);
        values.push_back(reader.define(part, formula.place));
        const Tokens body = reader.followed(values.back()).body;
        const bool is_joined = !has_commas && !is_at(tokens, tokens.size() - 1, "}");
        is_item.push_back(has_equals(body) || reader.is_ideal(body, formula.place) ||
                          (!is_joined && !has_comparison(body)));
    }
    // Only brackets make a list: a bare comma may be a decimal one.
    const auto items = std::ranges::count(is_item, true);
    if (items > 1 && !is_list) return {{definition}};
    if (items == 0) is_item[0] = true;

    std::vector<Drawn> all;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!is_item[i]) continue;
        for (Drawn& each : read_equations(values[i], reader)) {
            for (std::size_t other = 0; other < parts.size(); ++other) {
                if (!is_item[other]) each.conditions.push_back(values[other]);
            }
            add_alternative(all, std::move(each), parts, i, is_item);
        }
    }
    return all;
}

}  // namespace zeroset::syntax
