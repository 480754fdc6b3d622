#pragma once

#include "kernels/field/inequalities.hpp"
#include "kernels/light/paths.hpp"
#include "kernels/view/visible_hit.hpp"

// Rays of light through the formula itself. They serve where world cells would be too many, and as those cells' test.
// In:  origins and directions.
// Out: the part of the light that gets through, or the first sheet that they meet.
namespace zeroset::ZS_TARGET {

// The part of the light that gets from `length` away in `direction` to `origin`.
ZS_OUTLINE float light_passed(const Field& field, const ClipRegion<double>& clip, const Coat* coats, const V3d& origin,
                              const V3f& direction, double length, double pixel, const RayScratch& scratch) {
    Search search{{origin, direction.as<double>()}, 0, length, 0, 0, INFINITY};
    clip_ray(clip, search.ray, search.from, search.to);
    const double start = search.from;
    float passed = 1;
    for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
        const float clearness = coats[field.sheets[sheet].surface].passing;
        if (clearness == 1) continue;
        const Program& program = field.program_of(sheet);
        // Where any zero ends the ray, it does not matter where exactly it lies.
        search.tolerance = clearness == 0 && field.inequality_count == 0 ? 4 : 0.1 * pixel;
        search.from = start;
        for (int crossings = 0; crossings < program.degree && search.from < search.to; ++crossings) {
            const Zero zero = first_zero(field, program, search, scratch);
            if (zero.at == INFINITY) break;
            if (is_kept(field, sheet, search.ray, zero.at, search.tolerance, scratch)) passed *= clearness;
            if (passed < least_light) return 0;
            search.from = zero.beyond();
        }
    }
    return passed;
}

struct ExactRays {
    const Field& field;
    const Viewport& port;
    const Studio& studio;
    LightOrigins origins;
    const RayScratch& scratch;
    Floats landed = Floats(0.F);  // The face that nearest() found last.

    ZS_INLINE const V3<Floats>& origin() const { return origins.rounded; }

    ZS_INLINE Floats passed(const V3<Floats>& direction, const Floats& length, const MaskOf<Floats>& lanes) const {
        LaneTable<1> parts{};
        for_each_lane(lanes, [&](int i) {
            parts.rows[0][i] = light_passed(field, port.clip, studio.coats, origins.exact[i], lane(direction, i),
                                            lane(length, i), lane(origins.pixel, i), scratch);
        });
        return parts[0];
    }

    ZS_INLINE Landing nearest(const V3<Floats>& direction, const Floats& length, const MaskOf<Floats>& lanes) {
        LaneTable<5> found{};
        for_each_lane(lanes, [&](int i) {
            const V3f way = lane(direction, i);
            const Hit hit = kept_hit_beyond(field, port, {origins.exact[i], way.as<double>()}, 0, scratch);
            if (!(hit.z < lane(length, i))) return;
            found.set_vector(0, i, hit.normal * (dot(hit.normal, way) > 0 ? -1.F : 1.F));
            found.rows[3][i] = static_cast<float>((hit.sheet + 1) * hit.sign);
            found.rows[4][i] = static_cast<float>(hit.z);
        });
        landed = found[3];
        return {found[3], found[4], found.vector(0)};
    }

    // To a little before the sheet that nearest() has found, or a little behind it if `face` is its other side.
    ZS_INLINE void move(const V3<Floats>& direction, const Floats& distance, const Floats& face) {
        const Floats margin = origins.pixel * 0.05F + distance * 1e-4F;
        const Floats length = distance + select(face == landed, -margin, margin);
        origins.rounded = origins.rounded + direction * length;
        for (int i = 0; i < float_lanes; ++i)
            origins.exact[i] = origins.exact[i] + (lane(direction, i) * lane(length, i)).as<double>();
    }
};

// Its registers are not to count against the other kinds of shading.
ZS_OUTLINE void cast_exact_paths(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                                 const Lattice& lattice, int first_column, int row, const RayScratch& scratch) {
    cast_paths(port, studio, out, lattice, first_column, row, [&](const LightOrigins& origins) {
        return ExactRays{field, port, studio, origins, scratch};
    });
}

// A RayTeam's work. Both lattices of physical shading have the same samples here.
ZS_INLINE void cast_exact_light(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                                const Lattice& lattice, int first_column, int row, const RayScratch& scratch) {
    if (studio.physical) {
        cast_exact_paths(field, port, studio, out, lattice, first_column, row, scratch);
        return cast_exact_paths(field, port, studio, out, studio.optics.mirrored, first_column, row, scratch);
    }
    cast_light(port, studio, out, lattice, first_column, row, [&](const LightOrigins& origins) {
        return ExactRays{field, port, studio, origins, scratch};
    });
}

}  // namespace zeroset::ZS_TARGET
