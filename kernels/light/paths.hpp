#pragma once

#include "kernels/light/cast_light.hpp"
#include "kernels/light/floor_plane.hpp"
#include "kernels/light/substance.hpp"

// The rays of physical shading.
// In:  the hits under a pack of a lattice's samples.
// Out: Lattice::cast and Lattice::glow, from one path each. Beyond its first sheet a path never chooses by chance
//      whether to be mirrored, scattered or let through, which would speckle. It does what its sheet mostly does.
namespace zeroset::ZS_TARGET {

// From a point of the unit disc to one of the cap of this height around `axis`, keeping areas in proportion.
ZS_INLINE V3<Floats> on_cap(const V3<Floats>& axis, const Floats& height, const Floats& x, const Floats& y) {
    const Floats drop = (x * x + y * y) * height;
    const Floats widening = sqrt(larger(height * (Floats(2.F) - drop), Floats(0.F)));
    return around(axis, x * widening, y * widening, Floats(1.F) - drop);
}

// What goes into a sheet comes out again, so that no light is lost.
ZS_INLINE V3<Floats> kept_above(const V3<Floats>& direction, const V3<Floats>& normal) {
    return direction - normal * (smaller(dot(direction, normal), Floats(0.F)) * 2.F);
}

// Off one of the facets that the ray can see, of a sheet with GGX's distribution. Stretched to a slope of 1, their
// normals lie halfway between the way back and an even point of a cap.
ZS_INLINE V3<Floats> mirror_direction(const V3<Floats>& incoming, const V3<Floats>& normal, const Floats& slope,
                                      const MaskOf<Floats>& rough, const Floats& x, const Floats& y) {
    V3<Floats> facet = normal;
    if (any(rough)) {
        const auto stretched = [&](const V3<Floats>& v) { return unit(mix(normal * dot(v, normal), v, slope)); };
        const V3<Floats> back = stretched(incoming * Floats(-1.F));
        facet = choose(rough, stretched(on_cap(normal, dot(back, normal) + 1.F, x, y) + back + normal * Floats(1e-5F)),
                       normal);
    }
    return kept_above(incoming - facet * (dot(incoming, facet) * 2.F), normal);
}

// Rays has passed(), nearest() and move(); see world_rays.hpp.
template <class Rays>
class Path {
public:
    ZS_INLINE Path(const Studio& studio, const LatticePack& pack, Rays& rays, const MaskOf<Floats>& lanes)
        : studio_(studio),
          optics_(studio.optics),
          pack_(pack),
          rays_(rays),
          normal_(pack.hits.spot.normal),
          alive_(lanes) {}

    // `importance` is how much the first sheet mirrors.
    ZS_INLINE void start_mirrored(const V3<Floats>& incoming, const SubstancePack& substance,
                                  const Floats& importance) {
        direction_ = incoming;
        slope_ = substance.slope;
        least_weight_ = Floats(least_weight) / importance;
        mirrors_ = alive_;
    }

    ZS_INLINE void start_scattered() { scatters_ = alive_; }

    ZS_INLINE void follow(const ClipRegion<float>& clip) {
        ZS_NO_UNROLL
        for (int bounce = 0; any(alive_); ++bounce) {
            const LaneTable<4> disc = pack_.disc(bounce);
            const MaskOf<Floats> lit = alive_ & scatters_;
            if (any(lit)) add_lamps(lit, disc[0], disc[1], bounce == 0);
            if (bounce > 0) end_where_spent(bounce);
            if (!any(alive_)) return;
            turn(disc[2], disc[3]);
            if (bounce == 0 && optics_.floor.kind != FloorPlane::Kind::none) aim_at_surface(clip, disc[2], disc[3]);
            fly(bounce == 0);
        }
    }

    // But for the part of a mirrored path that is open() to the sky: each pixel has a sharper picture of that.
    ZS_INLINE const Colors& light() const { return light_; }
    ZS_INLINE const Floats& open() const { return open_; }
    ZS_INLINE const MaskOf<Floats>& took_chances() const { return took_chances_; }

private:
    static constexpr float least_weight = 0.02F;
    static constexpr float blur_per_chance = 0.1F;  // Besides Optics::blur_per_bounce.

