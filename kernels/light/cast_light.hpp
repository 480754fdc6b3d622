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
    const int i = first_column - lattice_border;
    const int j = row + lattice.first_row;
    const int x = i * lattice.stride + lattice.offset_x;
    const int y = j * lattice.stride + lattice.offset_y;
    const auto hit_of = [&](int lane) { return current_hit(port, out, x + lane * lattice.stride, y); };
    const HitPack hits(port.float_view, x, y, lattice.stride, hit_of);
    LightSample* first = lattice.cast + row * lattice.pitch + first_column;
    SamplePack samples{hits.spot.z, hits.face, SamplePack::pack(hits.spot.normal), Words(0U)};
    if (!any(hits.is_hit())) {
        for (int plane = 0; plane < lattice.planes; ++plane) samples.store(first + plane * lattice.plane_size());
        return;
    }

    LightOrigins origins{{}, {}, hits.face, port.float_view.pixel_at(hits.spot.z)};
    LaneTable<3> rounded;
    for (int lane = 0; lane < float_lanes; ++lane) {
        const Hit hit = hit_of(lane);
        // Back along the camera's ray is the one way that is known to be free, even at a singular point.
        if (hit.z != INFINITY)
            origins.exact[lane] = pixel_ray(port.view, x + lane * lattice.stride, y)
                                      .at(hit.z - uncertainty(port.view, hit) - 0.2 * port.view.pixel_at(hit.z));
        rounded.set_vector(0, lane, origins.exact[lane].as<float>());
    }
    origins.rounded = rounded.vector(0);
    const auto rays = make_rays(origins);

    const Words columns = to_whole(lane_numbers() + static_cast<float>(i & (pattern_side - 1)));
    const LaneTable<4> disc = gather_records<4>(
        lattice.pattern->lamp, (columns & Words(pattern_side - 1U)) + Words((j & (pattern_side - 1U)) * pattern_side));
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
