#include <fmt/format.h>

#include <algorithm>

#include "app/render/optics.hpp"
#include "app/scene/presets.hpp"
#include "app/viewer/panels/ink_controls.hpp"
#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/light_controls.hpp"
#include "app/viewer/panels/preset_grid.hpp"
#include "app/viewer/panels/widgets.hpp"

namespace zeroset::viewer {
namespace {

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

void draw_substance(Surface& surface) {
    if (double roughness = roughness_of(surface.front);
        slider_row("Roughness", roughness, {}, "How much reflections blur"))
        surface.front.roughness = surface.back.roughness = roughness;
    finish_row("Metal", surface, &Material::metallic, {}, "A metal mirrors in its own colour");
    slider_row("Glass", surface.transmission, {}, "How much light passes through, in the sheet's colour");
    finish_row("Tint", surface, &Material::tint, {0, 2, 0, 10}, "Below 1 the colour is paler, and above it deeper");
}

void draw_material(Interface& ui) {
    heading("Material");
    if (ui.session.scene().surfaces.size() > 1) draw_surface_chooser(ui);
    Surface& surface = ui.session.scene().surfaces[ui.surface];
    const auto in_use = [&surface](const MaterialPreset& preset) {
        return preset.front == surface.front && preset.back == surface.back && preset.opacity == surface.opacity &&
               preset.transmission == surface.transmission;
    };
    if (const auto* preset = choose_preset(material_presets(), in_use)) apply_preset(surface, *preset);
    const bool physical = ui.session.scene().lighting.shading == Lighting::Shading::physical;
    if (!physical && (surface.front.metallic > 0 || surface.transmission > 0))
        paragraph("Metal and glass reflect only under physical shading, as in the lights Gallery and Museum.");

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
    if (physical) return draw_substance(surface);
    finish_row("Polish", surface, &Material::shininess, {2, 400, 1, 10000, false, true},
               "How small the highlights are");
    finish_row("Ambient", surface, &Material::ambient, {0, 1, 0, 10}, "How bright it is where no light falls");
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
    draw_light_controls(ui.session.scene());
    draw_ink_controls(ui.session.scene().lighting);
    draw_camera(ui.session.scene());
}

}  // namespace zeroset::viewer
