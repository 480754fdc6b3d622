#pragma once

#include <stop_token>
#include <string_view>

#include "app/algebra/branches/real_function.hpp"
#include "app/scene/scene.hpp"

// The formulas that surfaces are coloured by. They may name the curvatures, unless the scene has taken those names.
namespace zeroset {

inline bool is_colored(const Surface& surface) { return !surface.color_by.text.empty(); }

// The inputs of such a formula: RealFunction::Node::number is one of these.
enum class CurvatureKind { gaussian, mean };

// With the curvatures' names as parameters.
Environment with_curvatures(Environment environment);

// Throws FormulaError or Cancelled.
RealFunction parse_coloring(std::string_view text, const Environment& environment, const std::stop_token& stop = {});

}  // namespace zeroset
