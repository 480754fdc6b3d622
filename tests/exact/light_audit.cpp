#include "tests/exact/light_audit.hpp"

#include <algorithm>
#include <cstdlib>

namespace zeroset::exact {
namespace {

// Red by the light of one ray a pixel, on black. The lamp is so strong that a grazing ray shows as well as any.
Scene lit_by_one_ray(Scene scene, bool from_sky) {
    const Material material{.color = {1, 0, 0}, .ambient = from_sky ? 0.5 : 0, .diffuse = 1, .specular = 0};
    for (Surface& surface : scene.surfaces) {
        surface.front = surface.back = material;
        surface.color_by = {};
    }
    for (Curve& curve : scene.curves) curve.color = material.color;
    Lighting& lighting = scene.lighting;
    if (lighting.shading != Lighting::Shading::classic) lighting.shading = Lighting::Shading::modern;
    lighting.ink = false;
    lighting.lights.resize(from_sky ? 0 : 1);
    for (Light& light : lighting.lights) light = {light.position, Color{1}, 10};
    lighting.shadows = !from_sky;
    lighting.occlusion = from_sky;
    lighting.background = Color{0};
    lighting.depth_cue.reset();
    return scene;
}

}  // namespace

LightAudit audit_light(Renderer& renderer, const Subject& subject, Size size) {
    LightAudit audit;
    for (const bool from_sky : {true, false}) {
        const Scene scene = lit_by_one_ray(subject.scene, from_sky);
        const auto reds = [&](LightEffort effort, bool exact) {
            std::vector<std::uint32_t> pixels(std::size_t(size.width) * size.height);
            const Frame frame{.scene = scene,
                              .geometry = *subject.geometry(),
                              .size = size,
                              .light_effort = effort,
                              .light_sampling = LightSampling{.stride = 1, .exact = exact}};
            audit.world_cells =
                std::max(audit.world_cells, renderer.draw(frame, {.pixels = pixels.data()}).world_cells);
            std::vector<int> levels(pixels.size());
            std::transform(pixels.begin(), pixels.end(), levels.begin(),
                           [](std::uint32_t pixel) { return pixel & 255; });
            return levels;
        };
        const std::vector<int> open = reds(LightEffort::none, false);
        const std::vector<int> exact = reds(LightEffort::full, true);
        const std::vector<int> from_cells = reds(LightEffort::full, false);
        for (std::size_t i = 0; i < open.size(); ++i) {
            audit.rays += open[i] > 0 ? 1 : 0;
            audit.blocked += exact[i] < open[i] ? 1 : 0;
            audit.differing += std::abs(exact[i] - from_cells[i]) > 1 ? 1 : 0;
        }
    }
    return audit;
}

}  // namespace zeroset::exact
