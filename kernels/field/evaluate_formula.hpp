#pragma once

#include "kernels/field/curvature.hpp"
#include "kernels/field/formula.hpp"

// In:  a Formula, a point in the programs' coordinates, and the curvatures there.
// Out: its value, which is NaN where it has none.
namespace zeroset::ZS_TARGET {

template <class T>
ZS_OUTLINE T apply_function(FormulaOp op, T a, T b) {
    using std::isnan;
    // clang-format off
    switch (op) {
        case FormulaOp::power: return isnan(a) || isnan(b) ? a + b : std::pow(a, b);  // pow(NaN, 0) would be 1.
        case FormulaOp::odd_power: return std::copysign(std::pow(abs(a), b), a);
        case FormulaOp::even_power: return std::pow(abs(a), b);
        case FormulaOp::sin: return std::sin(a);
        case FormulaOp::cos: return std::cos(a);
        case FormulaOp::tan: return std::tan(a);
        case FormulaOp::cot: return 1 / std::tan(a);
        case FormulaOp::asin: return std::asin(a);
        case FormulaOp::acos: return std::acos(a);
        case FormulaOp::atan: return std::atan(a);
        case FormulaOp::acot: return std::atan(1 / a);
        case FormulaOp::sinh: return std::sinh(a);
        case FormulaOp::cosh: return std::cosh(a);
        case FormulaOp::tanh: return std::tanh(a);
        case FormulaOp::exp: return std::exp(a);
        case FormulaOp::log: return std::log(a);
        case FormulaOp::floor: return std::floor(a);
        case FormulaOp::ceil: return std::ceil(a);
        default: return a > 0 ? 1 : a < 0 ? -1 : a;
    }
    // clang-format on
}

template <class Lanes>
ZS_INLINE Lanes apply_by_lane(FormulaOp op, const Lanes& a, const Lanes& b) {
    using Lane = LaneOf<Lanes>;
    constexpr int count = sizeof(Lanes) / sizeof(Lane);  // NOLINT(bugprone-sizeof-expression)
    Lane results[count];
    for (int i = 0; i < count; ++i) results[i] = apply_function<Lane>(op, lane(a, i), lane(b, i));
    return load_lanes<Lanes>(results);
}

template <class Lanes>
ZS_OUTLINE Lanes evaluate_formula(const Code& code, const Formula& formula, const V3<Lanes>& point,
                                  const Lanes& gaussian, const Lanes& mean) {
    using Lane = LaneOf<Lanes>;
    const Lanes zero(Lane{0});
    Lanes slots[formula_slots];
    Lanes result = zero;
    ZS_NO_UNROLL
    for (int i = 0; i < formula.length; ++i) {
        const FormulaStep& step = formula.steps[i];
        const FormulaOp op = step.op;
        if (op <= FormulaOp::mean) result = Lanes(step.c.as<Lane>());
        if (op == FormulaOp::polynomial) {
            Ball<Lanes> balls[max_slots];
            balls[0] = {point.x, zero};
            balls[1] = {point.y, zero};
            balls[2] = {point.z, zero};
            result = result * evaluate(code, code.programs[step.program], balls).mid;
        } else if (op == FormulaOp::gaussian || op == FormulaOp::mean) {
            result = result * (op == FormulaOp::mean ? mean : gaussian);
        } else if (op == FormulaOp::add) {
            result = slots[step.left] + slots[step.right];
        } else if (op == FormulaOp::multiply) {
            result = slots[step.left] * slots[step.right];
        } else if (op == FormulaOp::reciprocal) {
            result = Lanes(Lane{1}) / slots[step.left];
        } else if (op == FormulaOp::square_root) {
            result = sqrt(slots[step.left]);
        } else if (op == FormulaOp::absolute) {
            result = abs(slots[step.left]);
        } else if (op != FormulaOp::constant) {
            result = apply_by_lane(op, slots[step.left], slots[step.right]);
        }
        slots[step.to] = result;
    }
    return result;
}

ZS_INLINE bool has_step(const Formula& formula, FormulaOp op) {
    for (int i = 0; i < formula.length; ++i) {
        if (formula.steps[i].op == op) return true;
    }
    return false;
}

}  // namespace zeroset::ZS_TARGET
