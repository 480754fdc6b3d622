#include "app/viewer/panels/interface.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "app/viewer/panels/commands.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

using DrawPart = void (*)(Interface&);

// In the order of Panel.
constexpr std::array<std::pair<const char*, DrawPart>, 6> side_panels{{{"gallery", draw_gallery_panel},
                                                                       {"shape", draw_shape_panel},
                                                                       {"look", draw_look_panel},
                                                                       {"points", draw_points_panel},
                                                                       {"export", draw_export_panel},
                                                                       {"tuning", draw_tuning_panel}}};

constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

// The window is tiled: each part is cut from what is left, and the picture gets the rest.
class Tiling {
public:
    explicit Tiling(const Box& box) : rest_{box} {}

    const Box& rest() const { return rest_; }
    Box cut_top(float height) { return cut(rest_.min.y, &Box::max, &ImVec2::y, height, 1); }
    Box cut_bottom(float height) { return cut(rest_.max.y, &Box::min, &ImVec2::y, height, -1); }
    Box cut_right(float width) { return cut(rest_.max.x, &Box::min, &ImVec2::x, width, -1); }

private:
    // Leaves a gap of one unit, for a dividing line.
    Box cut(float& edge, ImVec2 Box::*corner, float ImVec2::*axis, float length, float direction) {
        Box part = rest_;
        edge += direction * length;
        part.*corner.*axis = edge;
        Box line = part;
        line.min.*axis = std::min(edge, edge + direction);
        line.max.*axis = std::max(edge, edge + direction);
        ImGui::GetBackgroundDrawList()->AddRectFilled(line.min, line.max, palette::line);
        edge += direction;
        return part;
    }

    Box rest_;
};

void draw_part(Interface& ui, const char* name, DrawPart draw, const Box& box, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(box.min);
    ImGui::SetNextWindowSize({std::max(1.0F, box.width()), std::max(1.0F, box.height())});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const bool visible =
        ImGui::Begin(name, nullptr,
                     flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    // Any part may have removed a surface, or undone the adding of one.
    ui.surface = std::min(ui.surface, static_cast<int>(ui.session.scene().surfaces.size()) - 1);
    if (visible) draw(ui);
    ImGui::End();
}

void draw_side(Interface& ui, Panel panel, const Box& box) {
    Tiling tiling{box};
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    if (const int sliders = slider_count(ui); sliders > 0) {
        const float wanted = sliders * ImGui::GetFrameHeightWithSpacing() + 2 * padding.y - dp(7);
        const float height = std::min(wanted, std::floor(box.height() * 0.4F));
        draw_part(ui, "parameters", draw_parameters_panel, tiling.cut_bottom(height), padding, 0);
    }
    if (panel == Panel::gallery && !ui.session.scene().description.empty()) {
        draw_part(ui, "caption", draw_caption, tiling.cut_bottom(dp(112)), padding, 0);
    }
    const auto& [name, draw] = side_panels.at(static_cast<std::size_t>(panel));
    draw_part(ui, name, draw, tiling.rest(), padding, 0);
}

Region region_of(const Box& box, const Window& window) {
    if (window.framebuffer() == Size{} || box.width() < 1 || box.height() < 1) return {};
    const auto pixels = [&window](float units) { return static_cast<int>(std::lround(units * window.density())); };
    return {pixels(box.min.x), pixels(box.min.y), {pixels(box.width()), pixels(box.height())}};
}

void draw_parts(Interface& ui) {
    Tiling tiling{{{0, 0}, ImGui::GetIO().DisplaySize}};
    const bool roomy = tiling.rest().height() >= dp(600);
    draw_part(ui, "top", draw_top_bar, tiling.cut_top(dp(43)), {dp(8), dp(8)}, unscrolled);
    draw_part(ui, "status", draw_status_bar, tiling.cut_bottom(dp(27)), {dp(16), dp(6)}, unscrolled);
    draw_part(ui, "rail", draw_rail, tiling.cut_right(dp(66)), {dp(5), dp(6)}, ImGuiWindowFlags_NoScrollbar);
    if (const auto panel = ui.panel) {
        const float width = std::min(dp(344), std::floor(tiling.rest().width() * 0.55F));
        draw_side(ui, *panel, tiling.cut_right(width));
    }
    draw_part(ui, "formula", draw_formula_panel, tiling.cut_bottom(dp(roomy ? 118 : 101)), {dp(16), dp(12)},
              unscrolled);
    ui.picture_region = region_of(tiling.rest(), ui.window);
    draw_part(ui, "picture", draw_picture_panel, tiling.rest(), {0, 0}, unscrolled | ImGuiWindowFlags_NoBackground);
}

}  // namespace

bool panel_available(const Interface& ui, Panel panel) {
    return !ui.session.kiosk || (panel != Panel::exporting && panel != Panel::tuning);
}

Situation draw_interface(Interface& ui, const Input& input) {
    Session& session = ui.session;
    const bool escape = run_shortcuts(ui, input);
    if (!input.dropped.empty()) session.editor.open(input.dropped.front());
    if (session.touring()) ui.panel = Panel::gallery;
    if (ui.panel) ui.last_panel = *ui.panel;

    draw_parts(ui);
    draw_dialogs(ui, escape);

    const Document& document = session.editor.document;
    ui.window.set_title(one_line(display_name(document)) + (has_unsaved_changes(document) ? " *" : "") + " - zeroset");
    return {.picture = ui.picture_region.size,
            .line_scale = ui.window.scale(),
            .pointer = ImGui::IsAnyMouseDown() ? std::nullopt : ui.pointer,
            .gesturing = ImGui::IsAnyMouseDown(),
            .user_acted = input.any,
            .listing_points = ui.panel == Panel::points};
}

}  // namespace zeroset::viewer
