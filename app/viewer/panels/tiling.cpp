#include "app/viewer/panels/tiling.hpp"

#include <cmath>

namespace zeroset::viewer {
namespace {

Region region_of(const Box& box, const Window& window) {
    if (window.framebuffer() == Size{} || box.width() < 1 || box.height() < 1) return {};
    const auto pixels = [&window](float units) { return static_cast<int>(std::lround(units * window.density())); };
    return {pixels(box.min.x), pixels(box.min.y), {pixels(box.width()), pixels(box.height())}};
}

}  // namespace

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

void draw_picture_part(Interface& ui, const Box& box) {
    ui.picture_region = region_of(box, ui.window);
    draw_part(ui, "picture", draw_picture_panel, box, {0, 0}, unscrolled | ImGuiWindowFlags_NoBackground);
}

}  // namespace zeroset::viewer
