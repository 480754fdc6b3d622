#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/platform/portable.hpp"

// A function of a surface's point that need not be a polynomial, as steps from slots to a slot. Its polynomials are
// Programs.
namespace zeroset {

inline constexpr int formula_slots = 24;

enum class FormulaOp : std::uint8_t {
    constant,    // c
    polynomial,  // c times `program`
    gaussian,    // c times that curvature in view space
    mean,
    add,
    multiply,
    reciprocal,
    square_root,
    absolute,
    // The rest are taken lane by lane.
    power,       // left ^ right
    odd_power,   // The same with the sign of left, as for a cube root.
    even_power,  // |left| ^ right
    // clang-format off
    sin, cos, tan, cot, asin, acos, atan, acot, sinh, cosh, tanh, exp, log, floor, ceil, sign
    // clang-format on
};

// A number that a GPU can read in float without touching a double.
struct TwoPrecisions {
    double full;
    float rounded;

    TwoPrecisions(double value = 0) : full(value), rounded(static_cast<float>(value)) {}

    template <class T>
    ZS_SHARED T as() const {
        if constexpr (std::is_same_v<T, float>) {
            return rounded;
        } else {
            return full;
        }
    }
};

struct FormulaStep {
    FormulaOp op;
    std::uint8_t left = 0, right = 0, to = 0;
    int program = 0;
    TwoPrecisions c = {};
};

struct Formula {
    const FormulaStep* steps;
    int length;
};

}  // namespace zeroset
