#include "app/compile/compile_function.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/scene/coloring.hpp"

namespace zeroset {
namespace {

FormulaOp op_of(Function function) {
    // clang-format off
    switch (function) {
        case Function::sqrt: return FormulaOp::square_root;
        case Function::sin: return FormulaOp::sin;
        case Function::cos: return FormulaOp::cos;
        case Function::tan: return FormulaOp::tan;
        case Function::cot: return FormulaOp::cot;
        case Function::asin: return FormulaOp::asin;
        case Function::acos: return FormulaOp::acos;
        case Function::atan: return FormulaOp::atan;
        case Function::acot: return FormulaOp::acot;
        case Function::sinh: return FormulaOp::sinh;
        case Function::cosh: return FormulaOp::cosh;
        case Function::tanh: return FormulaOp::tanh;
        case Function::exp: return FormulaOp::exp;
        case Function::log: return FormulaOp::log;
        case Function::abs: return FormulaOp::absolute;
        case Function::floor: return FormulaOp::floor;
        case Function::ceil: return FormulaOp::ceil;
        case Function::sign: break;
    }
    // clang-format on
    return FormulaOp::sign;
}

// Odd roots of negative numbers are real, as they are for constants.
FormulaOp power_to(const RealFunction::Node& exponent) {
    if (!exponent.polynomial || exponent.polynomial->nodes.back().kind != Expression::Kind::constant)
        return FormulaOp::power;
    const Expression::Node& constant = exponent.polynomial->nodes.back();
    if (constant.rounded || fmpz_is_even(fmpq_denref(constant.value.raw())) != 0) return FormulaOp::power;
    return fmpz_is_even(fmpq_numref(constant.value.raw())) != 0 ? FormulaOp::even_power : FormulaOp::odd_power;
}

// Without its slots.
FormulaStep step_of(const RealFunction& function, const RealFunction::Node& node, double clip_radius) {
    using Kind = RealFunction::Kind;
    if (node.kind == Kind::input) {
        return static_cast<CurvatureKind>(node.number) == CurvatureKind::mean
                   ? FormulaStep{.op = FormulaOp::mean, .c = 1 / clip_radius}
                   : FormulaStep{.op = FormulaOp::gaussian, .c = 1 / (clip_radius * clip_radius)};
    }
    if (node.kind == Kind::real_power) return {power_to(function.nodes[node.right])};
    if (node.kind == Kind::add) return {FormulaOp::add};
    if (node.kind == Kind::multiply) return {FormulaOp::multiply};
    if (node.kind == Kind::reciprocal) return {FormulaOp::reciprocal};
    if (node.kind == Kind::square_root) return {FormulaOp::square_root};
    if (node.kind == Kind::absolute) return {FormulaOp::absolute};
    return {op_of(static_cast<Function>(node.number))};
}

// A polynomial is worked out anew for each use, so that only the other nodes hold slots for long.
class StepWriter {
public:
    explicit StepWriter(const RealFunction& function) : function_(function), uses_left_(function.nodes.size()) {
        holders_.fill(vacant);
        for (const RealFunction::Node& node : function.nodes) {
            for (const int operand : {node.left, node.right}) {
                if (operand >= 0) ++uses_left_[operand];
            }
        }
    }

    // `bare` has a step for each node.
    std::vector<FormulaStep> write(const std::vector<FormulaStep>& bare) {
        for (int i = 0; i < std::ssize(bare); ++i) {
            const RealFunction::Node& node = function_.nodes[i];
            if (node.polynomial && i + 1 < std::ssize(bare)) continue;
            FormulaStep step = bare[i];
            if (node.left >= 0) step.left = step.right = fetch(node.left, bare);
            if (node.right >= 0 && node.right != node.left) step.right = fetch(node.right, bare);
            for (const int operand : {node.left, node.right}) {
                if (operand >= 0 && (--uses_left_[operand] == 0 || function_.nodes[operand].polynomial))
                    std::ranges::replace(holders_, operand, vacant);
            }
            emit(step, i);
        }
        return std::move(steps_);
    }

private:
    static constexpr int vacant = -1;

    std::uint8_t slot_of(int holder) const {
        return static_cast<std::uint8_t>(std::ranges::find(holders_, holder) - holders_.begin());
    }

    std::uint8_t fetch(int node, const std::vector<FormulaStep>& bare) {
        if (function_.nodes[node].polynomial) emit(bare[node], node);
        return slot_of(node);
    }

    void emit(FormulaStep step, int node) {
        step.to = slot_of(vacant);
        if (step.to == formula_slots)
            throw InputError(fmt::format("the formula has to keep more than {} values at a time", formula_slots));
        holders_[step.to] = node;
        steps_.push_back(step);
    }

    const RealFunction& function_;
    std::vector<int> uses_left_;
    std::array<int, formula_slots> holders_{};
    std::vector<FormulaStep> steps_;
};

}  // namespace

std::vector<FormulaStep> compile_function(const RealFunction& function, double clip_radius,
                                          const std::function<ScaledProgram(const Form&)>& add_program,
                                          const std::stop_token& stop) {
    std::vector<FormulaStep> bare;
    for (const RealFunction::Node& node : function.nodes) {
        if (!node.polynomial) {
            bare.push_back(step_of(function, node, clip_radius));
        } else if (const Form form{expand(*node.polynomial, stop), node.polynomial}; form.expanded.degree() < 1) {
            bare.push_back({.op = FormulaOp::constant, .c = form.expanded.evaluate({}).to_double()});
        } else {
            const auto [program, factor] = add_program(form);
            bare.push_back({.op = FormulaOp::polynomial, .program = program, .c = factor});
        }
    }
    return StepWriter(function).write(bare);
}

}  // namespace zeroset
