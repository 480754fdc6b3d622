#include "app/algebra/syntax/definitions.hpp"

#include <algorithm>

#include "app/algebra/syntax/lexer.hpp"

namespace zeroset::syntax {

int Definitions::add(Definition definition) {
    if (!definition.name.empty()) {
        by_owner_and_name_[definition.owner][definition.name].push_back(size());
        names_.insert(definition.name);
    }
    definitions_.push_back(std::move(definition));
    return size() - 1;
}

int Definitions::find(std::string_view name, Place place) const {
    if (!names_.contains(name)) return none;
    for (;; place = definitions_[place.function].outside) {
        if (const auto owned = by_owner_and_name_.find(place.function); owned != by_owner_and_name_.end()) {
            if (const auto named = owned->second.find(name); named != owned->second.end()) {
                const auto later = std::ranges::lower_bound(named->second, place.before);
                if (later != named->second.begin()) return later[-1];
            }
        }
        if (place.function == none) return none;
    }
}

bool Definitions::has_name_that_starts_with(std::string_view prefix) const {
    const auto next = names_.lower_bound(prefix);
    return next != names_.end() && next->starts_with(prefix);
}

Tokens Definitions::compose(std::string_view pattern, const std::vector<Tokens>& parts) {
    std::vector<Token>& tokens = composed_.emplace_back();
    auto part = parts.begin();
    for (Token& token : read_tokens(pattern).tokens) {
        if (token.kind == Token::Kind::at) {
            tokens.insert(tokens.end(), part->begin(), part->end());
            ++part;
            continue;
        }
        if (token.kind == Token::Kind::word && !is_valid_name(token.text)) token.kind = Token::Kind::variable;
        token.span = span_of(parts.front());
        tokens.push_back(std::move(token));
    }
    return tokens;
}

Tokens Definitions::reference(int index, TextSpan span) {
    return composed_.emplace_back(1, Token{.kind = Token::Kind::local, .span = span, .local = index});
}

}  // namespace zeroset::syntax
