#include "tests/exact/line_restriction.hpp"

#include <algorithm>

#include "tests/exact/arithmetic.hpp"

namespace zeroset::exact {

using Kind = Expression::Kind;

Line Line::at(const Dyadic& s) const {
    Line point;
    point.exponent = exponent + s.exponent;
    for (int axis = 0; axis < 3; ++axis) {
        fmpz_mul_2exp(point.start[axis], start[axis], s.exponent);
        fmpz_addmul(point.start[axis], step[axis], s.numerator);
    }
    return point;
}

LineRestriction::LineRestriction(const Form& form) : degree_{form.expanded.degree()} {
    for (const Expression::Node& node : plain_arithmetic(form).nodes) {
        steps_.push_back(compile(node));
        for (const int operand : steps_.back().operands) {
            if (operand >= 0) steps_[operand].last_use = static_cast<int>(steps_.size()) - 1;
        }
    }
}

LineRestriction::Step LineRestriction::compile(const Expression::Node& node) const {
    Step step;
    step.kind = node.kind;
    if (node.kind == Kind::variable) {
        step.axis = node.index;
        step.degree = 1;
        return step;
    }
    if (node.kind == Kind::constant) {
        fmpz_set(step.weights[0], fmpq_numref(node.value.raw()));
        fmpz_set(step.denominator, fmpq_denref(node.value.raw()));
        return step;
    }
    step.operands = {node.left, node.right};
    const Step& left = steps_[node.left];
    const Step& right = steps_[node.right];
    if (node.kind == Kind::multiply) {
        step.degree = left.degree + right.degree;
        fmpz_mul(step.denominator, left.denominator, right.denominator);
        return step;
    }
    step.degree = std::max(left.degree, right.degree);
    fmpz_lcm(step.denominator, left.denominator, right.denominator);
    fmpz_divexact(step.weights[0], step.denominator, left.denominator);
    fmpz_divexact(step.weights[1], step.denominator, right.denominator);
    if (node.kind == Kind::subtract) fmpz_neg(step.weights[1], step.weights[1]);
    return step;
}

IntegerPolynomial LineRestriction::execute(const Step& step, const std::vector<IntegerPolynomial>& values,
                                           const Line& line, long length) const {
    IntegerPolynomial result;
    if (step.kind == Kind::variable) {
        fmpz_poly_set_coeff_fmpz(result, 1, line.step[step.axis]);
        fmpz_poly_set_coeff_fmpz(result, 0, line.start[step.axis]);
    } else if (step.kind == Kind::constant) {
        fmpz_poly_set_fmpz(result, step.weights[0]);
    } else if (step.kind == Kind::multiply) {
        const IntegerPolynomial& left = values[step.operands[0]];
        const IntegerPolynomial& right = values[step.operands[1]];
        fmpz_poly_mullow(result, left, right, std::clamp(left.degree() + right.degree() + 1, 1L, length));
    } else {
        Integer weight;
        for (int side = 0; side < 2; ++side) {
            const int operand = step.operands[side];
            fmpz_mul_2exp(weight, step.weights[side], (step.degree - steps_[operand].degree) * line.exponent);
            fmpz_poly_scalar_addmul_fmpz(result, values[operand], weight);
        }
    }
    return result;
}

IntegerPolynomial LineRestriction::along(const Line& line, long length) const {
    std::vector<IntegerPolynomial> values(steps_.size());
    for (int index = 0; index < std::ssize(steps_); ++index) {
        values[index] = execute(steps_[index], values, line, length);
        for (const int operand : steps_[index].operands) {
            if (operand >= 0 && steps_[operand].last_use == index) values[operand] = {};
        }
    }
    fmpz_poly_truncate(values.back(), length);
    return std::move(values.back());
}

}  // namespace zeroset::exact
