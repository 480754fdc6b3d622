#pragma once

#include "kernels/field/program.hpp"
#include "kernels/math/ball.hpp"

// In:  a program, and a point with its uncertainty.
// Out: a ball that holds the polynomial's exact value at every such point.
namespace zeroset::ZS_TARGET {

// More than a program's values can lose to underflow in double, given that they are scaled to about 1.
inline constexpr double underflow_loss = 1e-240;

template <class Real>
ZS_INLINE auto constants_in(const Code& code) {
    if constexpr (std::is_same_v<Real, Wide>) {
        return code.wides;
    } else if constexpr (std::is_same_v<Real, DoubleDouble>) {
        return code.double_doubles;
    } else if constexpr (std::is_same_v<Real, Floats>) {
        return code.floats;
    } else {
        return code.doubles;
    }
}

// The only place where a surface's polynomial is evaluated. The first three slots hold the point. Balls stand for
// discs of the complex plane, or with `real_only` for intervals, which is tighter and slower. With a Taylor in place of
// each Ball, it gives derivatives too.
template <template <class> class Value, class Real>
ZS_INLINE Value<Real> evaluate(const Code& code, const Program& program, Value<Real>* slots, bool real_only = false) {
    const auto* words = reinterpret_cast<const std::uint64_t*>(code.instructions + program.first);
    const auto* const constants = constants_in<Real>(code);
    Value<Real> a = slots[0];
    std::uint64_t ahead = words[0];
    ZS_NO_UNROLL
    for (int left = program.length; left > 0; --left) {
        const auto step = __builtin_bit_cast(Instruction, ahead);
        ahead = *++words;
        const auto* const own = constants + step.constants;
        const auto c = [&](int i) { return Real(own[i]); };
        if (step.from != no_slot) a = slots[step.from];
        if (step.op == Op::combine) {
            a = a.scaled(c(0)).plus_scaled(slots[step.slot].scaled(c(1)));
        } else if (step.op <= Op::multiply_affine) {
            Value<Real> factor = slots[step.slot];
            if (step.op == Op::multiply_affine) factor = factor.scaled(c(0)).plus_constant(c(1));
            a = a.times(factor);
        } else if (step.op <= Op::affine) {
            if (step.op != Op::square) a = a.scaled(c(0)).plus_constant(c(1));
            if (step.op != Op::affine) a = real_only ? a.real_square() : a.square();
        } else if (step.op == Op::multiply_add) {
            a = a.plus(slots[step.slot].times(slots[step.extra]));
        } else {
            const int leading = step.op == Op::polynomial ? 1 : 0;
            if (leading != 0) a = Value<Real>::of_constant(c(0));
            a = a.horner(slots[step.slot], own + leading, step.extra - leading);
        }
        if (step.to != no_slot) slots[step.to] = a;
    }
    return a;
}

}  // namespace zeroset::ZS_TARGET
