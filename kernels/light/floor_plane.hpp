#pragma once

#include "kernels/light/sky.hpp"
#include "kernels/view/camera_ray.hpp"
#include "kernels/view/outputs.hpp"

// The floor of physical shading, which reaches beyond the clip region and is seen only from above.
namespace zeroset::ZS_TARGET {

inline constexpr float floor_face = floor_sheet + 1;  // See LightSample.

// The ray's parameter there, or infinity.
template <class Lanes>
ZS_INLINE Lanes floor_crossing(const FloorPlane& plane, const Ray<Lanes>& ray) {
    constexpr float horizon = 1e4F;  // Clip radii.
    if (plane.kind == FloorPlane::Kind::none) return Lanes(INFINITY);
    const Lanes sinking = -dot(plane.normal.template as<Lanes>(), ray.direction);
    const Lanes height = dot(plane.normal.template as<Lanes>(), ray.origin) - plane.offset;
    return select((sinking > Lanes(0.F)) & (height < sinking * horizon), height / sinking, Lanes(INFINITY));
}

// How much of its shadow a catcher shows at a point of it. It fades out, so that a picture has no edge on the page.
template <class Lanes>
ZS_INLINE Lanes catcher_strength(const Viewport& port, const FloorPlane& plane, const V3<Lanes>& point) {
    const ClipRegion<float>& clip = port.float_clip;
    const V3f foot = clip.center - plane.normal * (dot(plane.normal, clip.center) - plane.offset);
    const V3<Lanes> away = point - foot.as<Lanes>();
    const Lanes far = dot(away, away) * (1 / (9 * clip.radius * clip.radius));
    const Lanes near = larger(Lanes(1.F) - far, Lanes(0.F));
    return near * near * near * (far * 3.F + 1.F);
}

// The pixel's hit, or the floor if that comes first.
ZS_INLINE Hit hit_or_floor(const Viewport& port, const FloorPlane& plane, int x, int y, const Hit& hit) {
    if (plane.kind == FloorPlane::Kind::none) return hit;
    const View<float>& view = port.float_view;
    const Ray<float> ray = camera_ray(view, static_cast<float>(x) + view.shift_x, static_cast<float>(y) + view.shift_y);
    const float z = floor_crossing(plane, ray);
    if (!(z < static_cast<float>(hit.z))) return hit;
    if (plane.kind == FloorPlane::Kind::catcher && catcher_strength(port, plane, ray.at(z)) == 0) return hit;
    return {z, plane.normal, floor_sheet, 1, Work::none};
}

}  // namespace zeroset::ZS_TARGET
