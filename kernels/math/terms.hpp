#pragma once

#include <cmath>

#include "kernels/platform/portable.hpp"

// Where the terms of a polynomial in two or three variables lie, if they are stored by rising total degree.
namespace zeroset {

// Pairs of powers, numbered by rising sum.
struct Pair {
    int first, second;
};
ZS_SHARED constexpr int pair_count(int degree) { return (degree + 1) * (degree + 2) >> 1; }
ZS_SHARED constexpr int pair_index(int first, int second) { return pair_count(first + second - 1) + second; }
// From (0, second) to (first, second): one multiplication where `first` is a constant.
ZS_SHARED constexpr int pairs_onward(int first, int second) { return pair_count(first - 1) + first * second; }
ZS_SHARED int order_at(int pair) { return static_cast<int>(std::sqrt(static_cast<float>(2 * pair) + 0.5F) - 0.5F); }
ZS_SHARED Pair pair_at(int index) {
    const int sum = order_at(index);
    const int second = index - pair_count(sum - 1);
    return {sum - second, second};
}

ZS_SHARED constexpr int term_count(int degree) { return (degree + 1) * (degree + 2) * (degree + 3) / 6; }
ZS_SHARED constexpr int term_index(int a, int b, int c) { return term_count(a + b + c - 1) + pair_index(b, c); }

// Bernstein coefficients along each axis of a box; see hull.hpp.
inline constexpr int hull_side = 4;
inline constexpr int hull_size = hull_side * hull_side * hull_side;

}  // namespace zeroset