    ZS_INLINE void add(const MaskOf<Floats>& lanes, const Colors& light) {
        light_ = choose(lanes, light_ + weight_ * light, light_);
    }

    // A ray to each lamp, or to one that is chosen by how much it may give.
    ZS_INLINE void add_lamps(const MaskOf<Floats>& lanes, const Floats& x, const Floats& y, bool each) {
        const Floats zero(0.F);
        ZS_NO_UNROLL
        for (int ray = 0; ray < (each ? studio_.lamp_count : smaller(studio_.lamp_count, 1)); ++ray) {
            V3<Floats> towards = studio_.lamps[ray].place.as<Floats>();
            Colors light = studio_.lamps[ray].color.as<Floats>() * lamp_cosine(studio_, ray, normal_);
            const Floats radius = (each ? Floats(1.F) : choose_lamp(x * x + y * y, towards, light)) * studio_.softness;
            const V3<Floats> direction =
                kept_above(unit(around(towards, x * radius, y * radius, Floats(1.F))), normal_);
            light = light * (Floats(1.F) - cover_at(direction, floor_at(direction)));
            const MaskOf<Floats> wanted = lanes & (peak_of(light) > zero);
            if (any(wanted)) add(wanted, light * rays_.passed(direction, Floats(INFINITY), wanted));
        }
    }

    // The choice uses up the disc point's distance from the centre. Returns the factor that makes it even again.
    ZS_INLINE Floats choose_lamp(const Floats& chance, V3<Floats>& towards, Colors& light) const {
        Floats left = smaller(chance, Floats(0.9999F));
        Floats total(0.F);
        Floats chosen(1.F);
        ZS_NO_UNROLL
        for (int i = 0; i < studio_.lamp_count; ++i) {
            const Lamp& lamp = studio_.lamps[i];
            const Colors own = lamp.color.as<Floats>() * lamp_cosine(studio_, i, normal_);
            const Floats promise = peak_of(own) + 1e-9F;
            total += promise;
            const Floats share = promise / total;
            const MaskOf<Floats> takes = left < share;
            left =
                smaller(select(takes, left, left - share) / select(takes, share, Floats(1.F) - share), Floats(0.9999F));
            towards = choose(takes, lamp.place.as<Floats>(), towards);
            light = choose(takes, own, light);
            chosen = select(takes, promise, chosen);
        }
        light = light * (total / chosen);
        return sqrt(left / larger(chance, Floats(1e-9F)));
    }

    // An ended path takes half of what it sees to be sky and half to be sheets like its own. That is exact for white.
    ZS_INLINE void end_where_spent(int bounce) {
        const MaskOf<Floats> ends =
            alive_ & (MaskOf<Floats>(bounce >= optics_.bounces) | (peak_of(weight_) < least_weight_) |
                      (scatters_ & (matte_bounces_ >= Floats(static_cast<float>(optics_.matte_bounces)))));
        if (!any(ends)) return;
        const auto returned = [](const Floats& albedo) { return Floats(1.F) / (Floats(2.F) - albedo); };
        add(ends, sky_irradiance(optics_.sky, normal_) *
                      Colors{returned(around_.x), returned(around_.y), returned(around_.z)});
        alive_ = alive_ & !ends;
    }

    ZS_INLINE void turn(const Floats& x, const Floats& y) {
        if (any(alive_ & mirrors_))
            direction_ = choose(
                mirrors_,
                mirror_direction(direction_, normal_, slope_, slope_ >= Floats(optics_.least_sampled_slope), x, y),
                direction_);
        if (any(alive_ & scatters_))
            direction_ = choose(
                scatters_, around(normal_, x, y, sqrt(larger(Floats(1.F) - x * x - y * y, Floats(1e-3F)))), direction_);
        direction_ = unit(direction_);
        blur_ = select(scatters_, Floats(full_blur), select(mirrors_, larger(blur_, slope_ * 2.F), blur_));
        sees_lamps_ = mirrors_ | (sees_lamps_ & !scatters_);  // A scattered path has had its rays to them.
        took_chances_ = took_chances_ | (alive_ & mirrors_ & (slope_ >= Floats(least_blurring_slope)));
    }

