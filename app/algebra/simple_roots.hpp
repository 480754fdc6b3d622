#pragma once

#include <span>

#include "app/algebra/polynomial.hpp"

namespace zeroset {

// Whether their product has only simple roots along one fixed line, even if its coefficients are changed in the last
// digits of a double. Then no rounding can hide a repeated or common factor. False means "not proved".
bool proves_simple_roots(std::span<const Polynomial> factors);

}  // namespace zeroset
