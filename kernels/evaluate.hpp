#pragma once

#include "kernels/numbers/ball.hpp"

namespace zeroset::ZS_TARGET {

// More than a program's values can lose to underflow in double, given that they are scaled to about 1.
inline constexpr double underflow_loss = 1e-240;

// Bounds how far interpolation at n Chebyshev nodes magnifies errors in the values: 1 + 2/pi ln n.
ZS_INLINE double lebesgue_constant(int n) { return n <= 5 ? 2.1 : n <= 9 ? 2.4 : n <= 17 ? 2.9 : n <= 33 ? 3.3 : 3.7; }

// The only place where a surface's polynomial is evaluated. The first three slots hold the point.
template <class Real>
ZS_INLINE Ball<Real> evaluate(const Code& code, const Program& program, Ball<Real>* slots) {
    using A = Arithmetic<Real>;
    const Instruction* next = code.instructions + program.first;
    const Instruction* const end = next + program.length;
    Ball<Real> a = slots[0];
    Instruction ahead = *next;
    while (next != end) {
        const Instruction step = ahead;
        ahead = *++next;
        const auto c = [&](unsigned i) { return A::constant(code, step.constants + i); };
        if (step.from != no_slot) a = slots[step.from];
        if (step.op < Op::affine) {
            a = step.op == Op::square ? a.squared() : a.times(slots[step.slot]);
        } else if (step.op == Op::combine) {
            a = a.scaled(c(0)).plus_scaled(slots[step.slot].scaled(c(1)));
        } else if (step.op == Op::affine) {
            a = a.scaled(c(0)).plus_constant(c(1));
        } else if (step.op == Op::multiply_add) {
            a = a.plus(slots[step.slot].times(slots[step.extra]));
        } else {
            const unsigned leading = step.op == Op::polynomial ? 1 : 0;
            if (leading != 0) a = Ball<Real>::of_constant(c(0));
            a = a.horner(slots[step.slot], code, step.constants + leading, step.extra - leading);
        }
        if (step.to != no_slot) slots[step.to] = a;
    }
    return a;
}

}  // namespace zeroset::ZS_TARGET
