#pragma once

#include <optional>

#include "app/algebra/expression.hpp"
#include "app/algebra/polynomial.hpp"

namespace zeroset {

// Rewrites p(x) + q(y) + r(z) + a few mixed terms with p, q and r as products over their roots, which cancel no
// digits however much their terms do. The roots are held to more bits than any kernel has. Gives nothing for a
// polynomial of another shape.
std::optional<Expression> factor_along_axes(const Polynomial& polynomial);

}  // namespace zeroset
