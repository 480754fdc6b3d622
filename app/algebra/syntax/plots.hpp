#pragma once

#include <vector>

#include "app/algebra/syntax/coordinates.hpp"
#include "app/algebra/syntax/script.hpp"
#include "app/algebra/syntax/statements.hpp"

namespace zeroset::syntax {

// The surfaces that these statements draw: at least one. Ranges give `coordinates` their names. Throws Unreadable.
std::vector<Drawn> read_plots(const std::vector<StatementReader::Shown>& shown, StatementReader& reader,
                              Coordinates& coordinates);

}  // namespace zeroset::syntax
