#pragma once

#include "kernels/light/studio.hpp"
#include "kernels/platform/lanes.hpp"
#include "kernels/view/outputs.hpp"
#include "kernels/view/viewport.hpp"

// In:  a point with its normal and finish, and how much of each lamp and of the sky it sees.
// Out: its colour. The same code shades the tile kernel's packs of pixels and single rays.
namespace zeroset::ZS_TARGET {

ZS_INLINE Floats decode_srgb(const Floats& shown) {
    return select(shown < Floats(0.04045F), shown / 12.92F, power((shown + 0.055F) / 1.055F, Floats(2.4F)));
}

// Red, green, blue and alpha, a byte each.
template <class Lanes>
ZS_INLINE auto encode_pixel(const V3<Lanes>& color, bool linear, std::uint32_t alpha = 255) {
    V3<Lanes> levels{saturated(color.x), saturated(color.y), saturated(color.z)};
    if (linear) {
        const auto shown = [](const Lanes& value) {
            return select(value < Lanes(0.0031308F), value * 12.92F, power(value, Lanes(1 / 2.4F)) * 1.055F - 0.055F);
        };
        levels = {shown(levels.x), shown(levels.y), shown(levels.z)};
    }
    // Adding 2^23 rounds to a whole number, and leaves it in the lowest bits.
    const auto bits = [](const Lanes& level) { return bits_of(level * 255.F + 0x1p23F); };
    return (bits(levels.z) << 16) + (bits(levels.y) << 8) + bits(levels.x) + ((alpha << 24) - bits_of(0x1p23F));
}

template <class Lanes>
ZS_INLINE Finish<Lanes> finish_of(const Coat& coat, const MaskOf<Lanes>& front) {
    if constexpr (Scalar<Lanes>) {
        return coat.sides[front ? 0 : 1];
    } else {
        const auto side = [&](float on_front, float on_back) { return select(front, Lanes(on_front), Lanes(on_back)); };
        const Finish<float>& f = coat.sides[0];
        const Finish<float>& b = coat.sides[1];
        return {{side(f.color.x, b.color.x), side(f.color.y, b.color.y), side(f.color.z, b.color.z)},
                side(f.ambient, b.ambient),
                side(f.diffuse, b.diffuse),
                side(f.specular, b.specular),
                side(f.shininess, b.shininess)};
    }
}

// A point on the ray at (x, y) pixels from the view's axis, and the unit normal on the viewer's side.
template <class Lanes>
struct Spot {
    Lanes x, y, z;
    V3<Lanes> normal;
};

ZS_INLINE Spot<float> spot_of(const View<float>& view, int x, int y, const Hit& hit) {
    return {static_cast<float>(x) + view.shift_x, static_cast<float>(y) + view.shift_y, static_cast<float>(hit.z),
            hit.normal * hit.sign};
}

// Highlights stay apart, since a clear sheet keeps them at full strength.
template <class Lanes>
struct Radiance {
    V3<Lanes> body;
    V3<Lanes> highlight;
};

struct Unshadowed {
    ZS_INLINE float lamp(int /*index*/) const { return 1; }
    ZS_INLINE float sky() const { return 1; }
};

template <class Visibility>
inline constexpr bool is_plain_thread = std::is_same_v<Visibility, Unshadowed>&& float_lanes == 1;

// Unrolled, a GPU reads each lamp straight from the kernel's parameters. With shadows that would be too long.
template <class Visibility, class Visit>
ZS_INLINE void for_each_lamp(const Studio& studio, Visit visit) {
    if constexpr (is_plain_thread<Visibility>) {
        ZS_UNROLL
        for (int i = 0; i < max_lamps; ++i) {
            if (i == studio.lamp_count) break;
            visit(i);
        }
    } else {
        ZS_NO_UNROLL
        for (int i = 0; i < studio.lamp_count; ++i) visit(i);
    }
}

template <class Lanes, class Visibility>
ZS_INLINE Radiance<Lanes> shade_modern(const Studio& studio, const View<float>& view, const Spot<Lanes>& spot,
                                       const Finish<Lanes>& finish, const Visibility& visible) {
    const Lanes zero(0.F);
    const V3<Lanes>& normal = spot.normal;
    const V3<Lanes> ray = unit(V3<Lanes>{spot.x * view.spread, spot.y * view.spread, Lanes(1.F)});
    const Lanes facing = -dot(ray, normal);
    const V3<Lanes> mirrored = ray + normal * (facing + facing);
    // The sky is brighter above, and falls off towards the outline so that forms read without any lamp.
    const Lanes sky = finish.ambient * (facing * 0.35F - normal.y * 0.25F + 0.5F) * visible.sky();
    const Lanes sharpness = finish.shininess * 0.25F + 1e-3F;  // Phong's exponent for about Blinn's highlight.
    V3<Lanes> light{zero, zero, zero};
    V3<Lanes> highlight{zero, zero, zero};
    for_each_lamp<Visibility>(studio, [&](int i) ZS_INLINE_LAMBDA {
        const V3<Lanes> towards = studio.lamps[i].place.as<Lanes>();
        const Lanes cosine = saturated(dot(normal, towards));
        // In a GPU thread the branch would cost more than it saves, unless there is a shadow to look up.
        if (!is_plain_thread<Visibility> && !any(cosine > zero)) return;
        const V3<Lanes> color = studio.lamps[i].color.as<Lanes>() * Lanes(visible.lamp(i));
        const Lanes gloss = power(saturated(dot(mirrored, towards)), sharpness);
        light = light + color * cosine;
        highlight = highlight + color * (gloss * saturated(cosine * 4.F));
    });
    return {finish.color * (light * finish.diffuse + V3<Lanes>{sky, sky, sky}), highlight * finish.specular};
}

// Blinn-Phong with point lamps and no gamma, as SURFER and surf have it.
template <class Lanes, class Visibility>
ZS_INLINE Radiance<Lanes> shade_classic(const Studio& studio, const View<float>& view, const Spot<Lanes>& spot,
                                        const Finish<Lanes>& finish, const Visibility& visible) {
    const Lanes zero(0.F);

    const V3<Lanes> ray{spot.x * view.spread, spot.y * view.spread, Lanes(1.F)};
    Lanes pixel = view.pixel_at(spot.z);
    V3<Lanes> normal = spot.normal;
    if (studio.flat_pixel > 0) {
        const Lanes stretch = pixel / studio.flat_pixel;
        normal = unit(V3<Lanes>{normal.x * stretch, normal.y * stretch, dot(normal, ray)});
        pixel = Lanes(studio.flat_pixel);
    }
    const V3<Lanes> point{spot.x * pixel, spot.y * pixel, spot.z};
    const V3<Lanes> to_eye = unit(studio.has_eye ? studio.eye.as<Lanes>() - point : ray * Lanes(-1.F));
    const Lanes sky = finish.ambient * visible.sky();
    V3<Lanes> light{sky, sky, sky};
    V3<Lanes> highlight{zero, zero, zero};
    ZS_NO_UNROLL
    for (int i = 0; i < studio.lamp_count; ++i) {
        const V3<Lanes> towards = unit(studio.lamps[i].place.as<Lanes>() - point);
        const Lanes cosine = larger(dot(normal, towards), zero);
        if (!any(cosine > zero)) continue;
        const V3<Lanes> color = studio.lamps[i].color.as<Lanes>() * Lanes(visible.lamp(i));
        const Lanes gloss = power(larger(dot(normal, unit(towards + to_eye)), Lanes(1e-9F)), finish.shininess);
        light = light + color * (finish.diffuse * cosine);
        highlight = highlight + color * select(cosine > zero, finish.specular * gloss, zero);
    }
    return {finish.color * light, highlight};
}

template <class Lanes, class Visibility = Unshadowed>
ZS_INLINE Radiance<Lanes> shade(const Studio& studio, const View<float>& view, const Spot<Lanes>& spot,
                                const Finish<Lanes>& finish, const Visibility& visible = {}) {
    const Radiance<Lanes> lit = studio.classic ? shade_classic(studio, view, spot, finish, visible)
                                               : shade_modern(studio, view, spot, finish, visible);
    if (studio.cue_scale == 0) return lit;
    const Lanes cue = saturated(spot.z * studio.cue_scale + studio.cue_bias);
    return {lit.body * cue, lit.highlight * cue};
}

// The whole of a plain frame's shading. `sign` is that of f in front of the spot.
template <class Lanes>
ZS_INLINE auto plain_pixel(const Studio& studio, const View<float>& view, const Spot<Lanes>& spot, const Lanes& sign) {
    const Radiance<Lanes> lit = shade(studio, view, spot, finish_of<Lanes>(studio.first_coat, sign > Lanes(0.F)));
    return encode_pixel(lit.body + lit.highlight, !studio.classic);
}

}  // namespace zeroset::ZS_TARGET
