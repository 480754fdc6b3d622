#pragma once

#include <vector>

#include "app/algebra/branches/quantity.hpp"
#include "app/algebra/branches/surds.hpp"
#include "app/algebra/branches/tidying.hpp"

// Removes absolute values by trying each sign, and then denominators and roots. The quantity is no condition.
namespace zeroset {

std::vector<ExpandedBranch> zeros_in_each_case(Quantity quantity, QuantityBuilder& builder);
SurdRing::Cases not_negative_in_each_case(Quantity quantity, QuantityBuilder& builder);

}  // namespace zeroset
