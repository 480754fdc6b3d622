#include <array>

#include "app/viewer/panels/commands.hpp"

namespace zeroset::viewer {
namespace {

struct HelpExample {
    const char* formula;
    const char* lesson;
};

constexpr auto help_examples = std::to_array<HelpExample>({
    {"x^2 + y^2 + z^2 = 25", "^ is a power"},
    {"z = x^3 - 3xy^2", "The * may be left out"},
    {"x^2 + y^2 - z^2 = a", "Other letters become sliders"},
    {"z = xy/(x^2 + y^2)", "Divide by anything"},
    {"(x^2 + y^2 + z^2 + 3)^2 = 16(x^2 + y^2)", "Brackets"},
    {"x^2 - y^2 z", "Without =, it is = 0"},
    {"(x^2 + y^2 + z^2 - 1)(x^2 + y^2 - 0.25)", "A product is a union"},
    {"x^2 + y^2 = tan(pi/6)^2 z^2", "Functions of numbers"},
    {"z = sqrt(1 - x^2 - y^2)", "A root is never negative"},
    {"x^2 + y^2 - 1 = z - xy = 0", "Two equations make a curve"},
    {"chebyshev(6,x) + chebyshev(6,y) + chebyshev(6,z)", "Chebyshev"},
});

void help_row(const char* term, const char* meaning) {
    const ScopedFont small{Font::small};
    text_line(term, palette::accent);
    ImGui::SameLine(dp(130));
    paragraph(meaning, palette::text);
}

// Returns whether an example was chosen.
bool draw_formula_help(Interface& ui) {
    heading("Examples");
    paragraph("A formula is an algebraic equation in x, y and z. Click one to open it.");
    bool chosen = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const auto& [formula, lesson] : help_examples) {
        if (!list_item(formula, false, lesson)) continue;
        ui.session.editor.open_text(formula);
        chosen = true;
    }
    ImGui::PopStyleVar();
    heading("Syntax");
    help_row("Operators", "+  -  *  /  ^  ( )  and =");
    help_row("Numbers", "12, 0.1, 1.5e-7, pi, phi. Decimals are exact.");
    help_row("Functions", "sqrt, abs, hypot, max, min");
    help_row("Of numbers only", "sin, cos, tan, exp, log and more");
    help_row("Degree", "Up to 64, once roots and denominators are removed");
    help_row("Pasting", "From LaTeX, Mathematica, Maple, SymPy, Sage, Singular, MATLAB or a web page");
    return chosen;
}

void draw_control_help() {
    heading("Mouse");
    help_row("Drag", "Turn");
    help_row("Right drag", "Pan; so does a drag with Shift");
    help_row("Wheel", "Zoom towards the point under the pointer");
    help_row("Double click", "Make that point the middle");
    help_row("Ctrl+drag", "Slide the cutting plane; with the right button, tilt it");
    help_row("Drop a file", "Open it");
    heading("Keys");
    for (const Command& entry : all_commands()) {
        if (entry.description) help_row(entry.keys, entry.description);
    }
}

}  // namespace

bool draw_help(Interface& ui, HelpPage& page) {
    if (int index = static_cast<int>(page); choice_row("Help", index, {"Formulas", "Mouse and keys"}, {})) {
        page = static_cast<HelpPage>(index);
    }
    bool done = false;
    ImGui::Dummy({0, dp(4)});
    ImGui::BeginChild(page == HelpPage::formulas ? "formulas" : "controls", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (page == HelpPage::formulas) {
        done = draw_formula_help(ui);
    } else {
        draw_control_help();
    }
    ImGui::EndChild();
    return button("Close", {}, Emphasis::normal, shared_width(1)) || done;
}

}  // namespace zeroset::viewer
