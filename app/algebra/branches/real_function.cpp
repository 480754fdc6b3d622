#include "app/algebra/branches/real_function.hpp"

#include <map>

namespace zeroset {

RealFunction function_of(Quantity quantity, QuantityBuilder& builder) {
    using Kind = RealFunction::Kind;
    constexpr std::size_t most_operations = 500;  // Every pixel runs them all.
    const std::vector<int> steps = builder.steps_to(quantity);
    if (steps.size() > most_operations) {
        throw InputError("the formula has more than " + std::to_string(most_operations) +
                         " operations outside its polynomials");
    }
    RealFunction function;
    std::map<int, int> node_of_operation;
    std::map<int, int> node_of_polynomial;
    const auto append = [&](RealFunction::Node node) {
        function.nodes.push_back(std::move(node));
        return static_cast<int>(function.nodes.size()) - 1;
    };
    const auto node_of = [&](Quantity operand) {
        if (!operand.is_polynomial()) return node_of_operation.at(operand.operation);
        const auto [known, is_new] = node_of_polynomial.try_emplace(operand.polynomial.id);
        if (is_new) known->second = append({builder.polynomials().expression(operand.polynomial)});
        return known->second;
    };
    for (const int id : steps) {
        const QuantityBuilder::Operation& step = builder.operation(id);
        const bool has_right = step.kind == Kind::add || step.kind == Kind::multiply || step.kind == Kind::real_power;
        const int left = step.kind == Kind::input ? -1 : node_of(step.left);
        const int right = has_right ? node_of(step.right) : -1;
        node_of_operation[id] = append({{}, step.kind, left, right, step.exponent});
    }
    node_of(quantity);
    return function;
}

}  // namespace zeroset
