#pragma once

#include <string>

#include "app/viewer/core/builder.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {

// The mistake, if it lies in this formula.
const Mistake* mistake_in(const Builder& builder, const FormulaId& formula);

// A field for a formula, which marks the place of its mistake. With a height, it takes several lines.
bool formula_box(const char* label, std::string& text, const Mistake* mistake, ImVec2 size);

}  // namespace zeroset::viewer
