#pragma once

#include "kernels/field/inequalities.hpp"
#include "kernels/light/cast_light.hpp"

// Rays of light through the formula itself. They serve where world cells would be too many, and as those cells' test.
// In:  origins and directions.
// Out: the part of the light that gets through.
namespace zeroset::ZS_TARGET {

// The part of the light that gets from `length` away in `direction` to `origin`.
ZS_OUTLINE float light_passed(const Field& field, const ClipRegion<double>& clip, const Coat* coats, const V3d& origin,
                              const V3f& direction, double length, double pixel, const RayScratch& scratch) {
    Search search{{origin, direction.as<double>()}, 0, length, 0, 0, INFINITY};
    clip_ray(clip, search.ray, search.from, search.to);
    const double start = search.from;
    float passed = 1;
    for (int sheet = 0; sheet < field.sheet_count; ++sheet) {
        const float clearness = coats[field.sheets[sheet].surface].clearness;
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
    const LightOrigins& origins;
    const RayScratch& scratch;

    ZS_INLINE Floats passed(const V3<Floats>& direction, const Floats& length, const MaskOf<Floats>& lanes) const {
        LaneTable<1> parts{};
        for_each_lane(lanes, [&](int i) {
            parts.rows[0][i] = light_passed(field, port.clip, studio.coats, origins.exact[i], lane(direction, i),
                                            lane(length, i), lane(origins.pixel, i), scratch);
        });
        return parts[0];
    }
};

// A RayTeam's work.
ZS_INLINE void cast_exact_light(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                                const Lattice& lattice, int first_column, int row, const RayScratch& scratch) {
    cast_light(port, studio, out, lattice, first_column, row, [&](const LightOrigins& origins) {
        return ExactRays{field, port, studio, origins, scratch};
    });
}

}  // namespace zeroset::ZS_TARGET
