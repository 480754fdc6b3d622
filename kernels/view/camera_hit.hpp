#pragma once

#include "kernels/field/jet.hpp"
#include "kernels/field/trace.hpp"
#include "kernels/view/camera_ray.hpp"
#include "kernels/view/outputs.hpp"

// In:  a camera ray, and the depth to search from.
// Out: the nearest Hit among several sheets, placed to ray_tolerance, with its normal.
namespace zeroset::ZS_TARGET {

inline constexpr double ray_tolerance = 1e-3;  // Pixel widths.

ZS_INLINE Search camera_search(const Viewport& port, const Ray<double>& ray, double from) {
    Search search{ray,
                  larger(from, port.view.near),
                  INFINITY,
                  ray_tolerance * port.view.pixel,
                  ray_tolerance * port.view.spread,
                  INFINITY};
    clip_ray(port.clip, ray, search.from, search.to);
    return search;
}

// `steady_for` is that of Zero: next to another sheet, differences need steps far below a pixel.
ZS_INLINE Jet jet_at(const Field& field, const View<double>& view, int program, const Ray<double>& ray, double z,
                     const RayScratch& scratch, double steady_for = INFINITY) {
    const double step = larger(smaller(0.25 * ray_tolerance * view.pixel_at(z), 2e-3 * steady_for), z * 0x1p-60);
    return evaluate_jet(field, field.code.programs[program], ray, z, step, scratch);
}

// How far a camera ray's hit may be from the true zero.
ZS_INLINE double uncertainty(const View<double>& view, const Hit& hit) {
    return (hit.work < Work::in_double ? 0.1 : 2 * ray_tolerance) * view.pixel_at(hit.z) + hit.z * 0x1p-49;
}

// A miss if the zero is infinite.
ZS_INLINE Hit hit_at_zero(const Field& field, const View<double>& view, const Ray<double>& ray, int sheet,
                          const Zero& zero, const RayScratch& scratch) {
    if (zero.at == INFINITY) return {INFINITY, {}, 0, 0, zero.work};
    const int sign = zero.sign < 0 ? -1 : 1;
    const Jet jet = jet_at(field, view, field.sheets[sheet].program, ray, zero.at, scratch, zero.steady_for);
    // Of two sheets that the ray's parameter cannot tell apart, this may be the second one's.
    const bool is_second = zero.steady_for < zero.at * 0x1p-44 && dot(jet.gradient, ray.direction) * sign > 0;
    const V3d gradient = is_second ? jet.gradient * -1.0 : jet.gradient;
    // At a singular point itself, the sheet faces the camera.
    const V3d normal = unit(dot(gradient, gradient) > 0 ? gradient : ray.direction * -static_cast<double>(sign));
    const Work work = jet.settled ? zero.work : Work::unsettled;
    return {zero.at, normal.as<float>(), static_cast<std::uint8_t>(sheet), static_cast<std::int8_t>(sign), work};
}

// The nearest zero of the first `sheets` sheets. Of two at the same place, the earlier sheet's.
ZS_INLINE Hit nearest_hit(const Field& field, const View<double>& view, Search search, int sheets,
                          const RayScratch& scratch) {
    Zero nearest{INFINITY, 0, Work::in_double};
    int nearest_sheet = 0;
    Work work = Work::in_double;
    for (int sheet = 0; sheet < sheets && search.from < search.to; ++sheet) {
        const Zero zero = first_zero(field, field.program_of(sheet), search, scratch);
        work = harder(work, zero.work);
        if (zero.at == INFINITY) continue;
        nearest = zero;
        nearest_sheet = sheet;
        search.to = zero.at * (1 - 0x1p-42);
    }
    nearest.work = work;
    return hit_at_zero(field, view, search.ray, nearest_sheet, nearest, scratch);
}

}  // namespace zeroset::ZS_TARGET
