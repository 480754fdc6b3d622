#pragma once

#include <cstdint>

// The two precisions beyond double, as plain data. double_double.hpp and wide.hpp have their arithmetic.
namespace zeroset {

// high + low, about 106 bits.
struct alignas(16) DoubleDouble {
    double high, low;
};

// A binary fraction in [1/2, 1), least significant limb first, times 2^exponent. Zero has no bits set.
struct Wide {
    static constexpr int limbs = 6;
    std::uint64_t limb[limbs];
    int exponent;
    bool negative;
};

}  // namespace zeroset
