#pragma once

#include "kernels/field/inequalities.hpp"
#include "kernels/view/camera_hit.hpp"

// In:  a hit that the tiles found, or a depth to go on from.
// Out: the first hit that the inequalities keep, and the side of f that it shows.
namespace zeroset::ZS_TARGET {

// How far a camera ray's hit may be from the true zero.
ZS_INLINE double uncertainty(const View<double>& view, const Hit& hit) {
    return (hit.work < Work::in_double ? 0.1 : 2 * ray_tolerance) * view.pixel_at(hit.z) +
           hit.z * (hit.work < Work::in_double ? 0x1p-22 : 0x1p-49);
}

// The first hit beyond `from` that the inequalities keep. Each sheet is followed on its own, because one that is not
// kept may lie just where another is.
ZS_OUTLINE Hit next_kept_hit(const Field& field, const Viewport& port, const Ray<double>& ray, double from,
                             const RayScratch& scratch) {
    Hit nearest{INFINITY, {}, 0, 0, Work::in_double};
    Work work = Work::in_double;
    for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
        Field alone = field;
        alone.sheets += sheet;
        Search search = camera_search(port, ray, from);
        search.to = smaller(search.to, nearest.z * (1 - 0x1p-42));
        for (int skipped = 0; skipped < max_nodes; ++skipped) {
            const Hit hit = nearest_hit(alone, port.view, search, 1, scratch);
            work = harder(work, hit.work);
            if (hit.z == INFINITY) break;
            if (is_kept(field, sheet, ray, hit.z, uncertainty(port.view, hit), scratch)) {
                nearest = hit;
                nearest.sheet = static_cast<std::uint8_t>(sheet);
                break;
            }
            search.from = hit.z + uncertainty(port.view, hit);
            if (skipped + 1 == max_nodes) work = Work::unsettled;
        }
    }
    nearest.work = work;
    return nearest;
}

// A tile's hit stands if the inequalities keep the whole of its bracket. Otherwise the ray is traced alone.
ZS_INLINE Hit first_kept_hit(const Field& field, const Viewport& port, const Ray<double>& ray, const Hit& hit,
                             const RayScratch& scratch) {
    if (field.inequality_count == 0 || hit.z == INFINITY) return hit;
    const double slack = uncertainty(port.view, hit);
    if (is_kept(field, hit.sheet, ray, hit.z - slack, 0, scratch) &&
        is_kept(field, hit.sheet, ray, hit.z + slack, 0, scratch))
        return hit;
    return next_kept_hit(field, port, ray, hit.z - slack, scratch);
}

ZS_INLINE bool shows_front(const Field& field, const Ray<double>& ray, const Hit& hit, const RayScratch& scratch) {
    const Sheet& sheet = field.sheets[hit.sheet];
    if (!sheet.even) return hit.sign > 0;
    return (sheet.odd_program < 0 ? sheet.sign : sign_at(field, sheet.odd_program, ray, hit.z, scratch)) >= 0;
}

}  // namespace zeroset::ZS_TARGET
