#pragma once

#include <algorithm>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {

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

using DrawPart = void (*)(Interface&);
inline constexpr ImGuiWindowFlags unscrolled = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

// Gives `draw` a window of Dear ImGui that fills `box`.
void draw_part(Interface& ui, const char* name, DrawPart draw, const Box& box, ImVec2 padding, ImGuiWindowFlags flags);
void draw_picture_part(Interface& ui, const Box& box);

}  // namespace zeroset::viewer
