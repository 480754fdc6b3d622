#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/scene/pasted.hpp"
#include "app/viewer/core/new_rows.hpp"
#include "app/viewer/core/soft_wrap.hpp"
#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/formula_box.hpp"
#include "app/viewer/panels/icons.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/row_note.hpp"

namespace zeroset::viewer {
namespace {

using Role = FormulaId::Role;

// Each surface, followed by the curves on it.
std::vector<FormulaId> rows_of(const Scene& scene) {
    std::vector<FormulaId> rows;
    for (int surface = 0; surface < std::ssize(scene.surfaces); ++surface) {
        rows.push_back({Role::surface, surface});
        for (int curve = 0; curve < std::ssize(scene.curves); ++curve) {
            if (scene.curves[curve].surface == surface) rows.push_back({Role::curve, curve});
        }
    }
    return rows;
}

void eye_switch(const std::string& label, bool& hidden) {
    if (ImGui::InvisibleButton("eye", {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()})) hidden = !hidden;
    report_control(label);
    draw_eye(!hidden, last_item_box().middle(), dp(8), ImGui::IsItemHovered() ? palette::text : palette::muted);
    tooltip(hidden ? "Show" : "Hide");
}

// Where things go in a list of some width.
struct RowLayout {
    float width = 0;
    bool alone = false;  // The only row has no button to remove it, and a box of fixed height.
    bool roomy = false;

    static float indent(const FormulaId& row) { return row.role == Role::curve ? dp(16) : 0; }
    static float note_height() { return dp(25); }

    ImVec2 box(const Scene& scene, const FormulaId& row) const {
        const ScopedFont formula{Font::formula};
        const float across = width - indent(row) - dp(22) - (alone ? 1.0F : 2.0F) * ImGui::GetFrameHeight() - dp(4);
        const bool wraps =
            soft_wrapped(text_in(scene, row).substr(0, 400), columns_in(across)).find('\n') != std::string::npos;
        const float lines = alone ? (roomy ? 3.0F : 2.0F) : (wraps ? 2.0F : 1.0F);
        return {across, lines * ImGui::GetFontSize() + 2 * ImGui::GetStyle().FramePadding.y + 1};
    }
};

RowLayout row_layout(const Scene& scene, float width) {
    const bool alone = scene.surfaces.size() == 1 && scene.curves.empty();
    // Room for a scrollbar is kept whether or not there is one, or rows would wrap anew when it comes.
    return {width - (alone ? 0 : ImGui::GetStyle().ScrollbarSize), alone, ImGui::GetIO().DisplaySize.y >= dp(700)};
}

void edit_formula(Interface& ui, const FormulaId& row, ImVec2 size) {
    Editor& editor = ui.session.editor;
    if (ui.focus == row && !ImGui::IsAnyMouseDown()) {
        ui.focus.reset();
        focus_next_field();
    }
    std::string text = text_in(editor.document.scene, row);
    if (!formula_box(row_name(row).c_str(), text, mistake_in(editor.builder(), row), size)) return;
    if (row.role == Role::curve) {
        editor.document.scene.curves[row.index].equation = {std::move(text)};
        return;
    }
    set_equation(editor.document, row.index, std::move(text));
    if (!ui.pasting) return;
    Scene& scene = editor.document.scene;
    const std::size_t surfaces = scene.surfaces.size();
    separate_listed_surfaces(scene, row.index);
    if (scene.surfaces.size() > surfaces) release_keyboard();  // Or the field would keep the whole list.
    command("Frame").run(ui);
}

// Returns whether the row is to be removed.
bool draw_row(Interface& ui, const FormulaId& row, const RowLayout& layout) {
    Scene& scene = ui.session.scene();
    const std::string name = row_name(row);
    const ScopedId id{name.c_str()};
    const bool is_surface = row.role == Role::surface;
    const int surface = is_surface ? row.index : scene.curves[row.index].surface;
    const ImVec2 box = layout.box(scene, row);
    const ImVec2 start{ImGui::GetCursorScreenPos().x + RowLayout::indent(row), ImGui::GetCursorScreenPos().y + 1};
    const ImVec2 end{start.x + layout.width, start.y + box.y + RowLayout::note_height()};
    const bool over_list =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    if (over_list && ImGui::IsMouseClicked(0) && ImGui::IsMouseHoveringRect(start, end)) ui.surface = surface;

    ImGui::SetCursorScreenPos(start);
    color_button((name + " colour").c_str(),
                 is_surface ? scene.surfaces[surface].front.color : scene.curves[row.index].color, dp(16));
    tooltip(is_surface ? "The colour of its front. Look has more." : "Its colour. Look has its width.");
    if (is_surface && surface == ui.surface && scene.surfaces.size() > 1) {
        ImGui::GetWindowDrawList()->AddRect(last_item_box().min, last_item_box().max, palette::text, dp(5), 0, dp(2));
    }
    ImGui::SameLine(0, dp(6));
    edit_formula(ui, row, box);
    ImGui::SameLine(0, dp(4));
    bool& hidden = is_surface ? scene.surfaces[surface].hidden : scene.curves[row.index].hidden;
    eye_switch("show " + name, hidden);
    bool remove = false;
    if (!is_surface || scene.surfaces.size() > 1) {
        ImGui::SameLine(0, 0);
        remove = remove_button(is_surface ? "Remove, with its curves" : "Remove");
        report_control("remove " + name);
    }
    ImGui::SetCursorScreenPos({start.x + dp(22), start.y + box.y + dp(4)});
    draw_row_note(ui, row, hidden);
    ImGui::SetCursorScreenPos({start.x, end.y - 2});
    ImGui::Dummy({0, 0});
    return remove;
}

void draw_rows(Interface& ui, const RowLayout& layout) {
    Scene& scene = ui.session.scene();
    // Another document must not inherit the text of a field that is being edited.
    const ScopedId document{static_cast<const void*>(ui.session.editor.document.origin.get())};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 1});
    for (const FormulaId& row : rows_of(scene)) {
        // Editing a row can take curves away.
        if (row.role == Role::curve && row.index >= std::ssize(scene.curves)) break;
        if (!draw_row(ui, row, layout)) continue;
        if (row.role == Role::curve) {
            scene.curves.erase(scene.curves.begin() + row.index);
        } else {
            remove_surface(scene, row.index);
            ui.surface = std::max(0, row.index - 1);
        }
        break;
    }
    ImGui::PopStyleVar();
}

