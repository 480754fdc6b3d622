#pragma once

#include "kernels/rays/camera_hit.hpp"

// What the tiles leave open about a hit: whether the clip's inequalities keep it, and which side of f it shows.
namespace zeroset::ZS_TARGET {

// The sign of a program at a point, or 0 if no precision tells it.
ZS_OUTLINE int sign_at(const Job& job, int program, const Ray<double>& ray, double at, const RayScratch& scratch) {
    const Probe probe{{job.to_program(ray.origin), job.to_program.linear(ray.direction)},
                      at,
                      job.code.stencil(Stencil::zeros),
                      0,
                      1,
                      0,
                      {0, 0, 0}};
    for (Precision precision = Precision::in_double;; precision = raised(precision)) {
        evaluate_points(job.code, job.code.programs[program], probe, precision, scratch);
        if (abs(scratch.values[0]) > scratch.radii[0]) return scratch.values[0] < 0 ? -1 : 1;
        if (precision == Precision::in_wide) return 0;
    }
}

// For a zero of `sheet` within `slack` of `at`. A sheet that is itself a boundary is kept, from whichever side.
ZS_INLINE bool is_kept(const Job& job, int sheet, const Ray<double>& ray, double at, double slack,
                       const RayScratch& scratch) {
    for (int i = 0; i < job.stage.inequality_count; ++i) {
        const auto fails_at = [&](double place) {
            return sign_at(job, job.stage.inequalities[i], ray, place, scratch) < 0;
        };
        const double reach = (job.sheets[sheet].bounding >> i & 1) != 0 ? slack : 0;
        if (fails_at(at - reach) && (reach == 0 || fails_at(at + reach))) return false;
    }
    return true;
}

// How far a camera ray's hit may be from the true zero.
ZS_INLINE double uncertainty(const Job& job, const Hit& hit) {
    return (hit.work < Work::in_double ? 0.1 : 2 * ray_tolerance) * job.view.pixel_at(hit.z) +
           hit.z * (hit.work < Work::in_double ? 0x1p-22 : 0x1p-49);
}

// The first hit beyond `from` that the inequalities keep.
ZS_OUTLINE Hit next_kept_hit(const Job& job, const Ray<double>& ray, double from, const RayScratch& scratch) {
    for (int skipped = 0; skipped < job.sheet_count * max_nodes; ++skipped) {
        const Hit hit = nearest_hit(job, camera_search(job, ray, from), job.sheet_count, scratch);
        if (hit.z == INFINITY || is_kept(job, hit.sheet, ray, hit.z, uncertainty(job, hit), scratch)) return hit;
        from = hit.z + uncertainty(job, hit);
    }
    return {INFINITY, {}, 0, 0, Work::unsettled};
}

// A tile's hit stands if the inequalities keep the whole of its bracket. Otherwise the ray is traced alone.
ZS_INLINE Hit first_kept_hit(const Job& job, const Ray<double>& ray, const Hit& hit, const RayScratch& scratch) {
    if (job.stage.inequality_count == 0 || hit.z == INFINITY) return hit;
    const double slack = uncertainty(job, hit);
    if (is_kept(job, hit.sheet, ray, hit.z - slack, 0, scratch) &&
        is_kept(job, hit.sheet, ray, hit.z + slack, 0, scratch))
        return hit;
    return next_kept_hit(job, ray, hit.z - slack, scratch);
}

ZS_INLINE bool shows_front(const Job& job, const Ray<double>& ray, const Hit& hit, const RayScratch& scratch) {
    const Sheet& sheet = job.sheets[hit.sheet];
    if (!sheet.even) return hit.sign > 0;
    return (sheet.odd_program < 0 ? sheet.sign : sign_at(job, sheet.odd_program, ray, hit.z, scratch)) >= 0;
}

}  // namespace zeroset::ZS_TARGET
