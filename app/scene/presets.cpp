#include "app/scene/presets.hpp"

#include <array>
#include <vector>

namespace zeroset {
namespace {

Color rgb(unsigned hex) { return Color(hex >> 16U, (hex >> 8U) & 0xFFU, hex & 0xFFU) / 255.0; }

MaterialPreset two_sided(std::string_view name, unsigned front, unsigned back, Material finish, double opacity = 1) {
    MaterialPreset preset{name, finish, finish, opacity};
    preset.front.color = rgb(front);
    preset.back.color = rgb(back);
    return preset;
}

MaterialPreset glass(MaterialPreset preset) {
    preset.transmission = 1;
    return preset;
}

Material metal(double roughness, double tint = 1) {
    return {.ambient = 0.25,
            .diffuse = 0.7,
            .specular = 0.8,
            .shininess = 35,
            .metallic = 1,
            .roughness = roughness,
            .tint = tint};
}

constexpr Material glaze{.diffuse = 0.75, .specular = 0.7, .shininess = 220, .roughness = 0.08};

Lighting physical(Sky::Name sky, unsigned background, std::vector<Light> lights) {
    return {.shading = Lighting::Shading::physical,
            .lights = std::move(lights),
            .softness = 0.22,
            .background = rgb(background),
            .environment = {sky},
            .floor = true};
}

}  // namespace

std::span<const LightingPreset> lighting_presets() {
    static const std::vector<LightingPreset> presets{
        {"plain", {}},
        {"studio", {.shadows = true, .occlusion = true}},
        {"paper",
         {.lights = {{{-0.4, 0.6, 0.9}, Color{1}, 0.85}, {{0.7, 0, 0.7}, Color{1}, 0.35}},
          .shadows = true,
          .softness = 0.3,
          .occlusion = true,
          .background = Color{1}}},
        {"dramatic",
         {.lights = {{{-0.85, 0.6, 0.35}, rgb(0xffe8c7), 1.4}, {{0.9, 0.3, -0.45}, rgb(0x8cb3ff), 1.1}},
          .shadows = true,
          .softness = 0.05,
          .occlusion = true,
          .background = rgb(0x050508)}},
        {"headlight", {.lights = {{{0, 0, 1}, Color{1}, 1}}}},
        {"gallery", physical(Sky::Name::studio, 0xd6d3cd, {{{-0.62, 0.72, 0.42}, rgb(0xfff7ec), 0.72}})},
        {"museum", physical(Sky::Name::studio, 0x24262b,
                            {{{-0.55, 0.75, 0.55}, rgb(0xfff4e4), 0.75}, {{0.85, 0.45, -0.35}, rgb(0xcfe0ff), 0.4}})},
        {"ink", {.shading = Lighting::Shading::blank, .background = Color{1}, .ink = true}},
    };
    return presets;
}

std::span<const MaterialPreset> material_presets() {
    static const std::vector<MaterialPreset> presets{
        {"plastic", Surface{}.front, Surface{}.back},
        two_sided("plaster", 0xefe9dd, 0xc9b99f, {.ambient = 0.35, .diffuse = 0.75, .specular = 0.02, .shininess = 8}),
        two_sided("porcelain", 0xf2f4f7, 0x2c56a8, glaze),
        two_sided("clay", 0xc8694a, 0xe6c9a1, {.diffuse = 0.85, .specular = 0.06, .shininess = 12}),
        two_sided("gold", 0xe8b63c, 0xb4622d, metal(0.16, 0.65)),
        two_sided("jade", 0x3fa983, 0xe3edc9,
                  {.ambient = 0.35, .diffuse = 0.7, .specular = 0.55, .shininess = 120, .roughness = 0.13}),
        glass(two_sided("glass", 0x9fd4ee, 0xf3c9a0,
                        {.diffuse = 0.7, .specular = 0.9, .shininess = 200, .roughness = 0.04}, 0.35)),
        two_sided("brass", 0xfadb9e, 0xeac080, metal(0.26)),
        two_sided("copper", 0xf8c3a6, 0xeaa883, metal(0.2)),
        two_sided("silver", 0xf4f3ef, 0xc3c8d0, metal(0.08)),
        two_sided("steel", 0xc4c7ca, 0x8d98a6, metal(0.34)),
        two_sided("ceramic", 0xb5301f, 0xf3ead8, glaze),
    };
    return presets;
}

void apply_preset(Lighting& lighting, const LightingPreset& preset) { lighting = preset.lighting; }

void apply_preset(Surface& surface, const MaterialPreset& preset) {
    surface.front = preset.front;
    surface.back = preset.back;
    surface.opacity = preset.opacity;
    surface.thickness = 0;
    surface.transmission = preset.transmission;
}

Surface default_surface(int index) {
    constexpr std::array<std::array<unsigned, 2>, 7> later_colors{{
        {0x4fb07a, 0xd9d26a},
        {0xd1495b, 0xf0b7a4},
        {0x8a6fd1, 0xc9c3ee},
        {0x2fb5c0, 0xbfe6df},
        {0xe9c83f, 0x9a7b3c},
        {0xe07bb5, 0x8c4a7a},
        {0xb9c0c9, 0x5f6b7a},
    }};
    Surface surface;
    if (const std::size_t turn = index % (later_colors.size() + 1); turn > 0) {
        surface.front.color = rgb(later_colors[turn - 1][0]);
        surface.back.color = rgb(later_colors[turn - 1][1]);
    }
    return surface;
}

}  // namespace zeroset
