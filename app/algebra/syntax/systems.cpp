#include "app/algebra/syntax/systems.hpp"

#include <algorithm>
#include <string>

#include "app/algebra/limits.hpp"

namespace zeroset::syntax {
namespace {

// One argument of an ideal: a polynomial, a list or another ideal.
void add_generators(Tokens argument, Place place, StatementReader& reader, std::vector<int>& all) {
    const StatementReader::Step step(reader, argument);
    const int value = reader.define(argument, place);
    const Definition& named = reader.followed(value);
    if (const std::vector<int> inner = read_ideal(value, reader); !inner.empty()) {
        all.insert(all.end(), inner.begin(), inner.end());
    } else if (!named.is_function() && is_bracketed(named.body)) {
        for (const Tokens item : split_at(inside(named.body), Token::Kind::comma)) {
            add_generators(item, named.place, reader, all);
        }
    } else {
        all.push_back(value);
    }
    require_few_equations(all.size(), argument);
}

}  // namespace

void require_few_equations(std::size_t count, Tokens where) {
    if (count > max_generators) refuse(where, "a curve has at most " + std::to_string(max_generators) + " equations");
}

std::vector<int> read_ideal(int definition, StatementReader& reader) {
    const Definition& formula = reader.followed(definition);
    if (formula.is_function()) return {};
    std::vector<int> all;
    if (reader.is_ideal(formula.body, formula.place)) {
        for (const Tokens argument : arguments_of_call(formula.body).value_or(std::vector<Tokens>{})) {
            add_generators(argument, formula.place, reader, all);
        }
        return all;
    }
    const std::vector<Tokens> terms = split_at(formula.body, Token::Kind::plus);
    const auto may_be_ideal = [&](Tokens term) {
        if (term.size() != 1) return reader.is_ideal(term, formula.place);
        return is_at(term, 0, Token::Kind::word) && reader.definitions().find(term[0].text, formula.place) != none;
    };
    if (terms.size() < 2 || terms.size() > max_generators || !std::ranges::all_of(terms, may_be_ideal)) return {};
    const StatementReader::Step step(reader, formula.body);
    for (const Tokens term : terms) {
        const std::vector<int> more = read_ideal(reader.define(term, formula.place), reader);
        if (more.empty()) return {};
        all.insert(all.end(), more.begin(), more.end());
    }
    require_few_equations(all.size(), formula.body);
    return all;
}

std::vector<int> read_chain(int definition, StatementReader& reader) {
    const Definition& formula = reader.followed(definition);
    if (formula.is_function()) return {};
    const std::vector<Tokens> sides = split_at(formula.body, Token::Kind::equals);
    if (sides.size() < 3 || std::ranges::any_of(sides, &Tokens::empty)) return {};
    require_few_equations(sides.size() - 1, formula.body);
    Definitions& definitions = reader.definitions();
    std::vector<int> all;
    for (const Tokens side : std::span(sides).first(sides.size() - 1)) {
        all.push_back(reader.define(definitions.compose("@ = @", {side, sides.back()}), formula.place));
    }
    return all;
}

}  // namespace zeroset::syntax
