#pragma once

#include "kernels/math/numbers.hpp"
#include "kernels/platform/team.hpp"

// The last resort: 384 bits, with an exponent that neither overflows nor underflows. Results are truncated.
namespace zeroset::ZS_TARGET {

inline constexpr int top_limb = Wide::limbs - 1;

ZS_INLINE bool is_zero(const Wide& a) { return a.limb[top_limb] == 0; }

ZS_INLINE Wide to_wide(double value) {
    Wide result{};
    result.limb[top_limb] = static_cast<std::uint64_t>(std::frexp(abs(value), &result.exponent) * 0x1p64);
    result.negative = value < 0;
    return result;
}

// The value over 2^exponent.
ZS_INLINE double fraction(const Wide& a) {
    return static_cast<double>(a.limb[top_limb]) * (a.negative ? -0x1p-64 : 0x1p-64);
}

// The 64 bits from bit `at` up, where bits outside the limbs are 0.
ZS_INLINE std::uint64_t bits_from(const std::uint64_t* limb, int count, int at) {
    const int index = at >> 6;
    const int shift = at & 63;
    const std::uint64_t low = index >= 0 && index < count ? limb[index] : 0;
    const std::uint64_t high = index >= -1 && index + 1 < count ? limb[index + 1] : 0;
    return shift == 0 ? low : low >> shift | high << (64 - shift);
}

// From `count` limbs that stand for a fraction in [0, 1).
ZS_INLINE Wide normalised(const std::uint64_t* limb, int count, int exponent, bool negative) {
    Wide result{};
    int top = count - 1;
    while (top >= 0 && limb[top] == 0) --top;
    if (top < 0) return result;
    const int length = 64 * (top + 1) - leading_zeros(limb[top]);
    for (int i = 0; i < Wide::limbs; ++i) result.limb[i] = bits_from(limb, count, length - 64 * (Wide::limbs - i));
    result.exponent = exponent + length - 64 * count;
    result.negative = negative;
    return result;
}

ZS_INLINE bool has_smaller_magnitude(const Wide& a, const Wide& b) {
    if (a.exponent != b.exponent) return a.exponent < b.exponent;
    int i = top_limb;
    while (i > 0 && a.limb[i] == b.limb[i]) --i;
    return a.limb[i] < b.limb[i];
}

// By value, so that callers need no stack for their temporaries: a GPU reserves the deepest stack for every thread.
ZS_OUTLINE Wide operator+(Wide a, Wide b) {
    if (is_zero(a)) return b;
    if (is_zero(b)) return a;
    const bool swap = has_smaller_magnitude(a, b);
    const Wide& large = swap ? b : a;
    const Wide& small = swap ? a : b;
    const bool subtract = a.negative != b.negative;
    std::uint64_t sum[Wide::limbs + 1];
    __uint128_t carry = subtract ? 1 : 0;
    for (int i = 0; i < Wide::limbs; ++i) {
        const std::uint64_t aligned = bits_from(small.limb, Wide::limbs, 64 * i + large.exponent - small.exponent);
        carry += __uint128_t{large.limb[i]} + (subtract ? ~aligned : aligned);
        sum[i] = static_cast<std::uint64_t>(carry);
        carry >>= 64;
    }
    sum[Wide::limbs] = subtract ? 0 : static_cast<std::uint64_t>(carry);
    return normalised(sum, Wide::limbs + 1, large.exponent + 64, large.negative);
}

ZS_OUTLINE Wide operator*(Wide a, Wide b) {
    std::uint64_t product[2 * Wide::limbs]{};
    ZS_NO_UNROLL
    for (int i = 0; i < Wide::limbs; ++i) {
        __uint128_t carry = 0;
        for (int j = 0; j < Wide::limbs; ++j) {
            carry += __uint128_t{a.limb[i]} * b.limb[j] + product[i + j];
            product[i + j] = static_cast<std::uint64_t>(carry);
            carry >>= 64;
        }
        product[i + Wide::limbs] = static_cast<std::uint64_t>(carry);
    }
    return normalised(product, 2 * Wide::limbs, a.exponent + b.exponent, a.negative != b.negative);
}

// A bound on a Wide, as its logarithm to base 2.
struct LogBound {
    double log;
};
inline constexpr double log_of_zero = -1e9;

ZS_INLINE LogBound operator*(LogBound a, LogBound b) { return {larger(a.log + b.log, log_of_zero)}; }

ZS_INLINE LogBound operator+(LogBound a, LogBound b) {
    // For r in [0, 1], log2(1 + r) <= r (1.443 - 0.443 r).
    const double ratio = std::exp2(static_cast<float>(-abs(a.log - b.log)));
    return {larger(a.log, b.log) + ratio * (1.443 - 0.443 * ratio)};
}

ZS_INLINE LogBound magnitude(const Wide& a) {
    return {is_zero(a) ? log_of_zero
                       : a.exponent + static_cast<double>(std::log2(static_cast<float>(abs(fraction(a)))))};
}

}  // namespace zeroset::ZS_TARGET
