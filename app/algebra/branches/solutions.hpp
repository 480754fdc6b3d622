#pragma once

#include "app/algebra/branch.hpp"
#include "app/algebra/branches/quantity.hpp"

// From quotients, roots, absolute values and comparisons to polynomials, with the conditions that keep just what was
// written. These throw InputError past the limits, or Cancelled.
namespace zeroset {

std::vector<Branch> zeros_of(Quantity quantity, QuantityBuilder& builder);

// Where a condition holds, with the boundary.
Alternatives where(Quantity condition, QuantityBuilder& builder);

}  // namespace zeroset
