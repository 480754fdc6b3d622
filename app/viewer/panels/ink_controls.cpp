#include "app/viewer/panels/ink_controls.hpp"

#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {

void draw_ink_controls(Lighting& lighting) {
    heading("Ink");
    switch_row("Outlines", lighting.ink, "Silhouettes, rims, and the lines where sheets cross");
    if (!lighting.ink) return;
    switch_row("Hidden lines", lighting.hidden_lines, "Those behind a sheet, thinner and dashed");
    slider_row("Ink width", lighting.ink_width, {0.5, 10, 0, 20}, "In thousandths of the picture's shorter side");
    color_row("Ink colour", lighting.ink_color, "On blank sheets, also that of curves, axes and dots");
}

}  // namespace zeroset::viewer
