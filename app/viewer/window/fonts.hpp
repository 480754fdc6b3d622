#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

namespace zeroset::viewer {

enum class Font { regular, small, strong, formula, large, title };

// Fills Dear ImGui's atlas with the nearest fonts that the system has, or else with the built-in one.
// `scale` is the framebuffer's pixels to one at 96 dots an inch.
void load_fonts(float scale);

ImFont* font(Font which);

// The atlas starts with Latin, Greek, Cyrillic and some signs. Other characters, such as those of Chinese, are too many
// to load in advance: they are noted as they turn up, and come with the next load_fonts().
void note_characters(std::string_view text);
bool fonts_lack_characters();

// Notes the characters. Where no font has the signs of typeset formulas, "x⁴ − 1…" becomes "x^4 - 1...".
std::string legible(std::string_view text);

}  // namespace zeroset::viewer
