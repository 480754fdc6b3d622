#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "app/algebra/syntax/token.hpp"

namespace zeroset::syntax {

// Gives words their meaning. A word that is not a name as a whole may be a product, such as "axy" or "x2y".
class Names {
public:
    explicit Names(const Environment& environment) : environment_(environment) {}

    void add_local(const std::string& name) { locals_.insert(name); }
    void rename_coordinates(std::vector<std::string> names) { coordinates_ = std::move(names); }

    bool is_defined(std::string_view word) const;
    bool is_one_unknown_name(const Token& word) const;

    // Appends the meaning of `tokens.front()`. Some words depend on the tokens after them.
    void resolve(std::span<const Token> tokens, std::vector<Token>& out) const;

private:
    std::optional<Token> defined_name(std::string_view name) const;
    std::optional<Token> known_name(std::string_view name) const;
    bool resolve_call(std::span<const Token> tokens, std::vector<Token>& out) const;
    std::vector<Token> split(std::string_view word) const;
    std::size_t longest_defined_prefix(std::string_view word) const;
    std::size_t take_factor(std::string_view rest, std::vector<Token>& factors) const;

    const Environment& environment_;
    std::set<std::string, std::less<>> locals_;
    std::vector<std::string> coordinates_;
};

std::string unknown_name_cause(const std::string& name);

}  // namespace zeroset::syntax
