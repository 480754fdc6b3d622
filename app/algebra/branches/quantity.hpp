#pragma once

#include <stop_token>
#include <vector>

#include "app/algebra/expression_builder.hpp"
#include "app/algebra/work_budget.hpp"

namespace zeroset {

// What a formula may stand for: a polynomial, a function made of polynomials by quotients, square roots and absolute
// values, or a condition on such functions. It belongs to the builder that made it, and is cheap to copy.
struct Quantity {
    ExpressionBuilder::Value polynomial = {};
    int operation = -1;  // The last step in making it, if it is no polynomial.
    float weight = 0;    // Its degree in x, y, z and w, if it is homogeneous as written. Otherwise NaN.
    bool holds_w = false;
    bool is_condition = false;

    bool is_polynomial() const { return operation < 0; }
    bool depends_on_chart() const;  // It holds w, and is not homogeneous.
};

// Hands polynomial arithmetic to an ExpressionBuilder, and notes down the rest for solutions.hpp to work out.
// Whatever is not algebraic throws an InputError without a place, unless it is for real_function.hpp.
class QuantityBuilder {
public:
    struct Operation {
        // clang-format off
        enum class Kind {
            add, multiply, power, reciprocal, square_root, absolute,
            function, real_power, input,  // Not algebraic.
            not_negative, both, complement
        };
        // clang-format on
        Kind kind = Kind::add;
        Quantity left;
        Quantity right = {};
        int exponent = 0;  // Above 1. Of an input or a Function, its number.
    };

    explicit QuantityBuilder(const std::stop_token& stop, bool algebraic_only = true);

    Quantity constant(const Rational& value) { return {polynomials_.constant(value)}; }
    Quantity variable(int axis) { return {.polynomial = polynomials_.variable(axis), .weight = 1}; }
    Quantity w() { return {.polynomial = polynomials_.constant(1), .weight = 1, .holds_w = true}; }
    Quantity input(int number) { return note({Operation::Kind::input, {}, {}, number}); }

    Quantity add(Quantity a, Quantity b);
    Quantity subtract(Quantity a, Quantity b);
    Quantity multiply(Quantity a, Quantity b);
    Quantity divide(Quantity a, Quantity divisor);
    Quantity negate(Quantity a) { return multiply(constant(-1), a); }
    Quantity power(Quantity base, Quantity exponent);
    Quantity chebyshev(Quantity order, Quantity argument);
    Quantity apply(Function function, Quantity argument);

    Quantity at_least(Quantity a, Quantity b);
    Quantity both(Quantity a, Quantity b);
    Quantity either(Quantity a, Quantity b) { return complement(both(complement(a), complement(b))); }
    Quantity complement(Quantity a);

    bool is_constant(Quantity a) const { return a.is_polynomial() && polynomials_.written_degree(a.polynomial) == 0; }
    ExpressionBuilder& polynomials() { return polynomials_; }
    WorkBudget& budget() { return budget_; }  // For removing roots and denominators.
    const Operation& operation(int id) const { return operations_[id]; }
    // The operations that make it, each after its operands. For a condition, only those that give conditions.
    std::vector<int> steps_to(Quantity quantity);

private:
    Quantity note(const Operation& operation);
    Quantity fractional_power(Quantity base, const Rational& order);

    ExpressionBuilder polynomials_;
    std::vector<Operation> operations_;
    WorkBudget budget_;
    bool algebraic_only_;
};

}  // namespace zeroset
