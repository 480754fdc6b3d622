#pragma once

#include <imgui.h>

#include "app/viewer/window/fonts.hpp"

namespace zeroset::viewer {

namespace palette {
inline constexpr ImU32 panel = IM_COL32(31, 34, 40, 255);
inline constexpr ImU32 raised = IM_COL32(45, 49, 58, 255);
inline constexpr ImU32 hovered = IM_COL32(58, 63, 74, 255);
inline constexpr ImU32 sunken = IM_COL32(21, 23, 28, 255);
inline constexpr ImU32 line = IM_COL32(48, 52, 61, 255);
inline constexpr ImU32 track = IM_COL32(70, 76, 89, 255);
inline constexpr ImU32 text = IM_COL32(228, 230, 235, 255);
inline constexpr ImU32 muted = IM_COL32(152, 159, 173, 255);
inline constexpr ImU32 accent = IM_COL32(240, 163, 76, 255);
inline constexpr ImU32 accent_hovered = IM_COL32(248, 184, 112, 255);
inline constexpr ImU32 warning = IM_COL32(236, 204, 104, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 116, 255);
}  // namespace palette

// Sets Dear ImGui's style and fonts. `scale` is window units to a pixel at 96 dots an inch, and `density` is the
// framebuffer's pixels to a window unit.
void apply_theme(float scale, float density);

float dp(float length);  // A length at 96 dots an inch, in whole window units.

}  // namespace zeroset::viewer
