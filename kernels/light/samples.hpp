#pragma once

#include "kernels/light/lattice.hpp"
#include "kernels/light/shade.hpp"
#include "kernels/platform/gather.hpp"

// LightSamples in lanes, and how much one of them says about the light at another place.
namespace zeroset::ZS_TARGET {

struct SamplePack {
    Floats z, face;
    Words packed_normal, seen;

    static ZS_INLINE SamplePack load(const LightSample* samples, const Words& index) {
        const LaneTable<4> table = gather_records<4>(&samples->z, index);
        return {table[0], table[1], bits_of(table[2]), bits_of(table[3])};
    }

    ZS_INLINE void store(LightSample* first) const {
        ZS_UNROLL
        for (int i = 0; i < float_lanes; ++i)
            first[i] = {lane(z, i), lane(face, i), lane(packed_normal, i), lane(seen, i)};
    }

    static ZS_INLINE Words pack(const V3<Floats>& normal) {
        const auto level = [](const Floats& part) { return to_whole(part * 511.F + 512.F); };
        return level(normal.x) | level(normal.y) << 10 | level(normal.z) << 20;
    }
    ZS_INLINE V3<Floats> normal() const {
        const auto part = [](const Words& bits) { return from_whole(bits & Words(1023U)) * (1.F / 511) - 512.F / 511; };
        return {part(packed_normal), part(packed_normal >> 10), part(packed_normal >> 20)};
    }
};

struct GlowPack {
    V3<Floats> light;
    Floats open;

    static ZS_INLINE GlowPack load(const Glow* glows, const Words& index) {
        const LaneTable<4> table = gather_records<4>(&glows->light.x, index);
        return {table.vector(0), table[3]};
    }

    ZS_INLINE void store(Glow* first) const {
        ZS_UNROLL
        for (int i = 0; i < float_lanes; ++i) first[i] = {lane(light, i), lane(open, i)};
    }
};

// A weighted mean. Where a weight is 0, the glow may be any bits at all.
class GlowMean {
public:
    ZS_INLINE void add(const GlowPack& glow, const Floats& weight) {
        const auto part = [&](const Floats& value) {
            return select(weight > Floats(0.F), value * weight, Floats(0.F));
        };
        sum_.light = sum_.light + V3<Floats>{part(glow.light.x), part(glow.light.y), part(glow.light.z)};
        sum_.open += part(glow.open);
        total_ += weight;
    }

    ZS_INLINE GlowPack mean() const {
        const Floats per_total = Floats(1.F) / total_;
        return {sum_.light * per_total, sum_.open * per_total};
    }

private:
    GlowPack sum_{{Floats(0.F), Floats(0.F), Floats(0.F)}, Floats(0.F)};
    Floats total_ = Floats(0.F);
};

// `channel` counts within a plane, and a level runs from 0 to 255.
ZS_INLINE Floats level_of(const Words& seen, int channel) { return from_whole(seen >> 8 * channel & Words(255U)); }
ZS_INLINE Words as_channel(const Floats& level, int channel) { return to_whole(level) << 8 * channel; }

// Weights for the samples around some spots. They never reach 0 on a surface, so that a spot with no sample on its own
// piece takes the most similar one.
class Likeness {
public:
    ZS_INLINE Likeness(const View<float>& view, const Spot<Floats>& spot, const Floats& face, int stride)
        : spot_(spot),
          face_(face),
          // The second term is for zooms whose pixels are finer than a float z can tell.
          per_step_(Floats(1.F) / (view.pixel_at(spot.z) * static_cast<float>(stride) + abs(spot.z) * 0x1p-20F)),
          facing_((spot.normal.x * spot.x + spot.normal.y * spot.y) * view.spread + spot.normal.z) {}

    // For a sample this many steps of the lattice away. `closeness` is about 1 over the square of that distance.
    ZS_INLINE Floats of(const SamplePack& sample, const Floats& across, const Floats& down, float closeness) const {
        const Floats deeper = smaller(larger((sample.z - spot_.z) * per_step_, Floats(-1e3F)), Floats(1e3F));
        const Floats off_plane = deeper * facing_ + spot_.normal.x * across + spot_.normal.y * down;
        const Floats turned = Floats(1.002F) - dot(spot_.normal, sample.normal());
        // Seen from the side, a sheet far behind is near the spot's plane too.
        const Floats unlike = (off_plane * off_plane + deeper * deeper * 0.004F) * (2 * closeness) + turned * 3.F +
                              select(sample.face == face_, Floats(1.F), Floats(6.F));
        const Floats square = unlike * unlike;
        return select(sample.face != Floats(0.F), Floats(1.F) / (square * square), Floats(0.F));
    }

private:
    const Spot<Floats>& spot_;
    Floats face_;
    Floats per_step_;
    Floats facing_;
};

}  // namespace zeroset::ZS_TARGET
