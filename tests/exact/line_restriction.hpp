#pragma once

#include <array>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "tests/exact/integers.hpp"

namespace zeroset::exact {

// The points (start + s * step) / 2^exponent, with exponent >= 0.
struct Line {
    std::array<Integer, 3> start;
    std::array<Integer, 3> step;
    long exponent = 0;

    // The same line with its start moved to the parameter `s`, and no step.
    Line at(const Dyadic& s) const;
};

// Restricts one polynomial to lines, in integers alone: denominators are cleared once, so no fraction is ever reduced.
class LineRestriction {
public:
    explicit LineRestriction(const Form& form);

    // The first `length` coefficients in s of f(line(s)), times a positive number that only line.exponent changes.
    IntegerPolynomial along(const Line& line, long length) const;
    int degree() const { return degree_; }

private:
    // Its value is an integer polynomial over denominator * 2^(degree * line.exponent).
    struct Step {
        Expression::Kind kind = Expression::Kind::constant;
        std::array<int, 2> operands{-1, -1};
        std::array<Integer, 2> weights;  // Of the operands of a sum; the first is also a constant's numerator.
        int axis = 0;
        int degree = 0;
        int last_use = 0;
        Integer denominator{1};
    };

    Step compile(const Expression::Node& node) const;
    IntegerPolynomial execute(const Step& step, const std::vector<IntegerPolynomial>& values, const Line& line,
                              long length) const;

    std::vector<Step> steps_;
    int degree_;
};

}  // namespace zeroset::exact
