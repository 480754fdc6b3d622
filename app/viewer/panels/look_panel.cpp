#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "app/scene/presets.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

// A grid of buttons. Returns the preset that was pressed, if any.
template <class Preset, class InUse>
const Preset* choose_preset(std::span<const Preset> presets, const InUse& in_use) {
    const ScopedId id{static_cast<const void*>(presets.data())};
    const int columns = presets.size() > 6 ? 4 : 3;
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

void finish_row(const char* label, Surface& surface, double Material::*amount, const Span& span, const char* tip) {
    if (slider_row(label, surface.front.*amount, span, tip)) surface.back.*amount = surface.front.*amount;
}

void draw_surface_chooser(Interface& ui) {
    const std::vector<Surface>& surfaces = ui.session.scene().surfaces;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (int i = 0; i < static_cast<int>(surfaces.size()); ++i) {
        if (list_item(fmt::format("{}    {}", i + 1, one_line(surfaces[i].equation.text)), i == ui.surface))
            ui.surface = i;
        const Box box = last_item_box();
        ImGui::GetWindowDrawList()->AddRectFilled(
            {box.min.x, box.min.y + dp(5)}, {box.min.x + dp(3), box.max.y - dp(5)}, packed(surfaces[i].front.color));
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
}

void draw_curve_widths(Interface& ui) {
    std::vector<Curve>& curves = ui.session.scene().curves;
    if (std::ranges::count(curves, ui.surface, &Curve::surface) > 0) heading("Widths of its curves");
    for (std::size_t i = 0; i < curves.size(); ++i) {
        if (curves[i].surface != ui.surface) continue;
        slider_row(fmt::format("Curve {}", i + 1).c_str(), curves[i].width, {0.5, 12, 0.1, 100},
                   curves[i].equation.text);
    }
}

void draw_material(Interface& ui) {
    heading("Material");
    if (ui.session.scene().surfaces.size() > 1) draw_surface_chooser(ui);
    Surface& surface = ui.session.scene().surfaces[ui.surface];
    const auto in_use = [&surface](const MaterialPreset& preset) {
        return preset.front == surface.front && preset.back == surface.back && preset.opacity == surface.opacity;
    };
    if (const auto* preset = choose_preset(material_presets(), in_use)) apply_preset(surface, *preset);

    row_label("Front, back", "The front is the side where the formula is positive");
    color_button("Front", surface.front.color, shared_width(3));
    ImGui::SameLine();
    color_button("Back", surface.back.color, shared_width(2));
    ImGui::SameLine();
    if (button("Swap", "Exchange the two sides", Emphasis::normal, shared_width(1)))
        std::swap(surface.front, surface.back);
    draw_color_panel(ui);
    slider_row("Opacity", surface.opacity, {}, "Below 1, the sheets behind show through");
    finish_row("Gloss", surface, &Material::specular, {0, 1, 0, 10}, "How bright the highlights are");
    finish_row("Polish", surface, &Material::shininess, {2, 400, 1, 10000, false, true},
               "How small the highlights are");
    finish_row("Ambient", surface, &Material::ambient, {0, 1, 0, 10}, "How bright it is where no light falls");
}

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

void draw_lighting(Lighting& lighting) {
    heading("Light");
    const auto in_use = [&lighting](const LightingPreset& preset) { return preset.lighting == lighting; };
    if (const auto* preset = choose_preset(lighting_presets(), in_use)) lighting = preset->lighting;
    color_row("Background", lighting.background, "An exported picture can leave it out");
    switch_row("Shadows", lighting.shadows, "Soft shadows, from real rays");
    if (lighting.shadows) slider_row("Softness", lighting.softness, {0, 0.5}, "The size of the lights");
    switch_row("Ambient occlusion", lighting.occlusion, "Darkens hollows, so that depth reads");
    if (bool classic = lighting.shading == Lighting::Shading::classic;
        switch_row("Classic shading", classic, "As in surf and SURFER")) {
        lighting.shading = classic ? Lighting::Shading::classic : Lighting::Shading::modern;
    }
    draw_lights(lighting.lights);
}

void draw_camera(Scene& scene) {
    heading("Camera");
    Camera& camera = scene.camera;
    if (int projection = static_cast<int>(camera.projection);
        choice_row("Projection", projection, {"Perspective", "Parallel"}, "Parallel is orthographic")) {
        camera = with_projection(camera, static_cast<Camera::Projection>(projection));
    }
    if (camera.projection == Camera::Projection::perspective) {
        const double height = view_height(camera);
        if (slider_row("Field of view", camera.fov, {5, 100, 1, 170}, "In degrees. The surface keeps its size.")) {
            camera = close_up(camera, camera.target, height);
        }
    }
    slider_row("Line width", scene.line_scale, {0.25, 4, 0.01, 100, false, true}, "Scales every curve, line and dot");
}

}  // namespace

void draw_look_panel(Interface& ui) {
    draw_material(ui);
    draw_curve_widths(ui);
    draw_lighting(ui.session.scene().lighting);
    draw_camera(ui.session.scene());
}

}  // namespace zeroset::viewer
