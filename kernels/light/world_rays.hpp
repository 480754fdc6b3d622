#pragma once

#include "kernels/light/paths.hpp"
#include "kernels/world/walk.hpp"

// Rays of light through world cells, in float.
// In:  origins and directions.
// Out: the part of the light that gets through, or the first sheet that they meet.
namespace zeroset::ZS_TARGET {

// Bounded says that the field has inequalities.
template <bool Bounded>
class WorldRays {
public:
    ZS_INLINE WorldRays(const Field& field, const Viewport& port, const Studio& studio, const World& world,
                        const LightOrigins& origins)
        : field_(field), port_(port), studio_(studio), world_(world), origin_(origins.rounded), face_(origins.face) {
        LaneTable<3> table;
        for (int i = 0; i < float_lanes; ++i)
            table.set_vector(0, i, world.from_view(origins.exact[i]).template as<float>());
        start_ = table.vector(0);
    }

    ZS_INLINE const V3<Floats>& origin() const { return origin_; }

    ZS_INLINE Floats passed(const V3<Floats>& direction, const Floats& length, const MaskOf<Floats>& lanes) const {
        const Floats zero(0.F);
        const Course course = course_of(direction, length);
        Floats passed = select(lanes, Floats(1.F), zero);
        ZS_NO_UNROLL
        for (int sheet = 0; sheet < field_.sheet_count; ++sheet) {
            const float passing = studio_.coats[field_.sheets[sheet].surface].passing;
            if (passing == 1) continue;
            follow(course, sheet, passed > zero,
                   [&](const MaskOf<Floats>& crossed, const WorldCrossing&) ZS_INLINE_LAMBDA {
                       const Floats left = passed * passing;
                       passed = select(crossed, select(left < Floats(least_light), zero, left), passed);
                       return passed == zero;
                   });
        }
        return passed;
    }

    ZS_INLINE Landing nearest(const V3<Floats>& direction, const Floats& length, const MaskOf<Floats>& lanes) const {
        const Floats zero(0.F);
        Course course = course_of(direction, length);
        Landing landing{zero, zero, direction * Floats(-1.F)};
        ZS_NO_UNROLL
        for (int sheet = 0; sheet < field_.sheet_count; ++sheet) {
            if (studio_.coats[field_.sheets[sheet].surface].passing == 1) continue;
            // Placing a crossing takes long, so that waits until every lane has found its own.
            Piece<Floats, 3> piece{{zero, zero, zero, zero}, zero};
            WorldCrossing first{piece, zero, zero, zero, zero, zero};
            follow(course, sheet, lanes,
                   [&](const MaskOf<Floats>& crossed, const WorldCrossing& crossing) ZS_INLINE_LAMBDA {
                       const auto take = [&](Floats& kept, const Floats& own) { kept = select(crossed, own, kept); };
                       ZS_UNROLL
                       for (int k = 0; k < 4; ++k) take(piece.c[k], crossing.piece.c[k]);
                       take(first.low, crossing.low);
                       take(first.high, crossing.high);
                       take(first.sign, crossing.sign);
                       take(first.start, crossing.start);
                       take(first.length, crossing.length);
                       return crossed;
                   });
            const MaskOf<Floats> met = first.sign != zero;
            if (!any(met)) continue;
            course.to = select(met, first.place(), course.to);
            landing.face = select(met, first.sign * (sheet + 1.F), landing.face);
            const V3<Floats> slope = slope_near(world_.cells, sheet, course.ray.at(select(met, course.to, zero)));
            const auto row = [&](int axis) { return world_.float_rows[axis].template as<Floats>(); };
            const V3<Floats> gradient = row(0) * slope.x + row(1) * slope.y + row(2) * slope.z;
            landing.normal = choose(met & (dot(gradient, gradient) > Floats(1e-20F)),
                                    unit(gradient) * -sign_of(dot(gradient, direction)), landing.normal);
        }
        landing.distance = course.to / course.speed;
        return landing;
    }

    // To where they will start next: in front of this face, or in the open if that is 0.
    ZS_INLINE void move(const V3<Floats>& direction, const Floats& distance, const Floats& face) {
        origin_ = origin_ + direction * distance;
        start_ = start_ + in_world(direction) * distance;
        face_ = face;
    }

private:
    // The part of a ray within the clip region, in world space.
    struct Course {
        Ray<Floats> ray;
        Floats from, to;
        Floats speed;  // Its parameter for a length of 1 in view space.
    };

    ZS_INLINE V3<Floats> in_world(const V3<Floats>& direction) const {
        const auto along = [&](int axis) { return dot(world_.float_rows[axis].template as<Floats>(), direction); };
        return {along(0), along(1), along(2)};
    }

    ZS_INLINE Course course_of(const V3<Floats>& direction, Floats to) const {
        Floats from(0.F);
        clip_ray(port_.float_clip, Ray<Floats>{origin_, direction}, from, to);
        const V3<Floats> run = in_world(direction);
        const Floats speed = sqrt(dot(run, run));
        return {{start_, run * (Floats(1.F) / speed)}, from * speed, to * speed, speed};
    }

    // Like walk(), but without the crossings that the inequalities take away.
    template <class Cross>
    ZS_INLINE void follow(const Course& course, int sheet, const MaskOf<Floats>& lanes, Cross cross) const {
        const Floats zero(0.F);
        const MaskOf<Floats> starts_on_it = (abs(face_) == Floats(sheet + 1.F)) & (course.from == zero);
        walk(world_.cells, sheet, course.ray, course.from, course.to, select(starts_on_it, sign_of(face_), zero), lanes,
             [&](MaskOf<Floats> crossed, const WorldCrossing& crossing) ZS_INLINE_LAMBDA {
                 if constexpr (Bounded) crossed = crossed & is_kept(sheet, course.ray.at(crossing.place()));
                 return cross(crossed, crossing);
             });
    }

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
    V3<Floats> origin_;  // In view space.
    V3<Floats> start_;   // The same in world space.
    Floats face_;
};

template <bool Bounded, bool Physical>
ZS_INLINE void cast_world_light(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                                const Lattice& lattice, const World& world, int first_column, int row) {
    const auto make_rays = [&](const LightOrigins& origins)
                               ZS_INLINE_LAMBDA { return WorldRays<Bounded>(field, port, studio, world, origins); };
    if constexpr (Physical) {
        cast_paths(port, studio, out, lattice, first_column, row, make_rays);
    } else {
        cast_light(port, studio, out, lattice, first_column, row, make_rays);
    }
}

}  // namespace zeroset::ZS_TARGET
