#pragma once

#include "kernels/rays/visible_hit.hpp"

// Soft shadows and ambient occlusion, by rays against the surfaces themselves.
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
ZS_OUTLINE float light_passed(const Job& job, const V3d& origin, const V3f& direction, double length, double pixel,
                              const RayScratch& scratch) {
    Search search{{origin, direction.as<double>()}, 0, length, 0, 0, INFINITY};
    clip_ray(job.clip, search.ray, search.from, search.to);
    const double start = search.from;
    float passed = 1;
    for (int sheet = 0; sheet < job.sheet_count; ++sheet) {
        const float clearness = job.stage.coats[job.sheets[sheet].surface].clearness;
        if (clearness == 1) continue;
        const Program& program = job.code.programs[job.sheets[sheet].program];
        // Where any zero ends the ray, it does not matter where exactly it lies.
        search.tolerance = clearness == 0 && job.stage.inequality_count == 0 ? 4 : 0.1 * pixel;
        search.from = start;
        for (int crossings = 0; crossings < program.degree && search.from < search.to; ++crossings) {
            const double at = first_zero(job, program, search, scratch).at;
            if (at == INFINITY) break;
            if (is_kept(job, sheet, search.ray, at, search.tolerance, scratch)) passed *= clearness;
            if (passed < 0.01F) return 0;
            search.from = at + search.tolerance + at * 0x1p-49;
        }
    }
    return passed;
}

// What shade() asks about one spot.
class Shadows {
public:
    ZS_INLINE Shadows(const Job& job, const Ray<double>& ray, const Hit& hit, int x, int y, const RayScratch& scratch)
        : job_(job),
          scratch_(scratch),
          pixel_(job.view.pixel_at(hit.z)),
          // Back along the camera's ray is the one way that is known to be free, even at a singular point.
          origin_(ray.at(hit.z - uncertainty(job, hit) - 0.2 * pixel_)),
          normal_(hit.normal * hit.sign),
          x_(x),
          y_(y) {}

    ZS_INLINE float lamp(int index) const {
        const Stage& stage = job_.stage;
        if (!stage.shadows) return 1;
        const V3f towards = stage.classic ? stage.lamps[index].place - origin_.as<float>() : stage.lamps[index].place;
        const float distance = stage.classic ? sqrt(dot(towards, towards)) : INFINITY;
        V3f direction = stage.classic ? unit(towards) : towards;
        if (stage.sample > 0) {  // A moving view shows pass 0 alone, and hard shadows look better than noise.
            float across;
            float along;
            disc_point(x_, y_, stage.sample, across, along);
            direction = unit(around(direction, across * stage.softness, along * stage.softness, 1));
        }
        return light_passed(job_, origin_, direction, distance, pixel_, scratch_);
    }

    ZS_INLINE float sky() const {
        const Stage& stage = job_.stage;
        if (!stage.occlusion) return 1;
        float across;
        float along;
        disc_point(x_ + 17, y_ + 5, stage.sample, across, along);
        const V3f direction = around(normal_, across, along, sqrt(larger(1 - across * across - along * along, 1e-3F)));
        const float open =
            light_passed(job_, origin_, direction, smaller(occlusion_reach, pixel_ * job_.pitch), pixel_, scratch_);
        return bounced + (sky_gain - bounced) * open;
    }

private:
    static constexpr double occlusion_reach = 0.6;  // Clip radii, or the picture's width if that is less.
    static constexpr float bounced = 0.12F;         // What a hidden sky still gives, for light bounces.
    static constexpr float sky_gain = 1.2F;         // So that occlusion leaves the picture about as bright.

    const Job& job_;
    const RayScratch& scratch_;
    double pixel_;
    V3d origin_;
    V3f normal_;
    int x_, y_;
};

}  // namespace zeroset::ZS_TARGET