    // From far out on the floor, few rays would meet the surface. So they all go towards it, and count only how its
    // light differs from that of the sky behind it.
    ZS_INLINE void aim_at_surface(const ClipRegion<float>& clip, const Floats& x, const Floats& y) {
        const V3<Floats> to_centre = clip.center.as<Floats>() - rays_.origin();
        const Floats sine_squared = Floats(clip.radius * clip.radius) / dot(to_centre, to_centre);
        const MaskOf<Floats> aims = alive_ & (pack_.hits.face == Floats(floor_face)) & (sine_squared < Floats(0.8F));
        if (!any(aims)) return;
        const Floats height = sine_squared / (sqrt(larger(Floats(1.F) - sine_squared, Floats(0.F))) + 1.F);
        direction_ = choose(aims, on_cap(unit(to_centre), height, x, y), direction_);
        add(aims, sky_irradiance(optics_.sky, normal_));
        const Floats cosine = dot(direction_, normal_);
        weight_ = choose(aims, grey(height * 2.F * saturated(cosine)), weight_);
        add(aims, linear_sky(optics_.sky, direction_) * Floats(-1.F));
        alive_ = alive_ & !(aims & (cosine <= Floats(0.F)));
    }

    ZS_INLINE Floats floor_at(const V3<Floats>& direction) const {
        return floor_crossing(optics_.floor, Ray<Floats>{rays_.origin(), direction});
    }

    ZS_INLINE Floats cover_at(const V3<Floats>& direction, const Floats& to_floor) const {
        const MaskOf<Floats> meets = to_floor < Floats(INFINITY);
        const Floats none(0.F);
        return any(meets) ? select(meets, floor_cover(optics_.floor, rays_.origin() + direction * to_floor), none)
                          : none;
    }

    // What comes from the open, where the path has no chance of finding a small bright spot.
    ZS_INLINE void add_open_light(const MaskOf<Floats>& lanes, const V3<Floats>& direction, const Floats& blur,
                                  const MaskOf<Floats>& with_lamps, const Colors& part) {
        if (!any(lanes)) return;
        add(lanes, part * (any(lanes & (blur < Floats(full_blur))) ? sky_light(optics_.sky, direction, blur)
                                                                   : linear_sky(optics_.sky, direction)));
        if (any(lanes & with_lamps))
            add(lanes & with_lamps, part * lamp_light(studio_, direction, smaller(blur, Floats(0.6F))));
    }

    ZS_INLINE void fly(bool first) {
        const Floats zero(0.F);
        const Floats to_floor = larger(floor_at(direction_), zero);
        const Landing landing = rays_.nearest(direction_, to_floor, alive_);
        const MaskOf<Floats> on_sheet = landing.face != zero;
        const Floats stopped = select(on_sheet, Floats(1.F), cover_at(direction_, to_floor));
        const MaskOf<Floats> left_to_pixels = mirrors_ & MaskOf<Floats>(first);
        if (first) open_ = select(alive_ & mirrors_, Floats(1.F) - stopped, zero);
        add_open_light(alive_ & !left_to_pixels & (stopped < Floats(1.F)), direction_, blur_, sees_lamps_,
                       grey(Floats(1.F) - stopped));
        weight_ = weight_ * stopped;
        alive_ = alive_ & (stopped > zero);
        if (!any(alive_)) return;

        normal_ = choose(on_sheet, landing.normal, optics_.floor.normal.as<Floats>());
        const SubstancePack substance =
            SubstancePack::load(optics_, select(on_sheet, substance_of(landing.face), Floats(float{floor_substance})));
        const Floats cosine = -dot(direction_, normal_);
        const Split split = substance.split(cosine);
        const MaskOf<Floats> passes = substance.clear() >= Floats(0.5F);
        mirrors_ = !passes & (substance.metal() > substance.matte());
        scatters_ = !passes & !mirrors_;
        slope_ = substance.slope;
        blur_ += select(passes, zero, select(took_chances_, Floats(blur_per_chance), zero) + optics_.blur_per_bounce);
        matte_bounces_ += select(scatters_, Floats(1.F), zero);
        took_chances_ = took_chances_ | (alive_ & scatters_);
        if (const MaskOf<Floats> glassy = alive_ & passes; any(glassy)) {
            add_open_light(glassy, direction_ + normal_ * (cosine * 2.F), larger(blur_, substance.blur()), glassy,
                           split.mirrored);
            add(glassy, split.scattered * open_irradiance(studio_, normal_));
        }
        const Colors kept = choose(passes, split.passed, split.mirrored + split.scattered + split.passed);
        weight_ = weight_ * kept;
        around_ = choose(on_sheet, kept, grey(Floats(1.F)));
        rays_.move(direction_, select(alive_, select(on_sheet, landing.distance, to_floor), zero),
                   select(passes, -landing.face, landing.face));
    }