void draw_list_buttons(Interface& ui) {
    Document& document = ui.session.editor.document;
    const Scene& scene = document.scene;
    const Built* shown = ui.session.editor.builder().built().get();
    const ScopedFont small{Font::small};
    const bool narrow = shared_width(3) < button_width("Add surface");
    const float width = std::min(dp(100), shared_width(3));
    const float right = ImGui::GetCursorPosX() + shared_width(1);
    {
        const ScopedEnabled room{scene.surfaces.size() < max_surfaces};
        if (button(narrow ? "+ Surface" : "Add surface", "Show another surface too", Emphasis::normal, width)) {
            add_visible_surface(document, shown, ui.surface);
            ui.surface = static_cast<int>(scene.surfaces.size()) - 1;
            ui.focus = FormulaId{Role::surface, ui.surface};
        }
    }
    ImGui::SameLine();
    {
        const ScopedEnabled room{scene.curves.size() < max_curves};
        if (button(narrow ? "+ Curve" : "Add curve", "Draw where a plane or another surface cuts the chosen surface",
                   Emphasis::normal, width)) {
            add_visible_curve(document, shown, ui.surface);
            ui.focus = FormulaId{Role::curve, static_cast<int>(scene.curves.size()) - 1};
        }
    }
    ImGui::SameLine(right - width);
    command_button(ui, "Frame", Emphasis::normal, width);
}

float list_buttons_height() {
    const ScopedFont small{Font::small};
    return ImGui::GetFrameHeight();
}

}  // namespace

ImVec2 formula_panel_padding() { return {dp(14), dp(10)}; }

float formula_panel_height(const Interface& ui, ImVec2 room) {
    const Scene& scene = ui.session.scene();
    const ImVec2 padding = formula_panel_padding();
    const RowLayout layout = row_layout(scene, room.x - 2 * padding.x);
    float height = 2 * padding.y + list_buttons_height() + dp(2);
    for (const FormulaId& row : rows_of(scene)) height += layout.box(scene, row).y + RowLayout::note_height();
    return layout.alone ? height : std::min({height, dp(290), std::floor(0.45F * room.y)});
}

void draw_formula_panel(Interface& ui) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float buttons_top = ImGui::GetCursorPosY() + room.y - list_buttons_height();
    ImGui::BeginChild("rows", {0, std::max(1.0F, room.y - list_buttons_height() - dp(2))});
    draw_rows(ui, row_layout(ui.session.scene(), room.x));
    ImGui::EndChild();
    ImGui::SetCursorPosY(buttons_top);
    draw_list_buttons(ui);
}

}  // namespace zeroset::viewer
