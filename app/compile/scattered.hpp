#pragma once

#include <cmath>

#include "kernels/platform/vector3.hpp"

namespace zeroset {

// Point `index` of a sequence that spreads over the cube [-1, 1]^3 in no pattern.
inline V3d scattered(int index, const V3d& steps = {1.7, 2.9, 5.3}) {
    return {std::sin((index + 1) * steps.x), std::sin((index + 1) * steps.y), std::sin((index + 1) * steps.z)};
}

}  // namespace zeroset
