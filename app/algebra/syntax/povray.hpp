#pragma once

#include <vector>

#include "app/algebra/syntax/plot_arguments.hpp"

namespace zeroset::syntax {

// "quadric { ... }", and likewise cubic, quartic, poly, polynomial and isosurface. Throws Unreadable.
PlotArguments read_povray_object(Tokens object, Place place, StatementReader& reader);

// "object { ... }", "union { ... }" or "merge { ... }": objects or their names, and then what applies to them all.
struct PovrayGroup {
    std::vector<Tokens> objects;
    std::vector<int> regions = {};
};
bool is_povray_group(Tokens object);
PovrayGroup read_povray_group(Tokens group, Place place, StatementReader& reader);

}  // namespace zeroset::syntax
