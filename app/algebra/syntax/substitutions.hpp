#pragma once

#include <vector>

#include "app/algebra/syntax/coordinates.hpp"

// "f /. {a -> 1}", "f.subs(a=1)" and Singular's "subst(f, a, 1)". A name that has no other value may as well have this
// one throughout the script, so they become definitions. All of these throw Unreadable.
namespace zeroset::syntax {

struct Substitution {
    Token name;
    std::vector<Token> value;
};

// Takes them out of the tokens.
std::vector<Substitution> take_substitutions(Lexed& text);

// Before any other definition. They must outlive the definitions.
void define_substitutions(const std::vector<Substitution>& substitutions, const Environment& environment,
                          Definitions& definitions);

// Once the script is read: refuses one whose name it has made a coordinate, or has given another value.
void require_no_other_values(const std::vector<Substitution>& substitutions, const Coordinates& coordinates,
                             const Definitions& definitions);

}  // namespace zeroset::syntax
