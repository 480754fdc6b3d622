#pragma once

#include "kernels/light/sky.hpp"
#include "kernels/view/camera_ray.hpp"
#include "kernels/view/outputs.hpp"

// The floor of physical shading, which reaches beyond the clip region and is seen only from above.
namespace zeroset::ZS_TARGET {

inline constexpr float floor_face = floor_sheet + 1;  // See LightSample.

// How much of the floor is there at a point of its plane, from 1 in the middle to 0 at the edge.
template <class Lanes>
ZS_INLINE Lanes floor_cover(const FloorPlane& plane, const V3<Lanes>& point) {
    const V3<Lanes> away = point - plane.middle.template as<Lanes>();
    const Lanes far = smaller(dot(away, away) * plane.per_squared_radius, Lanes(1.F));
    const Lanes near = Lanes(1.F) - far;
    return near * near * near * (far * 3.F + 1.F);
}

// The ray's parameter there, or infinity.
template <class Lanes>
ZS_INLINE Lanes floor_crossing(const FloorPlane& plane, const Ray<Lanes>& ray) {
    constexpr float horizon = 1e4F;  // Clip radii.
    if (plane.kind == FloorPlane::Kind::none) return Lanes(INFINITY);
    const V3<Lanes> normal = plane.normal.template as<Lanes>();
    const Lanes sinking = -dot(normal, ray.direction);
    const Lanes height = dot(normal, ray.origin - plane.middle.template as<Lanes>());
    const Lanes at = height / sinking;
    return select((sinking > Lanes(0.F)) & (height < sinking * horizon) & (floor_cover(plane, ray.at(at)) > Lanes(0.F)),
                  at, Lanes(INFINITY));
}

// The pixel's hit, or the floor if that comes first.
ZS_INLINE Hit hit_or_floor(const Viewport& port, const FloorPlane& plane, int x, int y, const Hit& hit) {
    if (plane.kind == FloorPlane::Kind::none) return hit;
    const View<float>& view = port.float_view;
    const Ray<float> ray = camera_ray(view, static_cast<float>(x) + view.shift_x, static_cast<float>(y) + view.shift_y);
    const float z = floor_crossing(plane, ray);
    if (!(z < static_cast<float>(hit.z))) return hit;
    return {z, plane.normal, floor_sheet, 1, Work::none};
}

}  // namespace zeroset::ZS_TARGET
