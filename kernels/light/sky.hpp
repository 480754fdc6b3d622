#pragma once

#include "kernels/light/studio.hpp"
#include "kernels/platform/lanes.hpp"

// In:  unit directions.
// Out: the light that comes from there if nothing is in the way. `blur` is an angle, and keeps the light's total.
namespace zeroset::ZS_TARGET {

using Colors = V3<Floats>;

ZS_INLINE Colors grey(const Floats& level) { return {level, level, level}; }
ZS_INLINE Colors mix(const Colors& from, const Colors& to, const Floats& part) { return from + (to - from) * part; }
ZS_INLINE Floats peak_of(const Colors& color) { return larger(larger(color.x, color.y), color.z); }
ZS_INLINE V3<Floats> choose(const MaskOf<Floats>& mask, const V3<Floats>& yes, const V3<Floats>& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

// From 0 at -1 to 1 at 1.
ZS_INLINE Floats smooth_step(const Floats& x) {
    const Floats t = saturated(x * 0.5F + 0.5F);
    return t * t * (Floats(3.F) - t - t);
}

ZS_INLINE Colors linear_sky(const SkyDome& sky, const V3<Floats>& direction) {
    return sky.mean.as<Floats>() + sky.gradient[0].as<Floats>() * direction.x +
           sky.gradient[1].as<Floats>() * direction.y + sky.gradient[2].as<Floats>() * direction.z;
}

ZS_INLINE Colors sky_irradiance(const SkyDome& sky, const V3<Floats>& normal) {
    return linear_sky(sky, normal * Floats(2.F / 3));
}

// From this blur on, the sky is its linear part.
inline constexpr float full_blur = 1.2F;

ZS_INLINE Colors sky_light(const SkyDome& sky, const V3<Floats>& direction, const Floats& blur) {
    constexpr float first_fading_blur = 0.3F;
    const Floats per_edge = Floats(1.F) / (blur * 1.5F + 0.06F);
    const Floats height = dot(sky.up.as<Floats>(), direction);
    Colors light =
        mix(sky.ground.as<Floats>(), mix(sky.horizon.as<Floats>(), sky.zenith.as<Floats>(), saturated(height)),
            smooth_step(height * per_edge));
    ZS_NO_UNROLL
    for (int i = 0; i < sky.panel_count; ++i) {
        const Panel& panel = sky.panels[i];
        const Floats facing = dot(panel.axis.as<Floats>(), direction);
        const Floats stretch = inverse_sqrt(larger(facing, Floats(-0.9F)) * 0.5F + 0.5F);
        const auto inside = [&](const V3f& axis, float half) ZS_INLINE_LAMBDA {
            const Floats place = dot(axis.as<Floats>(), direction) * stretch;
            return smooth_step((place + half) * per_edge) - smooth_step((place - half) * per_edge);
        };
        const Floats cover = inside(panel.right, panel.half_width) * inside(panel.up, panel.half_height);
        light = light + panel.color.as<Floats>() * select(facing > Floats(-0.9F), cover, Floats(0.F));
    }
    return mix(light, linear_sky(sky, direction),
               saturated((blur - first_fading_blur) * (1 / (full_blur - first_fading_blur))));
}

// A lamp is a disc. Blurred, it gets the long tails of a rough sheet's highlight.
ZS_INLINE Colors lamp_light(const Studio& studio, const V3<Floats>& direction, const Floats& blur) {
    const float radius = larger(studio.softness, 0.03F);
    const Floats per_spread = Floats(1.F) / (blur * blur + radius * radius);
    const Floats tails = blur * blur * per_spread;
    const Floats per_edge = inverse_sqrt(larger(tails, Floats(0.1F)));
    Colors light = grey(Floats(0.F));
    ZS_NO_UNROLL
    for (int i = 0; i < studio.lamp_count; ++i) {
        const Floats away = (Floats(2.F) - dot(studio.lamps[i].place.as<Floats>(), direction) * 2.F) * per_spread;
        const Floats disc = smooth_step((Floats(1.F) - away) * per_edge);
        const Floats profile = disc + tails * (Floats(1.F) / ((away + 1.F) * (away + 1.F)) - disc);
        light = light + studio.lamps[i].color.as<Floats>() * profile;
    }
    return light * per_spread;
}

// A broad lamp sets slowly.
ZS_INLINE Floats lamp_cosine(const Studio& studio, int lamp, const V3<Floats>& normal) {
    const float dusk = larger(studio.softness * 0.8F, 1e-3F);
    const Floats cosine = dot(studio.lamps[lamp].place.as<Floats>(), normal);
    const Floats risen = larger(cosine + dusk, Floats(0.F));
    return select(cosine < Floats(dusk), risen * risen * (0.25F / dusk), cosine);
}

// What a matte sheet gets from the sky and the lamps in the open.
ZS_INLINE Colors open_irradiance(const Studio& studio, const V3<Floats>& normal) {
    Colors light = sky_irradiance(studio.optics.sky, normal);
    ZS_NO_UNROLL
    for (int i = 0; i < studio.lamp_count; ++i)
        light = light + studio.lamps[i].color.as<Floats>() * lamp_cosine(studio, i, normal);
    return light;
}

}  // namespace zeroset::ZS_TARGET
