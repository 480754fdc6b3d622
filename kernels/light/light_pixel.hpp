#pragma once

#include "kernels/light/lines.hpp"
#include "kernels/light/shade.hpp"
#include "kernels/light/shadows.hpp"

// Step 8, for every frame that is more than one opaque sheet under plain lamps.
// In:  the tiles' hits.
// Out: the pixels, with their layers blended from front to back, averaged over the passes so far.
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

class PixelLighter {
public:
    ZS_INLINE PixelLighter(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out)
        : field_(field), port_(port), studio_(studio), out_(out) {}

    ZS_INLINE bool wants_rays(int x, int y) const {
        return studio_.needs_rays && out_.hits[out_.index_of(x, y)].z != INFINITY;
    }

    // One thread's work.
    ZS_INLINE void light_without_rays(int x, int y) const {
        const int index = out_.index_of(x, y);
        const Hit hit = out_.hits[index];
        const StrokeHit stroke = nearest_stroke(port_, studio_, x, y);
        Blend blend;
        if (hit.z < stroke.z) {
            const Coat& coat = studio_.coats[field_.sheets[hit.sheet].surface];
            blend.add(shade(studio_, port_.float_view, spot_of(port_.float_view, x, y, hit),
                            finish_of<float>(coat, hit.sign > 0)),
                      0);
        } else {
            blend_stroke(stroke, x, y, blend);
        }
        write_pixel(index, hit, blend);
    }

    // A RayTeam's work.
    ZS_INLINE void light_with_rays(int x, int y, const RayScratch& scratch) const {
        const int index = out_.index_of(x, y);
        const Ray<double> ray = pixel_ray(port_.view, x, y);
        const Hit cast = out_.hits[index];
        const Hit hit = first_kept_hit(field_, port_, ray, cast, scratch);
        const Blend blend = studio_.show_work ? Blend{} : blend_layers(ray, hit, x, y, scratch);
        RayTeam::sync();
        if (RayTeam::rank() != 0) return;

        if (hit.z != cast.z) out_.hits[index] = hit;
        if (hit.work == Work::unsettled && cast.work != Work::unsettled) atomic_add(&out_.counters->unsettled, 1);
        write_pixel(index, hit, blend);
    }

private:
    ZS_INLINE void blend_stroke(const StrokeHit& stroke, int x, int y, Blend& blend) const {
        if (stroke.z == INFINITY) return;
        const Finish<float> finish{stroke.color, 0.5F, 0.65F, 0.25F, 40};
        blend.add(shade(studio_, port_.float_view,
                        spot_of(port_.float_view, x, y, {stroke.z, stroke.normal, 0, 1, Work::none}), finish),
                  0);
    }

    ZS_INLINE Blend blend_layers(const Ray<double>& ray, Hit hit, int x, int y, const RayScratch& scratch) const {
        constexpr float least_seen = 1.F / 512;
        const StrokeHit stroke = nearest_stroke(port_, studio_, x, y);
        Blend blend;
        for (int layers = 0; layers < field_.sheet_count * max_nodes && hit.z < stroke.z; ++layers) {
            const Coat& coat = studio_.coats[field_.sheets[hit.sheet].surface];
            Finish<float> finish = finish_of<float>(coat, shows_front(field_, ray, hit, scratch));
            float clearness = clearness_at(coat, ray, hit);
            if (const CurvePaint* curve = curve_at(field_, port_.view, studio_, ray, hit, scratch)) {
                finish.color = curve->color;
                clearness = 0;
            }
            if (clearness < 1)
                blend.add(shade(studio_, port_.float_view, spot_of(port_.float_view, x, y, hit), finish,
                                Shadows(field_, port_, studio_, ray, hit, x, y, out_.pitch, scratch)),
                          clearness);
            if (blend.passed < least_seen) return {blend.color, 0};
            hit = next_kept_hit(field_, port_, ray, hit.z + uncertainty(port_.view, hit), scratch);
        }
        blend_stroke(stroke, x, y, blend);
        return blend;
    }

    ZS_INLINE void write_pixel(int index, const Hit& hit, const Blend& blend) const {
        if (studio_.show_work) {
            const float relief = hit.z == INFINITY ? 1 : 0.6F + 0.4F * abs(hit.normal.z);
            out_.pixels[index] = encode_pixel(work_color(static_cast<int>(hit.work)) * relief, false);
            return;
        }
        const auto linear = [&](float value) {
            return studio_.classic ? decode_srgb(smaller(value, 1.F)) : smaller(value, 1.F);
        };
        const float alpha = studio_.transparent ? 1 - blend.passed : 1;
        const V3f straight = studio_.transparent ? blend.color * (1 / larger(alpha, 1e-6F))
                                                 : blend.color + studio_.background * blend.passed;
        Rgba sum{linear(straight.x) * alpha, linear(straight.y) * alpha, linear(straight.z) * alpha, alpha};
        if (out_.sums != nullptr) {
            if (studio_.sample > 0) {
                const Rgba before = out_.sums[index];
                sum = {sum.r + before.r, sum.g + before.g, sum.b + before.b, sum.a + before.a};
            }
            out_.sums[index] = sum;
        }
        if (blend.passed == 1 && studio_.sample == 0) {
            out_.pixels[index] = studio_.background_pixel;
            return;
        }
        const V3f mean = V3f{sum.r, sum.g, sum.b} * (1 / larger(sum.a, 1e-6F));
        const float coverage = 255 * sum.a / static_cast<float>(studio_.sample + 1) + 0.5F;
        out_.pixels[index] = encode_pixel(mean, true, static_cast<std::uint32_t>(coverage));
    }

    const Field& field_;
    const Viewport& port_;
    const Studio& studio_;
    const Outputs& out_;
};

}  // namespace zeroset::ZS_TARGET
