#pragma once

#include <vector>

#include "app/algebra/syntax/script.hpp"
#include "app/algebra/syntax/statements.hpp"

namespace zeroset::syntax {

// The surfaces and curves in a formula, in a list such as "{f = 0, g = 1}", or in an equation with conditions, such as
// "f = 0, z > 0", "f == 0 && z > 0" or "f = 0 {z > 0}". Throws Unreadable.
std::vector<Drawn> read_equations(int definition, StatementReader& reader);

// Appends a surface that comes from parts[chosen], and notes that it does not need the other items among `parts`.
// Without `is_item`, all of them are items.
void add_alternative(std::vector<Drawn>& all, Drawn drawn, const std::vector<Tokens>& parts = {},
                     std::size_t chosen = 0, const std::vector<bool>& is_item = {});

}  // namespace zeroset::syntax
