#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/algebra/syntax/coordinates.hpp"
#include "app/algebra/syntax/definitions.hpp"

namespace zeroset::syntax {

// Gives words their meaning at one place of a script. A word that is not a name as a whole may be a product, such as
// "axy" or "x2y".
class Names {
public:
    Names(const Environment& environment, const Definitions& definitions, const Coordinates& coordinates, Place place)
        : environment_(environment), definitions_(definitions), coordinates_(coordinates), place_(place) {}

    bool is_defined(std::string_view word) const;
    bool is_one_unknown_name(const Token& word) const;

    // Appends the meaning of `tokens.front()`. Some words depend on the tokens after them.
    void resolve(Tokens tokens, std::vector<Token>& out) const;

private:
    std::optional<Token> defined_name(std::string_view name) const;
    std::optional<Token> known_name(std::string_view name) const;
    bool acts_as_variable(const Token& name) const;
    bool resolve_call(Tokens tokens, std::vector<Token>& out) const;
    std::optional<Token> program_word(Tokens tokens) const;
    std::vector<Token> split(std::string_view word) const;
    bool looks_like_product(const std::vector<Token>& factors) const;
    std::size_t longest_defined_prefix(std::string_view word) const;
    std::size_t take_factor(std::string_view rest, std::vector<Token>& factors) const;

    const Environment& environment_;
    const Definitions& definitions_;
    const Coordinates& coordinates_;
    Place place_;
};

std::string unknown_name_cause(const std::string& name);

}  // namespace zeroset::syntax
