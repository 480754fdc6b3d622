#pragma once

#include "kernels/light/hit_pack.hpp"
#include "kernels/light/samples.hpp"
#include "kernels/view/camera_hit.hpp"

// In:  the hits under a pack of the lattice's samples.
// Out: Lattice::cast, from one ray to each lamp and one to the sky. The caller says what traces them.
namespace zeroset::ZS_TARGET {

// Where a pack's rays start, in view space.
struct LightOrigins {
    V3d exact[float_lanes];
    V3<Floats> rounded;
    Floats face;
    Floats pixel;
};

// Where some rays meet their first sheet.
struct Landing {
    Floats face;  // See LightSample. The rest means nothing for a miss.
    Floats distance;
    V3<Floats> normal;  // On the ray's side.
};

// A pack of the lattice's samples, and the hits under them. hit_at(x, y) gives that of a pixel.
struct LatticePack {
    const Lattice& lattice;
    int first;  // In a plane.
    int i, j;
    int x, y;
    HitPack hits;

    template <class HitAt>
    ZS_INLINE LatticePack(const Viewport& port, const Lattice& own, int first_column, int row, HitAt hit_at)
        : lattice(own),
          first(row * own.pitch + first_column),
          i(first_column - lattice_border),
          j(row + own.first_row),
          x(i * own.stride + own.offset_x),
          y(j * own.stride + own.offset_y),
          hits(port.float_view, x, y, own.stride, [&](int lane) { return hit(hit_at, lane); }) {}

    template <class HitAt>
    ZS_INLINE Hit hit(HitAt hit_at, int lane) const {
        return hit_at(x + lane * lattice.stride, y);
    }

    template <class HitAt>
    ZS_INLINE LightOrigins origins(const Viewport& port, HitAt hit_at) const {
        LightOrigins found{{}, {}, hits.face, port.float_view.pixel_at(hits.spot.z)};
        LaneTable<3> rounded;
        for (int lane = 0; lane < float_lanes; ++lane) {
            const Hit own = hit(hit_at, lane);
            // Back along the camera's ray is the one way that is known to be free, even at a singular point.
            if (own.z != INFINITY)
                found.exact[lane] = pixel_ray(port.view, x + lane * lattice.stride, y)
                                        .at(own.z - uncertainty(port.view, own) - 0.2 * port.view.pixel_at(own.z));
            rounded.set_vector(0, lane, found.exact[lane].as<float>());
        }
        found.rounded = rounded.vector(0);
        return found;
    }

    // Each lane's PatternPoint.
    ZS_INLINE LaneTable<4> disc(int bounce) const {
        const Words columns = to_whole(lane_numbers() + static_cast<float>(i & (pattern_side - 1)));
        return gather_records<4>(
            lattice.pattern[bounce * pattern_size].lamp,
            (columns & Words(pattern_side - 1U)) + Words((j & (pattern_side - 1U)) * pattern_side));
    }
};

// Light is taken as lost below this.
inline constexpr float least_light = 0.01F;

// The vector with these coordinates in a frame whose third axis is the unit vector `axis`. The frame turns smoothly
// with every axis that points towards the viewer, or neighbours would not share the pattern's directions.
ZS_INLINE V3<Floats> around(const V3<Floats>& axis, const Floats& across, const Floats& along, const Floats& up) {
    const Floats side = select(axis.z > Floats(0.9F), Floats(1.F), Floats(-1.F));
    // The mirror that takes (0, 0, -side) to the axis.
    const V3<Floats> normal{axis.x, axis.y, axis.z + side};
    const V3<Floats> given{across, along, -side * up};
    return given - normal * (dot(given, normal) / (side * axis.z + 1.F));
}

// make_rays(origins) returns something with passed(direction, length, lanes), the part of the light that gets through.
template <class MakeRays>
ZS_INLINE void cast_light(const Viewport& port, const Studio& studio, const Outputs& out, const Lattice& lattice,
                          int first_column, int row, MakeRays make_rays) {
    constexpr float occlusion_reach = 0.6F;  // Clip radii, or the picture's width if that is less.
    const Floats zero(0.F);
    const auto hit_at = [&](int x, int y) { return current_hit(port, out, x, y); };
    const LatticePack pack(port, lattice, first_column, row, hit_at);
    const HitPack& hits = pack.hits;
    LightSample* first = lattice.cast + pack.first;
    SamplePack samples{hits.spot.z, hits.face, SamplePack::pack(hits.spot.normal), Words(0U)};
    if (!any(hits.is_hit())) {
        for (int plane = 0; plane < lattice.planes; ++plane) samples.store(first + plane * lattice.plane_size());
        return;
    }

    const LightOrigins origins = pack.origins(port, hit_at);
    const auto rays = make_rays(origins);
    const LaneTable<4> disc = pack.disc(0);
    const int channels = first_lamp_channel + (studio.shadows ? studio.lamp_count : 0);
    ZS_NO_UNROLL
    for (int channel = 0; channel < channels; ++channel) {
        V3<Floats> direction;
        Floats length(INFINITY);
        MaskOf<Floats> wanted = hits.is_hit();
        if (channel == sky_channel) {
            const Floats up = sqrt(larger(Floats(1.F) - disc[2] * disc[2] - disc[3] * disc[3], Floats(1e-3F)));
            direction = around(hits.spot.normal, disc[2], disc[3], up);
            length = smaller(origins.pixel * static_cast<float>(out.pitch), Floats(occlusion_reach));
            wanted = wanted & MaskOf<Floats>(studio.occlusion);
        } else {
            V3<Floats> towards = studio.lamps[channel - first_lamp_channel].place.as<Floats>();
            if (studio.classic) {
                towards = towards - origins.rounded;
                length = sqrt(dot(towards, towards));
                towards = unit(towards);
            }
            direction = around(towards, disc[0] * studio.softness, disc[1] * studio.softness, Floats(1.F));
            wanted = wanted & (dot(towards, hits.spot.normal) > zero) & (dot(direction, hits.spot.normal) > zero);
        }
        if (any(wanted)) {
            const Floats passed = select(wanted, rays.passed(unit(direction), length, wanted), zero);
            samples.seen = samples.seen | as_channel(passed * 255.F, channel % plane_channels);
        }
        if ((channel + 1) % plane_channels != 0 && channel + 1 < channels) continue;
        samples.store(first + channel / plane_channels * lattice.plane_size());
        samples.seen = Words(0U);
    }
}

}  // namespace zeroset::ZS_TARGET
