#include "app/render/optics.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/render/skies.hpp"
#include "app/render/studio.hpp"

namespace zeroset {
namespace {

constexpr float catcher_radii = 3;          // Of the clip region.
constexpr double usual_reflectance = 0.04;  // Of glass, glaze and plastic.

V3f narrowed(const Vec3& v) { return to_v3(v).as<float>(); }
Vec3 widened(const V3f& v) { return to_vec3(v.as<double>()); }
double brightest_of(const Color& color) { return std::max({color.r, color.g, color.b}); }
double gain_of(const Lighting& lighting) { return std::exp2(lighting.exposure); }

Substance to_substance(const Material& material, const Surface& surface, const Lighting& lighting) {
    constexpr double faintest_coat = 0.005;  // A fainter one is not worth its rays.
    const double reflectance = usual_reflectance * std::min(material.specular / Material{}.specular, 2.0);
    const double slope = std::pow(roughness_of(material), 2);
    return {body_color(material, lighting),
            static_cast<float>(reflectance < faintest_coat || surface.opacity == 0 ? 0 : reflectance),
            static_cast<float>(material.metallic),
            static_cast<float>(slope),
            static_cast<float>(surface.opacity),
            static_cast<float>(surface.transmission)};
}

// Its moments are those of a function of height alone, and of each panel as a small patch.
SkyDome to_dome(const Lighting& lighting, const Vec3& up) {
    const SkyDesign design = design_of(lighting.environment);
    const double gain = gain_of(lighting);
    const Color zenith = design.zenith * gain, horizon = design.horizon * gain, ground = design.ground * gain;
    Color mean = ground / 2.0 + (horizon + zenith) / 4.0;
    glm::dmat3 gradient = glm::outerProduct(0.75 * (horizon - ground) + 0.5 * (zenith - horizon), up);
    for (const Panel& panel : panels_of(lighting)) {
        const Color share = widened(panel.color) * (panel.half_width * panel.half_height / std::numbers::pi);
        const double focus = 1 - (panel.half_width * panel.half_width + panel.half_height * panel.half_height) / 6.0;
        mean += share;
        gradient += glm::outerProduct(3 * focus * share, widened(panel.axis));
    }
    // No direction may get less than nothing.
    for (int channel = 0; channel < 3; ++channel) {
        const double swing = glm::length(glm::transpose(gradient)[channel]);
        for (int axis = 0; axis < 3 && swing > mean[channel]; ++axis) gradient[axis][channel] *= mean[channel] / swing;
    }
    return {narrowed(up),      narrowed(zenith),
            narrowed(horizon), narrowed(ground),
            nullptr,           static_cast<int>(design.panels.size()),
            narrowed(mean),    {narrowed(gradient[0]), narrowed(gradient[1]), narrowed(gradient[2])}};
}

FloorPlane to_floor(const Scene& scene, const ViewSpace& space, double height) {
    const Lighting& lighting = scene.lighting;
    const Clip& clip = scene.clip;
    const bool perspective = scene.camera.projection == Camera::Projection::perspective;
    const bool from_above = scene.camera.position.z > (perspective ? height : scene.camera.target.z);
    if (!lighting.floor || !from_above) return {};
    const V3d normal{space.direction_to_scene({1, 0, 0}).z, space.direction_to_scene({0, 1, 0}).z,
                     space.direction_to_scene({0, 0, 1}).z};
    const V3f middle = space.from_scene({clip.center.x, clip.center.y, height}).as<float>();
    if (lighting.floor_color) return {FloorPlane::Kind::matte, normal.as<float>(), middle, 0};
    const float radius = catcher_radii * (clip.shape == Clip::Shape::box ? std::numbers::sqrt2_v<float> : 1);
    return {FloorPlane::Kind::catcher, normal.as<float>(), middle, 1 / (radius * radius)};
}

// A catcher reflects as much as makes it look like the background, or like the sky's ground if that is brighter.
V3f floor_albedo(const Lighting& lighting, const Studio& studio) {
    if (lighting.floor_color) return working_color(*lighting.floor_color, lighting);
    const SkyDome& sky = studio.optics.sky;
    const V3f& up = studio.optics.floor.normal;
    V3f light = sky.mean + (sky.gradient[0] * up.x + sky.gradient[1] * up.y + sky.gradient[2] * up.z) * (2.F / 3);
    for (int i = 0; i < studio.lamp_count; ++i)
        light = light + studio.lamps[i].color * std::max(dot(studio.lamps[i].place, up), 0.F);
    const Color look = glm::max(widened(studio.background), widened(sky.ground));
    return narrowed(glm::min(look / glm::max(widened(light), 1e-6), 1.0));
}

}  // namespace

double roughness_of(const Material& material) {
    return material.roughness.value_or(std::pow(2 / (material.shininess + 2), 0.25));
}

double passing_light(const Surface& surface, const Lighting& lighting) {
    if (lighting.shading != Lighting::Shading::physical || surface.opacity == 0) return 1 - surface.opacity;
    double passing = 0;
    for (const Material& side : {surface.front, surface.back}) {
        const Substance substance = to_substance(side, surface, lighting);
        const double tint = glm::dot(widened(substance.color), Color{0.2126, 0.7152, 0.0722});
        const double body = 1 - surface.opacity + surface.opacity * (1 - side.metallic) * surface.transmission * tint;
        // Over all angles, the two faces mirror about three times what one does head on.
        passing += body * (1 - 3 * substance.reflectance) / 2;
    }
    return passing;
}

void describe_optics(Studio& studio, const Frame& frame, const ViewSpace& space, double floor_height) {
    const Lighting& lighting = frame.scene.lighting;
    Optics& optics = studio.optics;
    optics.floor = to_floor(frame.scene, space, floor_height);
    optics.sky =
        to_dome(lighting, optics.floor.kind == FloorPlane::Kind::none ? Vec3(0, -1, 0) : widened(optics.floor.normal));
    Color all_light = widened(optics.sky.mean);
    for (int i = 0; i < studio.lamp_count; ++i) {
        studio.lamps[i].color = studio.lamps[i].color * static_cast<float>(gain_of(lighting));
        all_light += widened(studio.lamps[i].color) / 4.0;
    }
    optics.least_light = static_cast<float>(0.3 * brightest_of(all_light) + 1e-6);
    // An even sky shows as it is, however bright.
    const double sky = lighting.environment.even ? brightest_of(widened(optics.sky.mean)) : 0;
    optics.knee = static_cast<float>(std::clamp(sky, 0.7, 0.999));
    const bool first = frame.sample == 0;
    optics.bounces = first ? 4 : max_bounces;
    optics.matte_bounces = first ? 1 : 3;
    optics.least_sampled_slope = first ? 0.15F : least_blurring_slope;
    optics.blur_per_bounce = first ? 0.35F : 0.05F;
    optics.has_strong_mirrors = std::ranges::any_of(frame.scene.surfaces, [](const Surface& surface) {
        return surface.front.metallic > 0 || surface.back.metallic > 0 || surface.transmission > 0;
    });
}

std::vector<Substance> substances_of(const Frame& frame, const Studio& studio) {
    const Lighting& lighting = frame.scene.lighting;
    std::vector<Substance> substances(first_sheet_substance);
    substances[floor_substance] = {floor_albedo(lighting, studio), 0, 0, 1, 1, 0};
    substances[paint_substance] = to_substance({}, {}, lighting);
    for (const Sheet& sheet : frame.geometry.sheets) {
        const Surface& surface = surface_at(frame.scene, sheet.surface);
        const bool one_sided = sheet.even && sheet.odd_program < 0;
        for (const int sign : {1, -1})
            substances.push_back(
                to_substance((one_sided ? sheet.sign : sign) >= 0 ? surface.front : surface.back, surface, lighting));
    }
    return substances;
}

std::vector<Panel> panels_of(const Lighting& lighting) {
    std::vector<Panel> panels;
    for (const SkyDesign::Panel& design : design_of(lighting.environment).panels) {
        const double azimuth = glm::radians(design.azimuth);
        const double elevation = glm::radians(design.elevation);
        const Vec3 right{std::cos(azimuth), 0, std::sin(azimuth)};
        const Vec3 axis = Vec3{right.z, 0, -right.x} * std::cos(elevation) + Vec3{0, -std::sin(elevation), 0};
        const auto half = [](double degrees) { return static_cast<float>(2 * std::sin(glm::radians(degrees) / 4)); };
        panels.push_back({narrowed(axis), narrowed(right), narrowed(glm::cross(axis, right)), half(design.width),
                          half(design.height), narrowed(design.color * gain_of(lighting))});
    }
    return panels;
}

}  // namespace zeroset
