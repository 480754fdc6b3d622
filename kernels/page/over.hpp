#pragma once

#include <cstdint>

#include "kernels/platform/portable.hpp"

namespace zeroset {

// One pixel over another, both with straight alpha. The levels mix as they are displayed, as in any page layout, so a
// transparent picture that is put on its background later comes out the same.
ZS_SHARED std::uint32_t over(std::uint32_t top, std::uint32_t below) {
    const std::uint32_t alpha = top >> 24;
    if (alpha == 0) return below;
    const std::uint32_t top_weight = alpha * 255;
    const std::uint32_t below_weight = (below >> 24) * (255 - alpha);
    const std::uint32_t total = top_weight + below_weight;
    std::uint32_t mixed = (total + 127) / 255 << 24;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= ((top >> shift & 255) * top_weight + (below >> shift & 255) * below_weight + total / 2) / total
                 << shift;
    return mixed;
}

}  // namespace zeroset
