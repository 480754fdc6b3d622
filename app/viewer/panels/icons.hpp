#pragma once

#include <imgui.h>

namespace zeroset::viewer {

enum class Panel;

// Drawn from lines, so that they are sharp at any scale and need no font.
void draw_icon(Panel panel, ImVec2 middle, float radius, ImU32 color);
void draw_eye(bool open, ImVec2 middle, float radius, ImU32 color);

}  // namespace zeroset::viewer
