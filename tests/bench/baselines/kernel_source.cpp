#include "tests/bench/baselines/kernel_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>

#include "tests/bench/baselines/launch.hpp"
#include "tests/exact/arithmetic.hpp"

namespace zeroset::bench {
namespace {

using Kind = Expression::Kind;

std::string literal(double value) { return fmt::format("({:.9e}F)", std::clamp<double>(value, -FLT_MAX, FLT_MAX)); }

// A formula's coordinate, from the kernels' p0, p1 and p2.
std::string coordinate(const Scene& scene, int axis) {
    const Transform& transform = scene.transform;
    std::string text;
    for (int column = 0; column < 3; ++column) {
        const double weight = transform.matrix[column][axis];
        if (weight != 0) text += fmt::format("{}p{} * {}", text.empty() ? "" : " + ", column, literal(weight));
    }
    const double shift = (transform.matrix * scene.clip.center + transform.offset)[axis];
    return shift == 0 ? text : text + " + " + literal(shift);
}

// The number types take a constant only on the right, and subtract by adding; the compiler folds the signs.
std::string operation(const Expression::Node& node, const std::vector<bool>& is_constant) {
    if (node.kind == Kind::multiply && node.left == node.right) return fmt::format("square(n{})", node.left);
    std::string left = fmt::format("n{}", node.left);
    std::string right = fmt::format("n{}{}", node.right, node.kind == Kind::subtract ? " * -1.0F" : "");
    if (is_constant[node.left]) std::swap(left, right);
    return fmt::format("{} {} {}", left, node.kind == Kind::multiply ? '*' : '+', right);
}

std::string formula_body(const Scene& scene, const Expression& expression) {
    std::string text;
    std::vector<bool> is_constant;
    for (const Expression::Node& node : expression.nodes) {
        const std::string value = node.kind == Kind::variable   ? coordinate(scene, node.index)
                                  : node.kind == Kind::constant ? literal(node.value.to_double())
                                                                : operation(node, is_constant);
        text += fmt::format("[[maybe_unused]] const auto n{} = {};\n", is_constant.size(), value);
        is_constant.push_back(node.kind != Kind::variable &&
                              (node.kind == Kind::constant || (is_constant[node.left] && is_constant[node.right])));
    }
    return text + fmt::format("return n{};\n", is_constant.size() - 1);
}

}  // namespace

std::optional<int> tensor_degree(const Model& model) {
    const int degree = model.surfaces.size() == 1 ? model.surfaces.front().whole.expanded.degree() : 0;
    return degree >= 1 && degree <= max_tensor_degree ? std::optional{degree} : std::nullopt;
}

std::string kernel_source(const Scene& scene, const Model& model) {
    std::string branches;
    int count = 0;
    for (const AlgebraicSurface& surface : model.surfaces) {
        if (surface.whole.expanded.degree() < 1) continue;
        branches += fmt::format("if constexpr (Surface == {}) {{\n{}}}\n", count++,
                                formula_body(scene, exact::plain_arithmetic(surface.whole)));
    }
    const std::optional<int> degree = tensor_degree(model);
    return fmt::format(R"(#include "tests/bench/baselines/launch.hpp"
#include "tests/bench/baselines/numbers.cuh"
#include "tests/bench/baselines/roots.cuh"
namespace zeroset::bench {{
inline constexpr bool perspective = {};
inline constexpr bool box_clip = {};
inline constexpr int surface_count = {};
template <int Surface, class Number>
__forceinline__ auto formula(const Number& p0, const Number& p1, const Number& p2) {{
{}}}
}}
{}
#include "tests/bench/baselines/kernels.cuh"
)",
                       scene.camera.projection == Camera::Projection::perspective, scene.clip.shape == Clip::Shape::box,
                       count, branches, degree ? fmt::format("#define TENSOR_DEGREE {}", *degree) : "");
}

}  // namespace zeroset::bench
