#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/formula_box.hpp"

namespace zeroset::viewer {
namespace {

// In a long formula the mark may be out of sight.
std::string surroundings(const Mistake& mistake, const std::string& text) {
    constexpr std::size_t reach = 12;
    if (text.size() < 60 || mistake.begin > text.size()) return {};
    return fmt::format(",  near  {}", one_line(text.substr(mistake.begin - std::min(mistake.begin, reach), 2 * reach)));
}

std::string describe(const Mistake& mistake, const FormulaId& on_show, const std::string& text) {
    if (!mistake.formula) return mistake.cause;
    if (mistake.formula == on_show) return mistake.cause + surroundings(mistake, text);
    const FormulaId& id = *mistake.formula;
    if (id.role == FormulaId::Role::definition)
        return fmt::format("In the definition of {}: {}", id.name, mistake.cause);
    static constexpr std::array roles{"surface", "curve", "inequality"};
    return fmt::format("In {} {}: {}", roles.at(static_cast<std::size_t>(id.role)), id.index + 1, mistake.cause);
}

void draw_understanding(const Interface& ui, const FormulaId& id) {
    const Builder& builder = ui.session.editor.builder();
    if (const auto& mistake = builder.mistake()) {
        const std::string& formula = ui.session.scene().surfaces[ui.surface].equation.text;
        const bool blank = formula.empty();
        const std::string text = blank ? "Type or paste an equation in x, y and z, such as  x^2 + y^2 = z^3"
                                       : describe(*mistake, id, formula);
        text_line(text, blank ? palette::muted : palette::error);
        tooltip(text);
        return;
    }
    const auto& built = builder.built();
    if (!built || static_cast<std::size_t>(ui.surface) >= built->summaries.size()) return;
    const SurfaceSummary& summary = built->summaries[ui.surface];
    if (summary.degree > 0) {
        text_line(fmt::format("Degree {}", summary.degree));
    } else {
        text_line(summary.degree < 0 ? "True everywhere, so no surface" : "No x, y or z, so no surface",
                  palette::warning);
    }
    ImGui::SameLine(0, dp(12));
    text_line(summary.understood, palette::muted);
    tooltip("Understood as  " + summary.understood);
}

void draw_surface_menu(Interface& ui, float width) {
    Scene& scene = ui.session.scene();
    const auto count = static_cast<int>(scene.surfaces.size());
    const std::string label = count == 1 ? "Add surface" : fmt::format("Surface {}", ui.surface + 1);
    const auto add = [&] {
        add_surface(scene);
        ui.surface = count;
        ui.focus_formula = true;
    };
    if (button(label.c_str(), count == 1 ? "Show another surface with this one" : "Choose, add or remove a surface",
               Emphasis::normal, width)) {
        count == 1 ? add() : ImGui::OpenPopup("surfaces");
    }
    ImGui::SetNextWindowSize({dp(340), 0});
    if (!ImGui::BeginPopup("surfaces")) return;
    const std::pair before{ui.surface, scene.surfaces.size()};
    draw_surface_chooser(ui);
    ImGui::BeginDisabled(count >= max_surfaces);
    if (button("Add", "Add a surface", Emphasis::normal, shared_width(2))) add();
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Remove", "Remove the chosen surface", Emphasis::normal, shared_width(1)) && count > 1) {
        remove_surface(scene, ui.surface);
        ui.surface = std::max(0, ui.surface - 1);
    }
    if (before != std::pair{ui.surface, scene.surfaces.size()}) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace

void draw_surface_chooser(Interface& ui) {
    const std::vector<Surface>& surfaces = ui.session.scene().surfaces;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (int i = 0; i < static_cast<int>(surfaces.size()); ++i) {
        if (list_item(fmt::format("{}    {}", i + 1, one_line(surfaces[i].equation.text)), i == ui.surface))
            ui.surface = i;
        const Box box = last_item_box();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {box.min.x, box.min.y + dp(5)}, {box.min.x + dp(3), box.max.y - dp(5)}, packed(surfaces[i].front.color));
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

void draw_formula_panel(Interface& ui) {
    Editor& editor = ui.session.editor;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float buttons = room.x > dp(360) || editor.document.scene.surfaces.size() > 1 ? dp(104) : 0;
    const ImVec2 size{room.x - (buttons > 0 ? buttons + dp(8) : 0), room.y - ImGui::GetTextLineHeightWithSpacing()};
    const FormulaId id{FormulaId::Role::surface, ui.surface};

    // Another surface or document must not inherit the text of a field that is being edited.
    ImGui::PushID(editor.document.origin.get());
    ImGui::PushID(ui.surface);
    if (std::exchange(ui.focus_formula, false)) focus_next_field();
    std::string text = editor.document.scene.surfaces[ui.surface].equation.text;
    if (formula_box("formula", text, mistake_in(editor.builder(), id), size)) {
        set_equation(editor.document, ui.surface, std::move(text));
        if (ui.pasting) command("Frame").run(ui);
    }
    ImGui::PopID();
    ImGui::PopID();
    const ImVec2 below = ImGui::GetCursorPos();

    if (buttons > 0) {
        ImGui::SameLine();
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), std::min(dp(7), (size.y - dp(41)) / 4)});
        ImGui::BeginGroup();
        command_button(ui, "Frame", Emphasis::normal, buttons);
        draw_surface_menu(ui, buttons);
        ImGui::EndGroup();
        ImGui::PopStyleVar();
    }
    ImGui::SetCursorPos({below.x, below.y + dp(2)});
    ImGui::Dummy({0, 0});
    ImGui::SameLine(0, 0);
    draw_understanding(ui, id);
}

}  // namespace zeroset::viewer
