#pragma once

#include "app/viewer/panels/interface.hpp"

// A row of the list of formulas is a surface or a curve.
namespace zeroset::viewer {

const std::string& text_in(const Scene& scene, const FormulaId& row);
std::string row_name(const FormulaId& row);  // "formula", "formula 2", "curve", "curve 2".

// The line under a row: its mistake, or why it does not show, or what was understood.
void draw_row_note(Interface& ui, const FormulaId& row, bool hidden);

}  // namespace zeroset::viewer
