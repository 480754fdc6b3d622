#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/algebra/figure.hpp"
#include "app/algebra/formula.hpp"

// Text to sets of points, where parse_formula() gives only a polynomial. These throw FormulaError or Cancelled.
namespace zeroset {

// A polynomial is its own only branch, and is not expanded.
Figure parse_surface(std::string_view text, const Environment& environment = {}, const std::stop_token& stop = {});

// Where comparisons hold, with the boundary. A formula without one stands for "formula >= 0".
Alternatives parse_inequality(std::string_view text, const Environment& environment = {},
                              const std::stop_token& stop = {});

// For each surface that `text` draws, the stretches to take out of it so that it draws this one alone, in order.
// Nothing if it draws just one or cannot be taken apart. Does no arithmetic, and never throws on bad text.
std::vector<std::vector<TextSpan>> separate_surfaces(std::string_view text, const Environment& environment = {});

// `text` without those stretches.
std::string without_spans(std::string_view text, const std::vector<TextSpan>& spans);

}  // namespace zeroset
