#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string_view>
#include <utility>
#include <vector>

#include "app/algebra/constant.hpp"
#include "app/algebra/expression.hpp"
#include "app/algebra/polynomial.hpp"

namespace zeroset {

// Builds Expressions in code, folding constants and sharing equal parts. An operation that gives no polynomial
// or passes a limit throws an InputError without a place, and leaves the builder usable.
class ExpressionBuilder {
public:
    // Stands for a value within the builder that made it. Cheap to copy.
    struct Value {
        int id = 0;  // The default is the constant 0.
        bool operator==(const Value&) const = default;
    };

    explicit ExpressionBuilder(const std::stop_token& stop = {});
    ~ExpressionBuilder();

    Value variable(int axis);
    Value constant(const Rational& value);
    Value decimal(std::string_view digits);  // Exactly: "12", "1.", ".5", "1.5E-3". No sign.
    Value pi();
    // Long coefficients count as long decimals if `source`, which they were computed from, has inexact constants.
    Value polynomial(const Polynomial& polynomial, const Expression& source = {});
    Value insert(const Expression& expression);

    Value add(Value a, Value b);
    Value subtract(Value a, Value b);
    Value multiply(Value a, Value b);
    Value divide(Value a, Value divisor);  // By a constant.
    Value negate(Value a);
    Value power(Value base, Value exponent);
    Value chebyshev(Value order, Value argument);
    Value apply(Function function, Value argument);  // To a constant.

    Value substitute(Value a, const std::array<Value, 3>& coordinates);  // With these in place of x, y and z.
    Value derivative(Value a, int axis);
    std::vector<Value> real_roots(Value a);  // Of a polynomial in one coordinate; see polynomial_roots.hpp.

    std::optional<Rational> constant_value(Value a) const;  // Nothing if it holds x, y or z.
    int written_degree(Value a) const;                      // The degree, unless leading terms cancel.

    // Refuses a degree above max_degree. The other operations allow twice that, as leading terms may yet cancel.
    Expression expression(Value result) const;

private:
    Value scaled(Value coefficient, Value a);
    Value rebuild(const Expression& expression, const std::array<Value, 3>& coordinates);

    std::unique_ptr<class NodeTable> nodes_;
    std::map<std::pair<Function, int>, Value> applied_;
    std::map<int, std::vector<Value>> roots_;
};

}  // namespace zeroset
