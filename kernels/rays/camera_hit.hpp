#pragma once

#include "kernels/rays/camera_ray.hpp"
#include "kernels/rays/trace.hpp"

// Hits of single camera rays: for doubtful pixels, and for the sheets behind the first.
namespace zeroset::ZS_TARGET {

inline constexpr double ray_tolerance = 1e-3;  // Pixel widths.

ZS_INLINE Search camera_search(const Job& job, const Ray<double>& ray, double from) {
    Search search{
        ray,     larger(from, job.view.near), INFINITY, ray_tolerance * job.view.pixel, ray_tolerance * job.view.spread,
        INFINITY};
    clip_ray(job.clip, ray, search.from, search.to);
    return search;
}

ZS_INLINE Work harder(Work a, Work b) { return a > b ? a : b; }

// `steady_for` is that of Zero: next to another sheet, differences need steps far below a pixel.
ZS_INLINE Jet jet_at(const Job& job, int program, const Ray<double>& ray, double z, const RayScratch& scratch,
                     double steady_for = INFINITY) {
    const double step = larger(smaller(0.25 * ray_tolerance * job.view.pixel_at(z), 2e-3 * steady_for), z * 0x1p-60);
    return evaluate_jet(job, job.code.programs[program], ray, z, step, Precision::in_double, scratch);
}

// The nearest zero of the first `sheets` sheets. Of two at the same place, the earlier sheet's.
ZS_INLINE Hit nearest_hit(const Job& job, Search search, int sheets, const RayScratch& scratch) {
    Hit hit{INFINITY, {}, 0, 0, Work::in_double};
    double steady_for = INFINITY;
    for (int sheet = 0; sheet < sheets && search.from < search.to; ++sheet) {
        const Zero zero = first_zero(job, job.code.programs[job.sheets[sheet].program], search, scratch);
        hit.work = harder(hit.work, zero.work);
        if (zero.at == INFINITY) continue;
        hit = {
            zero.at, {}, static_cast<std::uint8_t>(sheet), static_cast<std::int8_t>(zero.sign < 0 ? -1 : 1), hit.work};
        steady_for = zero.steady_for;
        search.to = zero.at * (1 - 0x1p-42);
    }
    if (hit.z == INFINITY) return hit;
    V3d gradient = jet_at(job, job.sheets[hit.sheet].program, search.ray, hit.z, scratch, steady_for).gradient;
    // Of two sheets that the ray's parameter cannot tell apart, this may be the second one's.
    if (dot(unit(gradient), search.ray.direction) * hit.sign > 0.01) gradient = gradient * -1.0;
    // At a singular point itself, the sheet faces the camera.
    hit.normal = unit(dot(gradient, gradient) > 0 ? gradient : search.ray.direction * -static_cast<double>(hit.sign))
                     .as<float>();
    return hit;
}

// Traces one of job.doubts_to_trace().
ZS_INLINE void settle_doubt(const Job& job, int index, const RayScratch& scratch) {
    const CellGrid& grid = job.grid;
    const OpenDoubt doubt =
        job.looks_again()
            ? job.open_doubts[index]
            : OpenDoubt{job.doubts[index].pixel, grid.first_z + (job.doubts[index].slab - 0.02) * grid.slab, INFINITY};
    const int x = job.area.x + doubt.pixel % job.area.width;
    const int y = job.area.y + doubt.pixel / job.area.width;
    const double pixel = job.view.pixel_at(doubt.from);
    if (job.sheet > 0 && job.hits[job.index_of(x, y)].z < doubt.from - 0.1 * pixel) return;

    // The earlier sheets are traced again, since their hit is only known to a part of a pixel.
    Search search = camera_search(job, pixel_ray(job, x, y), job.sheet > 0 ? doubt.from - 0.2 * pixel : doubt.from);
    search.to = smaller(search.to, doubt.to);
    if (grid.screened) search.first_step = (grid.built ? 1.05 : 8) * grid.slab;
    const Hit hit = nearest_hit(job, search, job.sheet + 1, scratch);
    if (hit.z == INFINITY && doubt.to != INFINITY) return;
    RayTeam::sync();
    if (RayTeam::rank() != 0) return;

    if (hit.work == Work::unsettled) atomic_add(&job.counters->unsettled, 1);
    write_settled(job, x, y, hit);
}

}  // namespace zeroset::ZS_TARGET
