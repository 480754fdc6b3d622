#include "app/viewer/panels/light_controls.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/scene/keys.hpp"
#include "app/scene/presets.hpp"
#include "app/viewer/panels/preset_grid.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

// A ball seen from the camera, with the light as a dot on it. Keeps the light's distance, and its side of the ball.
void direction_pad(Light& light, float size) {
    ImGui::InvisibleButton("direction", {size, size});
    report_control("light direction");
    const ImVec2 middle = last_item_box().middle();
    const float radius = size / 2 - dp(3);
    const double distance = std::max(glm::length(light.position), 1e-9);
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        Pixel at = Pixel{ImGui::GetIO().MousePos.x - middle.x, middle.y - ImGui::GetIO().MousePos.y} / double{radius};
        at /= std::max(1.0, glm::length(at));
        const double z = std::copysign(std::sqrt(std::max(0.0, 1 - glm::dot(at, at))), light.position.z);
        light.position = Vec3{at, z} * distance;
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) light.position.z = -light.position.z;
    tooltip("Drag to move the light. Right-click to put it behind or in front.");
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddCircleFilled(middle, radius, palette::sunken, 40);
    draw.AddCircle(middle, radius, palette::track, 40);
    const ImVec2 dot(middle.x + radius * light.position.x / distance, middle.y - radius * light.position.y / distance);
    draw.AddCircle(dot, dp(4), packed(light.color), 16, dp(2));
    if (!std::signbit(light.position.z)) draw.AddCircleFilled(dot, dp(4), packed(light.color), 16);
}

void draw_lights(std::vector<Light>& lights) {
    for (int i = 0; i < static_cast<int>(lights.size()); ++i) {
        const ScopedId id{i};
        direction_pad(lights[i], 2 * ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.y);
        ImGui::SameLine(0, dp(14));
        ImGui::BeginGroup();
        color_button("light colour", lights[i].color, shared_width(1) - ImGui::GetFrameHeight() - dp(4));
        ImGui::SameLine(0, dp(4));
        const bool remove = remove_button("Remove this light");
        slider("light intensity", lights[i].intensity, {0, 2, 0, 100});
        ImGui::EndGroup();
        if (remove) lights.erase(lights.begin() + i--);
    }
    const ScopedEnabled room{lights.size() < max_lights};
    if (button("Add a light", "Lights are fixed to the camera")) lights.push_back({.intensity = 0.3});
}

// Buttons for the words that a scene file has for an enumeration.
template <class Enum>
void choose_word(Enum& value) {
    struct Word {
        std::string_view name;
        Enum value;
    };
    static const auto words = [] {
        std::array<Word, std::size(words_of<Enum>)> all{};
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = {words_of<Enum>[i], static_cast<Enum>(i)};
        return all;
    }();
    const auto in_use = [&](const Word& word) { return word.value == value; };
    if (const Word* chosen = choose_preset(std::span<const Word>{words}, in_use)) value = chosen->value;
}

void draw_surroundings(Lighting& lighting, const Clip& clip) {
    Sky& sky = lighting.environment;
    if (bool even = sky.even.has_value(); switch_row("Even sky", even, "One colour in every direction"))
        sky = even ? Sky{.even = Color{0.8}} : Sky{};
    if (sky.even) {
        color_row("Sky colour", *sky.even, "What the surface is lit by, and what it mirrors");
    } else {
        choose_word(sky.name);
    }
    slider_row("Exposure", lighting.exposure, {-3, 3, -10, 10}, "In stops: each doubles the light");
    switch_row("Floor", lighting.floor, "It catches the shadow, and is seen only from above");
    if (!lighting.floor) return;
    if (bool painted = lighting.floor_color.has_value();
        switch_row("Painted floor", painted, "Otherwise only its shadow shows"))
        lighting.floor_color = painted ? std::optional(Color{0.6}) : std::nullopt;
    if (lighting.floor_color) color_row("Floor colour", *lighting.floor_color, "It is matte");
    const double lowest = clip.center.z - clip.radius;
    if (bool fixed = lighting.floor_height.has_value();
        switch_row("Fixed floor", fixed, "Otherwise the surface stands on it"))
        lighting.floor_height = fixed ? std::optional(lowest) : std::nullopt;
    if (lighting.floor_height)
        slider_row("Floor height", *lighting.floor_height, {lowest - clip.radius, clip.center.z, -1e100, 1e100},
                   "Its z");
}

}  // namespace

void draw_light_controls(Scene& scene) {
    Lighting& lighting = scene.lighting;
    heading("Light");
    const auto in_use = [&lighting](const LightingPreset& preset) { return preset.lighting == lighting; };
    if (const auto* preset = choose_preset(lighting_presets(), in_use)) apply_preset(lighting, *preset);
    color_row("Background", lighting.background, "An exported picture can leave it out");
    heading("Shading");
    choose_word(lighting.shading);
    if (lighting.shading == Lighting::Shading::blank) return;
    const bool physical = lighting.shading == Lighting::Shading::physical;
    if (physical) {
        draw_surroundings(lighting, scene.clip);
    } else {
        switch_row("Shadows", lighting.shadows, "Soft shadows, from real rays");
        switch_row("Ambient occlusion", lighting.occlusion, "Darkens hollows, so that depth reads");
    }
    if (physical || lighting.shadows) slider_row("Softness", lighting.softness, {0, 0.5}, "The size of the lights");
    draw_lights(lighting.lights);
}

}  // namespace zeroset::viewer
