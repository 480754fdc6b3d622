#include "app/viewer/panels/interface.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/tiling.hpp"

namespace zeroset::viewer {
namespace {

// In the order of Panel.
constexpr std::array<std::pair<const char*, DrawPart>, 6> side_panels{{{"gallery", draw_gallery_panel},
                                                                       {"shape", draw_shape_panel},
                                                                       {"look", draw_look_panel},
                                                                       {"points", draw_points_panel},
                                                                       {"export", draw_export_panel},
                                                                       {"tuning", draw_tuning_panel}}};

// In a tall window the panel goes below, where it leaves the picture the whole width.
Box cut_side(Tiling& tiling) {
    const Box room = tiling.rest();
    const bool tall = room.height() > std::max(1.1F * room.width(), dp(700));
    return tall ? tiling.cut_bottom(std::floor(0.38F * room.height()))
                : tiling.cut_right(std::min(dp(344), std::floor(0.55F * room.width())));
}

void draw_side(Interface& ui, Panel panel, const Box& box) {
    Tiling tiling{box};
    const bool wide = box.width() > dp(500);
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    if (const int sliders = slider_count(ui); sliders > 0) {
        const float wanted = sliders * ImGui::GetFrameHeightWithSpacing() + 2 * padding.y - dp(7);
        const float height = std::min(wanted, std::floor(box.height() * 0.4F));
        draw_part(ui, "parameters", draw_parameters_panel, tiling.cut_bottom(height), padding, 0);
    }
    if (panel == Panel::gallery && !ui.session.scene().description.empty()) {
        draw_part(ui, "caption", draw_caption, tiling.cut_bottom(dp(wide ? 84 : 112)), padding, 0);
    }
    if (panel == Panel::tuning) {
        draw_part(ui, "autotune", draw_autotune_buttons, tiling.cut_bottom(ImGui::GetFrameHeight() + dp(16)),
                  {padding.x, dp(8)}, unscrolled);
    }
    const auto& [name, draw] = side_panels.at(static_cast<std::size_t>(panel));
    draw_part(ui, name, draw, tiling.rest(), padding, 0);
}

void draw_parts(Interface& ui) {
    Tiling tiling{{{0, 0}, ImGui::GetIO().DisplaySize}};
    draw_part(ui, "top", draw_top_bar, tiling.cut_top(dp(43)), {dp(8), dp(8)}, unscrolled);
    draw_part(ui, "status", draw_status_bar, tiling.cut_bottom(dp(27)), {dp(16), dp(6)}, unscrolled);
    draw_part(ui, "rail", draw_rail, tiling.cut_right(dp(66)), {dp(5), dp(6)}, ImGuiWindowFlags_NoScrollbar);
    if (const auto panel = ui.panel) draw_side(ui, *panel, cut_side(tiling));
    const float formulas = formula_panel_height(ui, {tiling.rest().width(), tiling.rest().height()});
    draw_part(ui, "formula", draw_formula_panel, tiling.cut_bottom(formulas), formula_panel_padding(), unscrolled);
    draw_picture_part(ui, tiling.rest());
}

void draw_desktop(Interface& ui, const Input& input) {
    const bool escape = run_shortcuts(ui, input);
    if (!input.dropped.empty()) ui.session.editor.open(input.dropped.front());
    if (ui.panel) ui.last_panel = *ui.panel;
    draw_parts(ui);
    draw_dialogs(ui, escape);
}

// All at once, or the fonts would be loaded anew for each title that scrolls into sight.
void note_gallery_characters(Interface& ui) {
    const std::vector<GalleryEntry>& entries = ui.session.gallery.entries();
    for (; ui.noted_entries < entries.size(); ++ui.noted_entries) {
        const GalleryEntry& entry = entries[ui.noted_entries];
        note_characters(entry.group + entry.title + entry.description);
    }
}

}  // namespace

Situation draw_interface(Interface& ui, const Input& input) {
    const Session& session = ui.session;
    note_gallery_characters(ui);
    session.kiosk ? draw_kiosk(ui, input) : draw_desktop(ui, input);

    const Document& document = session.editor.document;
    ui.window.set_title(one_line(display_name(document)) + (has_unsaved_changes(document) ? " *" : "") + " - zeroset");
    return {.picture = ui.picture_region.size,
            .line_scale = ui.window.scale(),
            .pointer = ImGui::IsAnyMouseDown() || session.kiosk ? std::nullopt : ui.pointer,
            .gesturing = ImGui::IsAnyMouseDown(),
            .user_acted = input.any,
            .listing_points = ui.panel == Panel::points};
}

}  // namespace zeroset::viewer
