#pragma once

#include <span>
#include <string_view>

#include "app/scene/scene.hpp"

namespace zeroset {

struct LightingPreset {
    std::string_view name;  // Lower case, as in a scene file's `preset`.
    Lighting lighting;
};

struct MaterialPreset {
    std::string_view name;  // Lower case, as in a scene file's `material`.
    Material front;
    Material back;
    double opacity = 1;
    double transmission = 0;
};

// The first of each is the default.
std::span<const LightingPreset> lighting_presets();
std::span<const MaterialPreset> material_presets();

void apply_preset(Lighting& lighting, const LightingPreset& preset);
void apply_preset(Surface& surface, const MaterialPreset& preset);

// A surface with no equation yet, in the colours that tell a scene's surface number `index` from those before it.
Surface default_surface(int index);

}  // namespace zeroset
