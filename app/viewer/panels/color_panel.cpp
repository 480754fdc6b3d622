#include <algorithm>
#include <array>
#include <cctype>

#include "app/render/color_maps.hpp"
#include "app/render/color_scale.hpp"
#include "app/scene/coloring.hpp"
#include "app/scene/keys.hpp"
#include "app/viewer/panels/formula_box.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

// What each choice of the first row writes. Any other text counts as the last.
constexpr std::array<std::string_view, 4> colorings{"", "gaussian_curvature", "mean_curvature", "z"};

void draw_coloring(Interface& ui, Surface& surface) {
    int choice =
        static_cast<int>(std::find(colorings.begin(), colorings.end() - 1, surface.color_by.text) - colorings.begin());
    if (choice_row("Colour by", choice, {"Side", "K", "H", "f"},
                   "The two sides, the Gaussian curvature K, the mean curvature H, or any formula")) {
        surface.color_by = {std::string(colorings[choice])};
        surface.color_min = surface.color_max = std::nullopt;
    }
    // The field stays while it is emptied on the way to another formula.
    bool& is_typing = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("typing a colouring"));
    if (!is_colored(surface) && !is_typing) return;
    const Mistake* mistake = mistake_in(ui.session.editor.builder(), {FormulaId::Role::coloring, ui.surface});
    std::string text = surface.color_by.text;
    if (formula_box("colouring", text, mistake, {shared_width(1), 0})) surface.color_by = {std::move(text)};
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("typing a colouring"), ImGui::IsItemActive());
    tooltip("A formula in x, y, z, K, H and the parameters, such as sin(5x) or abs(H)");
    if (mistake != nullptr) paragraph(mistake->cause, palette::error);
}

// Buttons with their colours along the lower edge.
void draw_color_maps(ColorMap& chosen) {
    constexpr int columns = 3;
    const ScopedFont small{Font::small};
    const float width = shared_width(columns);
    for (int i = 0; i < std::ssize(words_of<ColorMap>); ++i) {
        const auto map = static_cast<ColorMap>(i);
        std::string name = words_of<ColorMap>[i];
        name[0] = static_cast<char>(std::toupper(name[0]));
        const char* tip = map == ColorMap::automatic ? "Balance where the values take both signs, else Ocean" : "";
        if (i % columns > 0) ImGui::SameLine();
        if (button(name.c_str(), tip, Emphasis::normal, width)) chosen = map;
        const Box box = last_item_box();
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        const MapColors& colors = colors_of(map);
        const float step = (box.width() - dp(8)) / static_cast<float>(colors.size());
        for (int k = 0; k < std::ssize(colors) && map != ColorMap::automatic; ++k) {
            const float left = box.min.x + dp(4) + step * static_cast<float>(k);
            draw.AddRectFilled({left, box.max.y - dp(5)}, {left + step, box.max.y - dp(2)}, packed(colors[k]));
        }
        if (map == chosen) draw.AddRect(box.min, box.max, palette::accent, dp(5));
    }
}

// An end that is typed stays as it is, and the other still follows the surface.
void draw_color_range(const Interface& ui, Surface& surface) {
    const auto& built = ui.session.editor.builder().built();
    const auto scale = built ? scale_of(ui.session.scene(), *built->study.geometry(), ui.surface) : std::nullopt;
    const std::array shown{surface.color_min.value_or(scale ? scale->low : 0),
                           surface.color_max.value_or(scale ? scale->high : 1)};
    if (std::array ends = shown; numbers_row("Range", ends, "The values at the two ends of the map")) {
        if (ends[0] != shown[0]) surface.color_min = ends[0];
        if (ends[1] != shown[1]) surface.color_max = ends[1];
    }
    if (bool fixed = surface.color_min || surface.color_max;
        switch_row("Fixed range", fixed, "Otherwise it follows the values on the surface")) {
        surface.color_min = fixed ? std::optional(shown[0]) : std::nullopt;
        surface.color_max = fixed ? std::optional(shown[1]) : std::nullopt;
    }
}

}  // namespace

void draw_color_panel(Interface& ui) {
    Surface& surface = ui.session.scene().surfaces[ui.surface];
    const ScopedId id{"colours"};
    draw_coloring(ui, surface);
    if (!is_colored(surface)) return;
    draw_color_maps(surface.color_map);
    draw_color_range(ui, surface);
    switch_row("Legend", surface.legend, "A colour bar with numbers, at the edge of the picture");
}

}  // namespace zeroset::viewer
