#pragma once

#include "kernels/light/hit_pack.hpp"
#include "kernels/light/lines.hpp"
#include "kernels/view/visible_hit.hpp"

// What only the formulas can tell of a hit: whether the inequalities keep it, which side an even sheet shows, and
// whether a curve covers it. Frames with none of those leave this step out.
// In:  a pack of neighbouring hits, as the tiles left them.
// Out: the same, corrected and completed. This is a RayTeam's work.
namespace zeroset::ZS_TARGET {

ZS_INLINE void resolve_hits(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out, int x,
                            int y, const RayScratch& scratch) {
    Hit hits[float_lanes];
    for (int i = 0; i < float_lanes; ++i) {
        Hit& hit = hits[i] = current_hit(port, out, x + i, y);
        if (hit.z == INFINITY || (field.inequality_count == 0 && !field.sheets[hit.sheet].even)) continue;
        const Ray<double> ray = pixel_ray(port.view, x + i, y);
        const bool was_unsettled = hit.work == Work::unsettled;
        if (!stands(field, port, ray, hit, scratch)) {
            hit = out.layer > 0 ? hit_behind(field, port, out, x + i, y, scratch)
                                : kept_hit_beyond(field, port, ray, hit.z - uncertainty(port.view, hit), scratch);
        }
        if (hit.z != INFINITY) hit.shows_other_side = shows_front(field, ray, hit, scratch) != (hit.sign > 0);
        RayTeam::sync();
        if (RayTeam::rank() != 0) continue;
        if (hit.work == Work::unsettled && !was_unsettled) atomic_add(&out.counters->unsettled, 1);
        out.hit_at(x + i, y) = hit;
    }
    if (studio.curve_count == 0) return;

    const HitPack pack(port.float_view, x, y, 1, [&](int i) { return hits[i]; });
    if (!any(pack.is_hit())) return;
    const FloatCurves in_float(port.float_view, studio, pack.spot);
    const Floats surface =
        by_lane([&](int i) { return hits[i].z == INFINITY ? -1.F : field.sheets[hits[i].sheet].surface; });
    // The last curve lies on top.
    for (int index = studio.curve_count - 1; index >= 0; --index) {
        const CurvePaint& curve = studio.curves[index];
        const MaskOf<Floats> on_it = surface == Floats(static_cast<float>(curve.surface));
        if (!any(on_it)) continue;
        const auto paint = [&](int i) {
            if (hits[i].curve != 0) return;
            hits[i].curve = curve.number;
            if (RayTeam::rank() == 0) out.hit_at(x + i, y) = hits[i];
        };
        const FloatCurves::Verdict verdict = in_float.judge(field.code, curve, on_it);
        for_each_lane(verdict.covered, paint);
        for_each_lane(verdict.unsure, [&](int i) {
            if (covers(field, port.view, curve, pixel_ray(port.view, x + i, y), hits[i], scratch)) paint(i);
        });
    }
}

}  // namespace zeroset::ZS_TARGET