    const Studio& studio_;
    const Optics& optics_;
    const LatticePack& pack_;
    Rays& rays_;
    V3<Floats> normal_;
    V3<Floats> direction_ = normal_;
    Colors weight_ = grey(Floats(1.F));
    Colors light_ = grey(Floats(0.F));
    Colors around_ = grey(Floats(1.F));  // The albedo of what the last sheet probably sees.
    Floats slope_ = Floats(0.F);
    Floats blur_ = Floats(0.F);
    Floats open_ = Floats(0.F);
    Floats matte_bounces_ = Floats(0.F);
    Floats least_weight_ = Floats(least_weight);
    MaskOf<Floats> alive_;
    MaskOf<Floats> mirrors_ = MaskOf<Floats>(false);
    MaskOf<Floats> scatters_ = mirrors_;  // With neither, it goes straight on.
    MaskOf<Floats> sees_lamps_ = mirrors_;
    MaskOf<Floats> took_chances_ = mirrors_;
};

template <class MakeRays>
ZS_INLINE void cast_paths(const Viewport& port, const Studio& studio, const Outputs& out, const Lattice& lattice,
                          int first_column, int row, MakeRays make_rays) {
    const Floats zero(0.F);
    const auto hit_at = [&](int x, int y) {
        return port.area.holds(x, y) && out.is_open(x, y)
                   ? hit_or_floor(port, studio.optics.floor, x, y, out.hit_at(x, y))
                   : no_hit();
    };
    const LatticePack pack(port, lattice, first_column, row, hit_at);
    const Spot<Floats>& spot = pack.hits.spot;
    SamplePack samples{spot.z, zero, SamplePack::pack(spot.normal), Words(0U)};
    if (!any(pack.hits.is_hit())) return samples.store(lattice.cast + pack.first);

    const SubstancePack substance =
        SubstancePack::load(studio.optics, by_lane([&](int i) { return substance_of(pack.hit(hit_at, i)); }));
    // A painted curve is too thin for samples of its own, and takes those around it.
    const MaskOf<Floats> needs = lattice.mirrors ? substance.reflectance + substance.metal() > zero
                                                 : (substance.matte() > zero) | MaskOf<Floats>(studio.curve_count > 0);
    const MaskOf<Floats> wanted = pack.hits.is_hit() & needs;
    samples.face = select(wanted, pack.hits.face, zero);
    if (!any(wanted)) return samples.store(lattice.cast + pack.first);

    const LightOrigins origins = pack.origins(port, hit_at);
    auto rays = make_rays(origins);
    Path path(studio, pack, rays, wanted);
    if (lattice.mirrors) {
        const V3<Floats> incoming = unit(camera_ray(port.float_view, spot.x, spot.y).direction);
        path.start_mirrored(incoming, substance, peak_of(substance.split(-dot(incoming, spot.normal)).mirrored));
    } else {
        path.start_scattered();
    }
    path.follow(port.float_clip);

    Colors light = path.light();
    if (!lattice.mirrors) {
        const Colors open = open_irradiance(studio, spot.normal) + grey(Floats(studio.optics.least_light));
        light = {light.x / open.x, light.y / open.y, light.z / open.z};
    }
    // Even a sharp mirror image would sparkle from the few samples of a first pass.
    samples.seen = to_whole(
        select(path.took_chances() | MaskOf<Floats>(!lattice.mirrors || studio.sample == 0), Floats(1.F), zero));
    samples.store(lattice.cast + pack.first);
    GlowPack{light, path.open()}.store(lattice.glow + pack.first);
}

}  // namespace zeroset::ZS_TARGET
