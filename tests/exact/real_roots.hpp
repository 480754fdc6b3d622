#pragma once

#include <functional>
#include <optional>

#include "tests/exact/integers.hpp"

namespace zeroset::exact {

struct Root {
    // Far closer to this root than to any other of its multiplicity, and beside it even where it could be met exactly.
    Dyadic place;
    bool repeated = false;
};

// The least root in [0, 1) that `wanted` accepts, to within 2^-bits. The zero polynomial has a repeated root at 0.
std::optional<Root> first_root(const IntegerPolynomial& polynomial, long bits,
                               const std::function<bool(const Dyadic&)>& wanted);

}  // namespace zeroset::exact
