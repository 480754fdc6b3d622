#pragma once

#include "kernels/field/field.hpp"
#include "kernels/platform/lanes.hpp"

// Rays and points against the clip region, which is a ball cut by planes. Nothing here allows for its own rounding.
namespace zeroset::ZS_TARGET {

template <class Lanes>
struct Ray {
    V3<Lanes> origin;
    V3<Lanes> direction;

    ZS_INLINE V3<Lanes> at(const Lanes& t) const { return origin + direction * t; }
};

// Narrows [from, to] to the clip region. If the ray misses it, from >= to afterwards.
template <class Lanes, class T>
ZS_INLINE void clip_ray(const ClipRegion<T>& clip, const Ray<Lanes>& ray, Lanes& from, Lanes& to) {
    const Lanes zero(0.F);
    const V3<Lanes> offset = ray.origin - clip.center.template as<Lanes>();
    const Lanes inverse = Lanes(1.F) / dot(ray.direction, ray.direction);
    const Lanes middle = -dot(offset, ray.direction) * inverse;
    const V3<Lanes> closest = offset + ray.direction * middle;
    const Lanes half = sqrt(larger((Lanes(clip.radius * clip.radius) - dot(closest, closest)) * inverse, zero));
    from = larger(from, middle - half);
    to = smaller(to, middle + half);
    ZS_NO_UNROLL
    for (int i = 0; i < clip.plane_count; ++i) {
        const V3<Lanes> normal = clip.planes[i].normal.template as<Lanes>();
        const Lanes rate = dot(normal, ray.direction);
        const Lanes room = Lanes(clip.planes[i].offset) - dot(normal, ray.origin);
        const Lanes crossing = room / rate;
        to = select(rate > zero, smaller(to, crossing), select((rate == zero) & (room < zero), from, to));
        from = select(rate < zero, larger(from, crossing), from);
    }
}

// At most the distance from the point to the clip boundary; negative outside.
template <class Lanes, class T>
ZS_INLINE Lanes depth_inside(const ClipRegion<T>& clip, const V3<Lanes>& point) {
    const V3<Lanes> offset = point - clip.center.template as<Lanes>();
    Lanes depth = Lanes(clip.radius) - sqrt(dot(offset, offset));
    ZS_NO_UNROLL
    for (int i = 0; i < clip.plane_count; ++i) {
        depth = smaller(depth, Lanes(clip.planes[i].offset) - dot(clip.planes[i].normal.template as<Lanes>(), point));
    }
    return depth;
}

}  // namespace zeroset::ZS_TARGET
