#pragma once

#include "kernels/field/inequalities.hpp"
#include "kernels/view/camera_hit.hpp"
#include "kernels/view/floors.hpp"

// In:  a hit that the tiles found, or a place to go on from.
// Out: the next hit that the inequalities keep, and the side of f that it shows.
namespace zeroset::ZS_TARGET {

// Of the zeros beyond `from` that the inequalities keep, the one of this rank, from 1. The first of `spent_sheet` does
// not count. No zero is passed over, however close to another: each sheet is followed alone, and ties go to the
// earlier.
ZS_OUTLINE Hit kept_hit_beyond(const Field& field, const Viewport& port, const Ray<double>& ray, double from,
                               const RayScratch& scratch, int rank = 1, int spent_sheet = -1) {
    Zero found{INFINITY, 0, Work::in_double};
    int found_sheet = 0;
    Work work = Work::in_double;
    for (double last = -INFINITY; rank > 0 && last != INFINITY; --rank) {
        double least = INFINITY;
        // The sheet of the last rank need not be followed from the start again.
        const int resumed_sheet = last == -INFINITY ? -1 : found_sheet;
        const double resumed_from = found.beyond();
        found.at = INFINITY;
        for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
            Search search = camera_search(port, ray, sheet == resumed_sheet ? resumed_from : from);
            bool spent = sheet == spent_sheet && sheet != resumed_sheet;
            for (int count = 0; count < max_nodes && search.from < search.to; ++count) {
                const Zero zero = first_zero(field, field.program_of(sheet), search, scratch);
                work = harder(work, zero.work);
                const double order = zero.at * (1 + sheet * 0x1p-42);
                if (!(order < least)) break;
                search.from = zero.beyond();
                const double slack = 2 * ray_tolerance * port.view.pixel_at(zero.at) + zero.at * 0x1p-49;
                if (!is_kept(field, sheet, ray, zero.at, slack, scratch)) continue;
                if (!spent && order > last) {
                    least = order;
                    found = zero;
                    found_sheet = sheet;
                    break;
                }
                spent = false;
            }
        }
        last = least;
    }
    found.work = work;
    return hit_at_zero(field, port.view, ray, found_sheet, found, scratch);
}

// The hit of the layer behind a pixel's floor.
ZS_INLINE Hit hit_behind(const Field& field, const Viewport& port, const Outputs& out, int x, int y,
                         const RayScratch& scratch) {
    const auto floor = Floor<float>::load(out, x, y);
    return kept_hit_beyond(field, port, pixel_ray(port.view, x, y), floor.cluster_start, scratch,
                           static_cast<int>(floor.used), static_cast<int>(abs(floor.first_face)) - 1);
}

// A tile's hit stands if the inequalities keep the whole of its bracket. Otherwise the ray is traced alone.
ZS_INLINE bool stands(const Field& field, const Viewport& port, const Ray<double>& ray, const Hit& hit,
                      const RayScratch& scratch) {
    const double slack = uncertainty(port.view, hit);
    return is_kept(field, hit.sheet, ray, hit.z - slack, 0, scratch) &&
           is_kept(field, hit.sheet, ray, hit.z + slack, 0, scratch);
}

ZS_INLINE bool shows_front(const Field& field, const Ray<double>& ray, const Hit& hit, const RayScratch& scratch) {
    const Sheet& sheet = field.sheets[hit.sheet];
    if (!sheet.even) return hit.sign > 0;
    return (sheet.odd_program < 0 ? sheet.sign : sign_at(field, sheet.odd_program, ray, hit.z, scratch)) >= 0;
}

}  // namespace zeroset::ZS_TARGET
