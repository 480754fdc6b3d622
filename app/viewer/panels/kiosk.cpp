#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/tiling.hpp"

// The layout for a touch screen: the picture with its sliders, and beside or below it the description and either the
// gallery or the keypad. The window scales it, so that its shorter side is always 600 units.
namespace zeroset::viewer {
namespace {

constexpr Span zoom_span{.least = 0.5, .most = 16, .logarithmic = true};
constexpr int most_slider_rows = 3;

int slider_columns(Interface& ui, float width) { return width > dp(470) && slider_count(ui) > 0 ? 2 : 1; }

bool touch_slider(const char* name, double& value, const Span& span, const char* unit, float width) {
    const ScopedId id{name};
    const float left = ImGui::GetCursorPosX();
    ImGui::BeginGroup();
    ImGui::AlignTextToFramePadding();
    text_line(fitted(name, dp(48)));
    ImGui::SameLine(dp(50));
    const bool moved = slider_track(fmt::format("slider {}", name).c_str(), value, span, width - dp(104));
    ImGui::SameLine();
    text_line(fmt::format("{:.3g}{}", value, unit), palette::muted);
    ImGui::EndGroup();
    ImGui::SameLine(left + width);
    return moved;
}

void draw_touch_sliders(Interface& ui) {
    Session& session = ui.session;
    const int columns = slider_columns(ui, ImGui::GetWindowWidth());
    const float width = std::floor(shared_width(1) / static_cast<float>(columns));
    const double zoom = view_height(session.editor.document.home) / view_height(session.scene().camera);
    if (double wanted = zoom; touch_slider("Zoom", wanted, zoom_span, "×", width))
        session.zoom(wanted / zoom, std::nullopt);
    int count = 1;
    for (Parameter& parameter : session.scene().parameters) {
        if (!has_slider(ui, parameter)) continue;
        if (count++ % columns == 0) ImGui::NewLine();
        const SliderRange range = slider_range(ui, parameter);
        const Span span{.least = range.least, .most = range.most, .whole = parameter.integer};
        if (double value = parameter.value; touch_slider(parameter.name.c_str(), value, span, "", width)) {
            set_value(parameter, value);
        }
    }
}

// In large type, unless the visitor would then have to scroll.
void placard_text(const std::string& text, ImU32 color) {
    const ScopedFont large{Font::large};
    const ImVec2 padding = ImGui::GetStyle().WindowPadding;
    // Without regard to a scrollbar, whose coming and going must not change the choice.
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, ImGui::GetWindowWidth() - 3 * padding.x).y;
    const bool fits = ImGui::GetCursorPosY() + height + padding.y <= ImGui::GetWindowHeight();
    paragraph(text, color, fits ? Font::large : Font::regular);
}

void draw_placard(Interface& ui) {
    const Document& document = ui.session.editor.document;
    const Scene& scene = document.scene;
    scroll_by_dragging();
    if (std::exchange(ui.visit.reading, scene.description) != scene.description) ImGui::SetScrollY(0);
    paragraph(scene.title.empty() ? "Your surface" : scene.title, palette::text, Font::title);
    report_control("title");
    // The keypad has no room for a whole sentence.
    if (const Mistake* mistake = ui.session.editor.builder().mistake();
        mistake && !scene.surfaces.front().equation.text.empty()) {
        report_text("placard", mistake->cause);
        return placard_text(mistake->cause, palette::error);
    }
    const bool invite = scene.title.empty() && scene.description.empty();
    placard_text(invite ? "It is made of all the points whose x, y and z satisfy the formula. Drag it to turn it."
                        : scene.description,
                 palette::text);
    report_control("description");
}

void draw_kiosk_choices(Interface& ui) {
    const float width = shared_width(3);
    for (const bool typing : {false, true}) {
        const Emphasis emphasis = ui.visit.typing == typing ? Emphasis::primary : Emphasis::normal;
        if (button(typing ? "Formula" : "Gallery", {}, emphasis, width)) ui.visit.typing = typing;
        ImGui::SameLine();
    }
    if (button("Start again", {}, Emphasis::normal, width)) ui.session.start_over();
}

void draw_touch_gallery(Interface& ui) {
    scroll_by_dragging();
    draw_gallery_panel(ui);
}

void invite_visitors(const Box& picture) {
    const ScopedFont title{Font::title};
    const char* text = "Touch to explore";
    const ImVec2 size = ImGui::CalcTextSize(text);
    const ImVec2 at{std::floor(picture.middle().x - size.x / 2), picture.max.y - size.y - dp(24)};
    ImDrawList& draw = *ImGui::GetForegroundDrawList();
    draw.AddRectFilled({at.x - dp(18), at.y - dp(8)}, {at.x + size.x + dp(18), at.y + size.y + dp(8)}, palette::panel,
                       dp(12));
    draw.AddText(at, palette::text, text);
}

void draw_kiosk_side(Interface& ui, const Box& box) {
    Tiling side{box};
    const ImVec2 padding{dp(16), dp(10)};
    draw_part(ui, "placard", draw_placard, side.cut_top(std::floor(0.29F * box.height())), padding, 0);
    draw_part(ui, "choices", draw_kiosk_choices, side.cut_top(ImGui::GetFrameHeight() + dp(16)), {padding.x, dp(8)},
              unscrolled);
    if (ui.visit.typing) {
        draw_part(ui, "keypad", draw_keypad, side.rest(), padding, unscrolled);
    } else {
        draw_part(ui, "gallery", draw_touch_gallery, side.rest(), padding, 0);
    }
}

}  // namespace

void draw_kiosk(Interface& ui, const Input& input) {
    if (ui.visit.number != ui.session.visits()) {
        ui.visit = {ui.session.visits()};
        ui.slider_ranges.clear();
        ui.gallery_shows.clear();
    }
    type_with_keyboard(ui, input);
    report_text("touring", ui.session.touring() ? "true" : "false");

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {dp(8), dp(12)});
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    Tiling tiling{{{0, 0}, screen}};
    draw_kiosk_side(ui, screen.x >= screen.y
                            ? tiling.cut_right(std::clamp(std::floor(0.36F * screen.x), dp(316), dp(360)))
                            : tiling.cut_bottom(std::min(dp(500), std::floor(0.55F * screen.y))));
    const int rows = std::min(slider_count(ui) / slider_columns(ui, tiling.rest().width()) + 1, most_slider_rows);
    const float height =
        static_cast<float>(rows) * ImGui::GetFrameHeightWithSpacing() + 2 * dp(6) - ImGui::GetStyle().ItemSpacing.y;
    ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, dp(28));  // A drag here moves a slider, and so cannot scroll.
    draw_part(ui, "sliders", draw_touch_sliders, tiling.cut_bottom(height), {dp(16), dp(6)}, 0);
    ImGui::PopStyleVar();
    draw_picture_part(ui, tiling.rest());
    if (ui.session.touring()) invite_visitors(tiling.rest());
    ImGui::PopStyleVar();
}

}  // namespace zeroset::viewer
