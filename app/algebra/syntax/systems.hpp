#pragma once

#include <vector>

#include "app/algebra/syntax/statements.hpp"

namespace zeroset::syntax {

// The generators of "ideal(f, g)", "ideal([f, g])" or a sum of ideals, as definitions. None for anything else.
std::vector<int> read_ideal(int definition, StatementReader& reader);

// The equations that "f = g = 0" stands for. None unless it has several '='.
std::vector<int> read_chain(int definition, StatementReader& reader);

// Refuses more than a curve may have.
void require_few_equations(std::size_t count, Tokens where);

}  // namespace zeroset::syntax
