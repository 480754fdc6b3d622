#pragma once

#include "kernels/light/floor_plane.hpp"
#include "kernels/light/smooth_light.hpp"
#include "kernels/light/substance.hpp"

// In:  a pack of neighbouring pixels' spots, what they are made of, and the two lattices.
// Out: the light that each sends to the camera, and the part that it lets through from behind.
// Each pixel works out the light in the open for itself, so highlights are sharp; the lattices say what the surface
// changes about that.
namespace zeroset::ZS_TARGET {

struct PhysicalLight {
    Colors added, passed;
};

ZS_INLINE PhysicalLight shade_physical(const Viewport& port, const Studio& studio, const Lattice& scattered, int x,
                                       int y, const Spot<Floats>& spot, const Floats& face,
                                       const SubstancePack& substance, const MaskOf<Floats>& lanes) {
    constexpr float brightest = 6;  // Far into the tone curve's white. More would only make a highlight's edge jagged.
    const Floats zero(0.F);
    const Floats one(1.F);
    const Optics& optics = studio.optics;
    const Ray<Floats> ray = camera_ray(port.float_view, spot.x, spot.y);
    const V3<Floats> incoming = unit(ray.direction);
    const Floats cosine = -dot(incoming, spot.normal);
    const Split split = substance.split(cosine);
    PhysicalLight lit{grey(zero), split.passed};

    if (any(lanes & (peak_of(split.mirrored) > zero))) {
        const V3<Floats> direction = incoming + spot.normal * (cosine * 2.F);
        const GlowPack glow = Neighbours(port.float_view, optics.mirrored, x, y, spot, face).glow({grey(zero), one});
        const Colors open =
            sky_light(optics.sky, direction, substance.blur()) + lamp_light(studio, direction, substance.blur());
        const Colors light = split.mirrored * (open * glow.open + glow.light);
        lit.added = light * (Floats(brightest) / larger(peak_of(light), Floats(brightest)));
    }
    if (!any(lanes & (substance.matte() > zero))) return lit;

    const Colors open = open_irradiance(studio, spot.normal);
    const Colors padded = open + grey(Floats(optics.least_light));
    const Colors unchanged{open.x / padded.x, open.y / padded.y, open.z / padded.z};
    const Colors part = Neighbours(port.float_view, scattered, x, y, spot, face).glow({unchanged, zero}).light;
    const MaskOf<Floats> catches =
        (face == Floats(floor_face)) & MaskOf<Floats>(optics.floor.kind == FloorPlane::Kind::catcher);
    lit.added = choose(catches, grey(zero), lit.added + split.scattered * padded * part);
    if (any(catches)) {
        const Floats strength = floor_cover(optics.floor, ray.at(spot.z));
        const auto shadow = [&](const Floats& got, const Floats& usual) {
            return one - saturated(one - (got + 1e-6F) / (usual + 1e-6F)) * strength;
        };
        Colors left{shadow(part.x, unchanged.x), shadow(part.y, unchanged.y), shadow(part.z, unchanged.z)};
        // Alpha has no colour, and other programs apply it to sRGB levels, not to light.
        if (studio.transparent) left = grey(power(larger(left.y, Floats(1e-6F)), Floats(1 / 2.2F)));
        lit.passed = choose(catches, left, lit.passed);
    }
    return lit;
}

// Scales all three channels alike, which keeps hues, and lets only what is far too bright turn white.
ZS_INLINE Colors tone_mapped(const Colors& light, float knee) {
    const Floats one(1.F);
    const Floats peak = larger(peak_of(light), Floats(knee));
    const Floats shown = one - Floats((1 - knee) * (1 - knee)) / (peak + (1 - 2 * knee));
    return mix(grey(shown), light * (shown / peak), one / ((peak - shown) * 0.3F + 1.F));
}

}  // namespace zeroset::ZS_TARGET
