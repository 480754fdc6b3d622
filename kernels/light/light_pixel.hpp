#pragma once

#include "kernels/light/lines.hpp"
#include "kernels/light/shadows.hpp"

// The lighting pass, for every frame that is more than one opaque sheet under plain lamps. It starts from the tiles'
// hits, blends layers from front to back, and averages the passes.
namespace zeroset::ZS_TARGET {

// Premultiplied.
struct Blend {
    V3f color{0, 0, 0};
    float passed = 1;

    ZS_INLINE void add(const Radiance<float>& lit, float clearness) {
        // An invisible sheet only carries curves.
        const float gloss = clearness < 1 ? 1 : 0;
        color = color + (lit.body * (1 - clearness) + lit.highlight * gloss) * passed;
        passed *= clearness;
    }
};

ZS_INLINE float clearness_at(const Coat& coat, const Ray<double>& ray, const Hit& hit) {
    if (coat.thickness == 0 || coat.clearness == 0 || coat.clearness == 1) return coat.clearness;
    const float cosine = abs(dot(hit.normal, unit(ray.direction.as<float>())));
    return power(coat.clearness, smaller(4.F, coat.thickness / cosine));
}

ZS_INLINE void blend_stroke(const Job& job, const StrokeHit& stroke, int x, int y, Blend& blend) {
    if (stroke.z == INFINITY) return;
    const Finish<float> finish{stroke.color, 0.5F, 0.65F, 0.25F, 40};
    blend.add(shade(job, spot_of(job, x, y, {stroke.z, stroke.normal, 0, 1, Work::none}), finish), 0);
}

ZS_INLINE Blend blend_layers(const Job& job, const Ray<double>& ray, Hit hit, int x, int y, const RayScratch& scratch) {
    constexpr float least_seen = 1.F / 512;
    const StrokeHit stroke = nearest_stroke(job, x, y);
    Blend blend;
    for (int layers = 0; layers < job.sheet_count * max_nodes && hit.z < stroke.z; ++layers) {
        const Coat& coat = job.stage.coats[job.sheets[hit.sheet].surface];
        Finish<float> finish = finish_of<float>(coat, shows_front(job, ray, hit, scratch));
        float clearness = clearness_at(coat, ray, hit);
        if (const CurvePaint* curve = curve_at(job, ray, hit, scratch)) {
            finish.color = curve->color;
            clearness = 0;
        }
        if (clearness < 1)
            blend.add(shade(job, spot_of(job, x, y, hit), finish, Shadows(job, ray, hit, x, y, scratch)), clearness);
        if (blend.passed < least_seen) return {blend.color, 0};
        hit = next_kept_hit(job, ray, hit.z + uncertainty(job, hit), scratch);
    }
    blend_stroke(job, stroke, x, y, blend);
    return blend;
}

ZS_INLINE void write_pixel(const Job& job, int index, const Hit& hit, const Blend& blend) {
    const Stage& stage = job.stage;
    if (stage.show_work) {
        const float relief = hit.z == INFINITY ? 1 : 0.6F + 0.4F * abs(hit.normal.z);
        job.pixels[index] = encode_pixel(work_color(static_cast<int>(hit.work)) * relief, false);
        return;
    }
    const auto linear = [&](float value) {
        return stage.classic ? decode_srgb(smaller(value, 1.F)) : smaller(value, 1.F);
    };
    const float alpha = stage.transparent ? 1 - blend.passed : 1;
    const V3f straight =
        stage.transparent ? blend.color * (1 / larger(alpha, 1e-6F)) : blend.color + stage.background * blend.passed;
    Rgba sum{linear(straight.x) * alpha, linear(straight.y) * alpha, linear(straight.z) * alpha, alpha};
    if (stage.sums != nullptr) {
        if (stage.sample > 0) {
            const Rgba before = stage.sums[index];
            sum = {sum.r + before.r, sum.g + before.g, sum.b + before.b, sum.a + before.a};
        }
        stage.sums[index] = sum;
    }
    if (blend.passed == 1 && stage.sample == 0) {
        job.pixels[index] = stage.background_pixel;
        return;
    }
    const V3f mean = V3f{sum.r, sum.g, sum.b} * (1 / larger(sum.a, 1e-6F));
    const float coverage = 255 * sum.a / static_cast<float>(stage.sample + 1) + 0.5F;
    job.pixels[index] = encode_pixel(mean, true, static_cast<std::uint32_t>(coverage));
}

ZS_INLINE bool wants_rays(const Job& job, int x, int y) {
    return job.stage.needs_rays && job.hits[job.index_of(x, y)].z != INFINITY;
}

// One thread's work.
ZS_INLINE void light_without_rays(const Job& job, int x, int y) {
    const int index = job.index_of(x, y);
    const Hit hit = job.hits[index];
    const StrokeHit stroke = nearest_stroke(job, x, y);
    Blend blend;
    if (hit.z < stroke.z) {
        const Coat& coat = job.stage.coats[job.sheets[hit.sheet].surface];
        blend.add(shade(job, spot_of(job, x, y, hit), finish_of<float>(coat, hit.sign > 0)), 0);
    } else {
        blend_stroke(job, stroke, x, y, blend);
    }
    write_pixel(job, index, hit, blend);
}

// A RayTeam's work.
ZS_INLINE void light_with_rays(const Job& job, int x, int y, const RayScratch& scratch) {
    const int index = job.index_of(x, y);
    const Ray<double> ray = pixel_ray(job, x, y);
    const Hit cast = job.hits[index];
    const Hit hit = first_kept_hit(job, ray, cast, scratch);
    const Blend blend = job.stage.show_work ? Blend{} : blend_layers(job, ray, hit, x, y, scratch);
    RayTeam::sync();
    if (RayTeam::rank() != 0) return;

    if (hit.z != cast.z) job.hits[index] = hit;
    if (hit.work == Work::unsettled && cast.work != Work::unsettled) atomic_add(&job.counters->unsettled, 1);
    write_pixel(job, index, hit, blend);
}

}  // namespace zeroset::ZS_TARGET
