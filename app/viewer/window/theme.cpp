#include "app/viewer/window/theme.hpp"

#include <cmath>
#include <initializer_list>

namespace zeroset::viewer {
namespace {

float theme_scale = 1;

void set_colors(ImGuiStyle& style) {
    const auto set = [&style](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(palette::text, {ImGuiCol_Text});
    set(palette::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set(palette::sunken, {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(palette::raised, {ImGuiCol_Button, ImGuiCol_Header});
    set(palette::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
    set(palette::track, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabHovered});
    set(palette::line, {ImGuiCol_Separator});
    set(palette::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
    set(IM_COL32(240, 163, 76, 70), {ImGuiCol_TextSelectedBg});
    set(IM_COL32(8, 9, 12, 150), {ImGuiCol_ModalWindowDimBg});
    set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_BorderShadow});
}

}  // namespace

void apply_theme(float scale, float density) {
    theme_scale = scale;
    ImGuiStyle style;
    style.WindowPadding = {16, 14};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {8, 7};
    style.ItemInnerSpacing = {6, 4};
    style.WindowBorderSize = 0;
    style.WindowMinSize = {4, 4};
    style.FrameRounding = style.ChildRounding = style.GrabRounding = 5;
    style.PopupRounding = 8;
    style.ScrollbarSize = 10;
    style.DisabledAlpha = 0.4F;
    set_colors(style);
    style.ScaleAllSizes(scale);
    ImGui::GetStyle() = style;

    ImGui::GetIO().FontGlobalScale = 1 / density;
    load_fonts(scale * density);
}

float dp(float length) { return std::round(length * theme_scale); }

}  // namespace zeroset::viewer
