#pragma once

#include "kernels/light/cast_light.hpp"
#include "kernels/world/walk.hpp"

// Rays of light through world cells, in float.
// In:  origins and directions.
// Out: the part of the light that gets through.
namespace zeroset::ZS_TARGET {

// Bounded says that the field has inequalities.
template <bool Bounded>
class WorldRays {
public:
    ZS_INLINE WorldRays(const Field& field, const Viewport& port, const Studio& studio, const World& world,
                        const LightOrigins& origins)
        : field_(field), port_(port), studio_(studio), world_(world), origins_(origins) {
        LaneTable<3> table;
        for (int i = 0; i < float_lanes; ++i)
            table.set_vector(0, i, world.from_view(origins.exact[i]).template as<float>());
        start_ = table.vector(0);
    }

    ZS_INLINE Floats passed(const V3<Floats>& direction, Floats to, const MaskOf<Floats>& lanes) const {
        const Floats zero(0.F);
        Floats from = zero;
        clip_ray(port_.float_clip, Ray<Floats>{origins_.rounded, direction}, from, to);
        const auto along = [&](int axis) { return dot(world_.float_rows[axis].template as<Floats>(), direction); };
        const V3<Floats> run{along(0), along(1), along(2)};
        const Floats speed = sqrt(dot(run, run));
        const Ray<Floats> ray{start_, run * (Floats(1.F) / speed)};

        Floats passed = select(lanes, Floats(1.F), zero);
        ZS_NO_UNROLL
        for (int sheet = 0; sheet < field_.sheet_count; ++sheet) {
            const float clearness = studio_.coats[field_.sheets[sheet].surface].clearness;
            if (clearness == 1) continue;
            const MaskOf<Floats> starts_on_it = (abs(origins_.face) == Floats(sheet + 1.F)) & (from == zero);
            walk(world_.cells, sheet, ray, from * speed, to * speed, select(starts_on_it, sign_of(origins_.face), zero),
                 passed > zero, [&](MaskOf<Floats> crossed, const WorldCrossing& crossing) ZS_INLINE_LAMBDA {
                     if constexpr (Bounded) crossed = crossed & is_kept(sheet, ray.at(crossing.place()));
                     const Floats left = passed * clearness;
                     passed = select(crossed, select(left < Floats(least_light), zero, left), passed);
                     return passed == zero;
                 });
        }
        return passed;
    }

private:
    // A sheet that is itself a boundary is kept where the cells cannot tell it from that.
    ZS_INLINE MaskOf<Floats> is_kept(int sheet, const V3<Floats>& point) const {
        MaskOf<Floats> kept(true);
        ZS_NO_UNROLL
        for (int i = 0; i < field_.inequality_count; ++i) {
            if ((field_.sheets[sheet].exempt >> i & 1) != 0) continue;
            const bool bounds = (field_.sheets[sheet].bounding >> i & 1) != 0;
            kept = kept & is_positive_near(world_.cells, field_.sheet_count + i, point, bounds ? boundary_reach : 0.F);
        }
        return kept;
    }

    static constexpr float boundary_reach = 0.02F;  // In half sides of a cell.

    const Field& field_;
    const Viewport& port_;
    const Studio& studio_;
    const World& world_;
    const LightOrigins& origins_;
    V3<Floats> start_;
};

template <bool Bounded>
ZS_INLINE void cast_world_light(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                                const Lattice& lattice, const World& world, int first_column, int row) {
    cast_light(port, studio, out, lattice, first_column, row, [&](const LightOrigins& origins) ZS_INLINE_LAMBDA {
        return WorldRays<Bounded>(field, port, studio, world, origins);
    });
}

}  // namespace zeroset::ZS_TARGET
