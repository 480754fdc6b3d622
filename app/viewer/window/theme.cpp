#include "app/viewer/window/theme.hpp"

#include <array>
#include <cmath>
#include <initializer_list>
#include <string>

#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {
namespace {

float theme_scale = 1;

constexpr std::array<ImWchar, 21> glyph_ranges{0x0020, 0x017F,  // Latin.
                                               0x0391, 0x03D6,  // Greek.
                                               0x03F5, 0x03F5,  // The other epsilon.
                                               0x0401, 0x045F,  // Cyrillic.
                                               0x2010, 0x203A,  // Punctuation.
                                               0x2070, 0x208E,  // Superscripts and subscripts.
                                               0x2190, 0x2193,  // Arrows.
                                               0x2202, 0x222B,  // Mathematics.
                                               0x2248, 0x2265,  // Relations.
                                               0x22C5, 0x22C5,  // The dot operator.
                                               0};

std::string find_font(std::initializer_list<const char*> names) {
    for (const char* name : names) {
        for (const char* folder : {"opentype/inter", "truetype/inter", "inter", "rsms-inter-fonts", "truetype/dejavu",
                                   "dejavu", "dejavu-sans-fonts", "dejavu-sans-mono-fonts", "TTF", "truetype"}) {
            std::string path = std::string{"/usr/share/fonts/"} + folder + "/" + name;
            if (stamp_of(path)) return path;
        }
    }
    return {};
}

void add_font(std::initializer_list<const char*> names, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    const std::string path = find_font(names);
    if (path.empty()) {
        atlas.AddFontDefault(&config);
        return;
    }
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;  // Light text on a dark ground looks thin without gamma correction.
    atlas.AddFontFromFileTTF(path.c_str(), config.SizePixels, &config, glyph_ranges.data());
    if (const std::string spare = find_font({"DejaVuSans.ttf"}); !spare.empty() && spare != path) {
        config.MergeMode = true;
        atlas.AddFontFromFileTTF(spare.c_str(), config.SizePixels, &config, glyph_ranges.data());
    }
}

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

    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    io.FontGlobalScale = 1 / density;
    const float pixels = scale * density;
    // In the order of Font.
    add_font({"Inter-Regular.otf", "Inter-Regular.ttf", "DejaVuSans.ttf"}, 17 * pixels);
    add_font({"Inter-Regular.otf", "Inter-Regular.ttf", "DejaVuSans.ttf"}, 15 * pixels);
    add_font({"Inter-SemiBold.otf", "Inter-SemiBold.ttf", "DejaVuSans-Bold.ttf"}, 17 * pixels);
    add_font({"DejaVuSansMono.ttf"}, 17 * pixels);
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

float dp(float length) { return std::round(length * theme_scale); }

}  // namespace zeroset::viewer
