#include "app/viewer/panels/row_note.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/formula_box.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

using Role = FormulaId::Role;

// In a long formula the mark may be out of sight.
std::string surroundings(const Mistake& mistake, const std::string& text) {
    constexpr std::size_t reach = 12;
    if (text.size() < 60 || mistake.begin > text.size()) return {};
    return fmt::format(",  near  {}", one_line(text.substr(mistake.begin - std::min(mistake.begin, reach), 2 * reach)));
}

std::string describe(const Mistake& mistake, const FormulaId& row, const std::string& text) {
    if (!mistake.formula) return mistake.cause;
    if (mistake.formula == row) return mistake.cause + surroundings(mistake, text);
    const FormulaId& id = *mistake.formula;
    if (id.role == Role::definition) return fmt::format("In the definition of {}: {}", id.name, mistake.cause);
    if (id.role == Role::coloring)
        return fmt::format("In the colouring of surface {}: {}", id.index + 1, mistake.cause);
    return fmt::format("In inequality {}: {}", id.index + 1, mistake.cause);
}

// The first row also speaks for the formulas that have no row.
const Mistake* mistake_for(const Builder& builder, const FormulaId& row) {
    if (const Mistake* own = mistake_in(builder, row); own || row != FormulaId{}) return own;
    const auto rowless = std::ranges::find_if(builder.mistakes(), [](const Mistake& mistake) {
        return !mistake.formula || (mistake.formula->role != Role::surface && mistake.formula->role != Role::curve);
    });
    return rowless == builder.mistakes().end() ? nullptr : &*rowless;
}

void say(const FormulaId& row, const std::string& text, ImU32 color) {
    text_line(text, color);
    report_text("under " + row_name(row), text);
}

void draw_summary(Interface& ui, const FormulaId& row) {
    const Builder& builder = ui.session.editor.builder();
    const auto& built = builder.built();
    const bool known =
        built && row.index < std::ssize(built->summaries) && !built->study.scene.surfaces[row.index].hidden;
    if (!known || (builder.mistake() && text_in(built->study.scene, row) != text_in(ui.session.scene(), row))) {
        return say(row, "", palette::muted);
    }
    const Whereabouts whereabouts = ui.session.scout.whereabouts(row.index);
    if (whereabouts == Whereabouts::nowhere) return say(row, "No real point was found", palette::warning);
    if (whereabouts == Whereabouts::outside) {
        say(row, "Outside the clip region", palette::warning);
        ImGui::SameLine();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), 0});
        if (button("Fit", command_tip(command("Frame")))) command("Frame").run(ui);
        ImGui::PopStyleVar();
        return;
    }
    const SurfaceSummary& summary = built->summaries[row.index];
    if (summary.degree > 0) {
        say(row, fmt::format("Degree {}", summary.degree), palette::text);
    } else if (summary.is_curve) {
        say(row, "Curve", palette::text);
    } else {
        say(row, summary.degree < 0 ? "True everywhere, so no surface" : "No x, y or z, so no surface",
            palette::warning);
    }
    ImGui::SameLine(0, dp(12));
    text_line(summary.understood, palette::muted);
    tooltip("Understood as  " + summary.understood);
}

}  // namespace

const std::string& text_in(const Scene& scene, const FormulaId& row) {
    return (row.role == Role::surface ? scene.surfaces[row.index].equation : scene.curves[row.index].equation).text;
}

std::string row_name(const FormulaId& row) {
    const std::string kind = row.role == Role::surface ? "formula" : "curve";
    return row.index == 0 ? kind : fmt::format("{} {}", kind, row.index + 1);
}

void draw_row_note(Interface& ui, const FormulaId& row, bool hidden) {
    const ScopedFont small{Font::small};
    const Scene& scene = ui.session.scene();
    const std::string& formula = text_in(scene, row);
    if (formula.empty()) return say(row, "Type an equation in x, y and z, such as  x^2 + y^2 = z^3", palette::muted);
    if (const Mistake* mistake = mistake_for(ui.session.editor.builder(), row)) {
        const std::string text = describe(*mistake, row, formula);
        say(row, text, palette::error);
        return tooltip(text);
    }
    if (hidden) return say(row, "Hidden", palette::muted);
    if (row.role == Role::surface) return draw_summary(ui, row);
    const bool shows = !scene.surfaces[scene.curves[row.index].surface].hidden;
    say(row,
        fmt::format("Curve {}: {}", row.index + 1, shows ? "where this cuts the surface" : "hidden with its surface"),
        palette::muted);
}

}  // namespace zeroset::viewer
