#pragma once

#include "kernels/light/studio.hpp"
#include "kernels/view/visible_hit.hpp"

// Soft shadows and ambient occlusion, by exact rays against the surfaces themselves.
// In:  a hit, and the number of the pass.
// Out: one sample of how much it sees of each lamp and of the sky.
namespace zeroset::ZS_TARGET {

// Scrambles all bits of a pixel's place, for a lattice of offsets would show as stripes.
ZS_INLINE std::uint32_t scrambled(int x, int y) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9e3779b9U ^ static_cast<std::uint32_t>(y) * 0xbb67ae85U;
    bits = (bits ^ bits >> 15) * 0x6a09e667U;
    bits = (bits ^ bits >> 13) * 0x510e527fU;
    return bits ^ bits >> 16;
}

// A point of the unit disc. Over the passes a pixel's points fill the disc evenly, and in one pass neighbours differ.
ZS_INLINE void disc_point(int x, int y, int index, float& across, float& along) {
    // The steps are those of the R2 sequence, in 32-bit fixed point.
    const auto fraction_of = [](std::uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24F; };
    const std::uint32_t start = scrambled(x, y);
    const auto pass = static_cast<std::uint32_t>(index);
    const float radius = sqrt(fraction_of(start + pass * 0xc13fa9a9U));
    const float angle = 6.2831853F * fraction_of((start << 16) + pass * 0x91e10da5U);
    across = radius * fast_cos(angle);
    along = radius * fast_sin(angle);
}

// The vector with these coordinates in a frame whose third axis is the unit vector `axis`.
ZS_INLINE V3f around(const V3f& axis, float across, float along, float up) {
    const V3f first = unit(cross(axis, abs(axis.x) < 0.7F ? V3f{1, 0, 0} : V3f{0, 1, 0}));
    return first * across + cross(axis, first) * along + axis * up;
}

// The part of the light that gets from `length` away in `direction` to `origin`.
ZS_OUTLINE float light_passed(const Field& field, const ClipRegion<double>& clip, const Coat* coats, const V3d& origin,
                              const V3f& direction, double length, double pixel, const RayScratch& scratch) {
    Search search{{origin, direction.as<double>()}, 0, length, 0, 0, INFINITY};
    clip_ray(clip, search.ray, search.from, search.to);
    const double start = search.from;
    float passed = 1;
    for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
        const float clearness = coats[field.sheets[sheet].surface].clearness;
        if (clearness == 1) continue;
        const Program& program = field.program_of(sheet);
        // Where any zero ends the ray, it does not matter where exactly it lies.
        search.tolerance = clearness == 0 && field.inequality_count == 0 ? 4 : 0.1 * pixel;
        search.from = start;
        for (int crossings = 0; crossings < program.degree && search.from < search.to; ++crossings) {
            const double at = first_zero(field, program, search, scratch).at;
            if (at == INFINITY) break;
            if (is_kept(field, sheet, search.ray, at, search.tolerance, scratch)) passed *= clearness;
            if (passed < 0.01F) return 0;
            search.from = at + search.tolerance + at * 0x1p-49;
        }
    }
    return passed;
}

// What shade() asks about one spot.
class Shadows {
public:
    ZS_INLINE Shadows(const Field& field, const Viewport& port, const Studio& studio, const Ray<double>& ray,
                      const Hit& hit, int x, int y, int picture_width, const RayScratch& scratch)
        : field_(field),
          port_(port),
          studio_(studio),
          scratch_(scratch),
          pixel_(port.view.pixel_at(hit.z)),
          // Back along the camera's ray is the one way that is known to be free, even at a singular point.
          origin_(ray.at(hit.z - uncertainty(port.view, hit) - 0.2 * pixel_)),
          normal_(hit.normal * hit.sign),
          x_(x),
          y_(y),
          width_(picture_width) {}

    ZS_INLINE float lamp(int index) const {
        if (!studio_.shadows) return 1;
        const V3f towards =
            studio_.classic ? studio_.lamps[index].place - origin_.as<float>() : studio_.lamps[index].place;
        const float distance = studio_.classic ? sqrt(dot(towards, towards)) : INFINITY;
        V3f direction = studio_.classic ? unit(towards) : towards;
        if (studio_.sample > 0) {  // A moving view shows pass 0 alone, and hard shadows look better than noise.
            float across;
            float along;
            disc_point(x_, y_, studio_.sample, across, along);
            direction = unit(around(direction, across * studio_.softness, along * studio_.softness, 1));
        }
        return light_passed(field_, port_.clip, studio_.coats, origin_, direction, distance, pixel_, scratch_);
    }

    ZS_INLINE float sky() const {
        if (!studio_.occlusion) return 1;
        float across;
        float along;
        disc_point(x_ + 17, y_ + 5, studio_.sample, across, along);
        const V3f direction = around(normal_, across, along, sqrt(larger(1 - across * across - along * along, 1e-3F)));
        const float open = light_passed(field_, port_.clip, studio_.coats, origin_, direction,
                                        smaller(occlusion_reach, pixel_ * width_), pixel_, scratch_);
        return bounced + (sky_gain - bounced) * open;
    }

private:
    static constexpr double occlusion_reach = 0.6;  // Clip radii, or the picture's width if that is less.
    static constexpr float bounced = 0.12F;         // What a hidden sky still gives, for light bounces.
    static constexpr float sky_gain = 1.2F;         // So that occlusion leaves the picture about as bright.

    const Field& field_;
    const Viewport& port_;
    const Studio& studio_;
    const RayScratch& scratch_;
    double pixel_;
    V3d origin_;
    V3f normal_;
    int x_, y_, width_;
};

}  // namespace zeroset::ZS_TARGET
