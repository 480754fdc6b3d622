#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/expression_builder.hpp"
#include "app/scene/scene.hpp"

namespace zeroset::pic {

// The polynomial base(turn * p). Rotations are kept apart, so that they can become part of the view.
struct Poly {
    ExpressionBuilder::Value base = {};
    glm::dmat3 turn{1};
};

struct Value {
    enum class Type { integer, real, poly, string };  // Each of the first three widens to those after it.
    Type type = Type::integer;
    double number = 0;
    Poly poly = {};
    std::string text = {};
};

// Wraps to 32 bits, as surf does.
Value integer(long long value);
Value real(double value);

// The usual right-handed rotation about one axis.
glm::dmat3 rotation(int axis, double angle);

// surf's operators and functions. Mistakes throw an InputError without a place.
class Arithmetic {
public:
    Value coordinate(int axis);
    Value convert(const Value& value, Value::Type type);
    Value negate(const Value& value);
    Value combine(std::string_view operation, const Value& a, const Value& b);
    Value call(std::string_view function, const std::vector<Value>& arguments);

    Value linear(const Vec3& coefficients, double constant);
    bool is_constant(const Poly& poly) const;
    // In the plain syntax, in coordinates p' = frame * p.
    std::string formula(const Poly& poly, const glm::dmat3& frame);

private:
    using Node = ExpressionBuilder::Value;
    Node constant(double value);
    Node node(const Value& value);
    Node turned(Node base, const glm::dmat3& turn);
    Value combine_polys(char operation, const Value& a, const Value& b);
    Value call_on_poly(std::string_view function, const std::vector<Value>& arguments);
    Node hessian(Node f, int variables);
    Node determinant(const std::vector<std::vector<Node>>& matrix);

    ExpressionBuilder builder_;
};

}  // namespace zeroset::pic
