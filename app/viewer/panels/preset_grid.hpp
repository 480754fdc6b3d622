#pragma once

#include <cctype>

#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {

// A grid of buttons. Returns the preset that was pressed, if any.
template <class Preset, class InUse>
const Preset* choose_preset(std::span<const Preset> presets, const InUse& in_use) {
    const ScopedId id{static_cast<const void*>(presets.data())};
    const int columns = presets.size() % 4 == 0 ? 4 : 3;
    const ScopedFont small{Font::small};
    const float width = shared_width(columns);
    const Preset* chosen = nullptr;
    for (std::size_t i = 0; i < presets.size(); ++i) {
        std::string name{presets[i].name};
        name[0] = static_cast<char>(std::toupper(name[0]));
        if (i % columns > 0) ImGui::SameLine();
        if (button(name.c_str(), {}, Emphasis::normal, width)) chosen = &presets[i];
        if (in_use(presets[i])) {
            ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), palette::accent,
                                                dp(5));
        }
    }
    return chosen;
}

}  // namespace zeroset::viewer
