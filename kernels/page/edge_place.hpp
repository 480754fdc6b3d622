#pragma once

#include "kernels/field/evaluate.hpp"
#include "kernels/page/hit_row.hpp"

// In:  a row whose hit 0 is on a sheet that ends, folds or meets another before hit 1.
// Out: how far towards hit 1 it does so. Each cause has a measure that falls evenly to 0 there.
namespace zeroset::ZS_TARGET {

// Exact for a round fold.
ZS_INLINE float silhouette_place(const HitRow& row) {
    if (!row.is_joined(-1)) return INFINITY;
    const float here = row.facing(0) * row.facing(0);
    const float fall = row.facing(-1) * row.facing(-1) - here;
    return fall > 0 ? here / fall : INFINITY;
}

// Where the two tangent planes meet.
ZS_INLINE float crease_place(const HitRow& row) {
    if (!row.is_hit(1)) return INFINITY;
    const float depth = row.chord(0).depth;
    const float place = (depth - row.slope(1)) / (row.slope(0) - row.slope(1));
    return place > -0.5F ? place : INFINITY;
}

// Where the tangent plane leaves the clip region, or what the inequalities keep.
ZS_INLINE float rim_place(const Field& field, const Viewport& port, const HitRow& row) {
    const Hit& hit = row.hit(0);
    const V3d here = pixel_ray(port.view, row.x(0), row.y(0)).at(hit.z);
    const V3f run = (row.step() + row.ray(0) * row.slope(0)) * port.float_view.pixel_at(static_cast<float>(hit.z));
    float place = INFINITY;
    const auto try_wall = [&](const V3f& outward, double room) {
        // A sheet that lies in a wall does not end there.
        const V3f line = cross(outward, hit.normal);
        const float rate = dot(outward, run);
        if (dot(line, line) > 1e-3F && rate > 0) place = smaller(place, static_cast<float>(room) / rate);
    };
    const ClipRegion<double>& clip = port.clip;
    const V3d offset = here - clip.center;
    const auto per_radius = 1 / static_cast<float>(clip.radius);
    try_wall(offset.as<float>() * per_radius, (clip.radius * clip.radius - dot(offset, offset)) * (per_radius / 2));
    ZS_NO_UNROLL
    for (int i = 0; i < clip.plane_count; ++i)
        try_wall(clip.planes[i].normal.as<float>(), clip.planes[i].offset - dot(clip.planes[i].normal, here));

    const Sheet& sheet = field.sheets[hit.sheet];
    ZS_NO_UNROLL
    for (int i = 0; i < field.inequality_count; ++i) {
        if (((sheet.exempt | sheet.bounding) >> i & 1) != 0) continue;
        double values[2];
        ZS_NO_UNROLL
        for (int end = 0; end < 2; ++end) {
            const V3d point = field.to_program(here + run.as<double>() * end);
            Ball<double> slots[max_slots];
            slots[0] = {point.x, 0};
            slots[1] = {point.y, 0};
            slots[2] = {point.z, 0};
            values[end] = evaluate(field.code, field.code.programs[field.inequalities[i]], slots).mid;
        }
        if (values[1] < values[0]) place = smaller(place, static_cast<float>(values[0] / (values[0] - values[1])));
    }
    return place;
}

// Towards a fold the slope grows as 1 over the square root of the distance, however tight and tilted the fold is.
// Towards a cuspidal edge it changes as that root itself. The last three changes tell which it is, and how far.
struct SlopeLaw {
    float place = INFINITY;
    bool is_fold = false;

    ZS_INLINE explicit SlopeLaw(const HitRow& row) {
        ZS_NO_UNROLL
        for (int i = 1; i <= 3; ++i) {
            if (!row.is_joined(-i)) return;
        }
        const float middle = row.slope(-1) - row.slope(-2);
        const float ratio = (row.slope(0) - row.slope(-1)) / middle;
        const float earlier_ratio = middle / (row.slope(-2) - row.slope(-3));
        const float turn_squared = row.chord(-1).turn_squared;
        if (!(turn_squared > 1e-6F && earlier_ratio > 1 && ratio > earlier_ratio)) return;
        is_fold = earlier_ratio > 1.5F && turn_squared > 4e-4F;
        const auto law = [&](float distance) { return is_fold ? inverse_sqrt(distance) : sqrt(distance); };
        place = 0.5F;
        ZS_NO_UNROLL
        for (int halvings = 2; halvings < 8; ++halvings) {
            const bool is_nearer = ratio > (law(place) - law(place + 1)) / (law(place + 1) - law(place + 2));
            place += (is_nearer ? -1.F : 1.F) / static_cast<float>(1 << halvings);
        }
        // Even a ratio too small for any place in the crack has led to its end.
        is_fold = is_fold && ratio > 2;
    }
};

ZS_INLINE float edge_place(const Field& field, const Viewport& port, const HitRow& row) {
    constexpr float farthest = 1.5F;  // An estimate beyond this is not of this edge.
    const SlopeLaw law(row);
    const float fold = law.is_fold ? law.place : silhouette_place(row);
    float place = smaller(smaller(fold, crease_place(row)), rim_place(field, port, row));
    if (!(place < farthest)) place = law.place;
    return place < farthest ? saturated(place) : 0.5F;
}

}  // namespace zeroset::ZS_TARGET
