#pragma once

#include "kernels/light/samples.hpp"

// From the lattice's rays to the light at each pixel, in two steps that both follow depth and normal.
// In:  Lattice::cast.
// Out: Lattice::smoothed; and from that, what shade() asks about a pack of spots.
namespace zeroset::ZS_TARGET {

// Calls visit(sample, offset, weight) for the square around a pack of samples that are at least max_smoothing from the
// lattice's edge. The outermost ones count half, which gives each direction of the pattern the same weight.
template <int Reach, class Visit>
ZS_INLINE void for_each_neighbour(const View<float>& view, const Lattice& lattice, int first_column, int row,
                                  const LightSample* first, const SamplePack& own, Visit visit) {
    const auto stride = static_cast<float>(lattice.stride);
    const Spot<Floats> spot{
        (lane_numbers() + static_cast<float>(first_column - lattice_border)) * stride + view.shift_x,
        Floats(static_cast<float>(row + lattice.first_row) * stride + view.shift_y), own.z, own.normal()};
    const Likeness likeness(view, spot, own.face, lattice.stride);
    const Words lanes = to_whole(lane_numbers());
    ZS_NO_UNROLL
    for (int down = -Reach; down <= Reach; ++down) {
        ZS_UNROLL
        for (int across = -Reach; across <= Reach; ++across) {
            const int offset = down * lattice.pitch + across;
            const SamplePack sample = SamplePack::load(first + offset, lanes);
            const float share = (abs(across) == Reach ? 0.5F : 1) * (abs(down) == Reach ? 0.5F : 1);
            visit(sample, offset,
                  likeness.of(sample, Floats(static_cast<float>(across)), Floats(static_cast<float>(down)),
                              0.25F / (Reach * Reach)) *
                      share);
        }
    }
}

template <int Reach>
ZS_INLINE void smooth_light(const View<float>& view, const Lattice& lattice, int first_column, int row, int plane) {
    const int first = plane * lattice.plane_size() + row * lattice.pitch + first_column;
    SamplePack own = SamplePack::load(lattice.cast + first, to_whole(lane_numbers()));
    if (!any(own.face != Floats(0.F))) return own.store(lattice.smoothed + first);

    Floats total(1e-30F);
    Floats sums[plane_channels]{Floats(0.F), Floats(0.F), Floats(0.F), Floats(0.F)};
    for_each_neighbour<Reach>(view, lattice, first_column, row, lattice.cast + first, own,
                              [&](const SamplePack& sample, int /*offset*/, const Floats& weight) ZS_INLINE_LAMBDA {
                                  total += weight;
                                  ZS_UNROLL
                                  for (int channel = 0; channel < plane_channels; ++channel)
                                      sums[channel] += weight * level_of(sample.seen, channel);
                              });
    const Floats per_total = Floats(1.F) / total;
    Words seen(0U);
    ZS_UNROLL
    for (int channel = 0; channel < plane_channels; ++channel) {
        const bool stays = lattice.sharp_lamps && (plane > 0 || channel != sky_channel);
        seen = seen | as_channel(stays ? level_of(own.seen, channel) : sums[channel] * per_total, channel);
    }
    own.seen = seen;
    own.store(lattice.smoothed + first);
}

// A sharp mirror image is left as it is, and stays out of its neighbours' means.
template <int Reach>
ZS_INLINE void smooth_glow_within(const View<float>& view, const Lattice& lattice, int first_column, int row) {
    const int first = row * lattice.pitch + first_column;
    const Words lanes = to_whole(lane_numbers());
    const SamplePack own = SamplePack::load(lattice.cast + first, lanes);
    if (!any(own.face != Floats(0.F))) return;
    const Floats noisy = from_whole(own.seen);
    GlowMean mean;
    mean.add(GlowPack::load(lattice.glow + first, lanes), Floats(1.F + 0x1p-20F) - noisy);
    if (any(noisy > Floats(0.F))) {
        for_each_neighbour<Reach>(view, lattice, first_column, row, lattice.cast + first, own,
                                  [&](const SamplePack& sample, int offset, const Floats& weight) ZS_INLINE_LAMBDA {
                                      mean.add(GlowPack::load(lattice.glow + (first + offset), lanes),
                                               weight * noisy * from_whole(sample.seen));
                                  });
    }
    mean.mean().store(lattice.smoothed_glow + first);
}

ZS_INLINE void smooth_glow(const View<float>& view, const Lattice& lattice, int first_column, int row) {
    if (lattice.smoothing == 1) smooth_glow_within<1>(view, lattice, first_column, row);
    if (lattice.smoothing == max_smoothing) smooth_glow_within<max_smoothing>(view, lattice, first_column, row);
}

// The four samples around each of a pack of neighbouring pixels, and how much each says about it.
class Neighbours {
public:
    ZS_INLINE Neighbours(const View<float>& view, const Lattice& lattice, int x, int y, const Spot<Floats>& spot,
                         const Floats& face)
        : lattice_(lattice) {
        if (lattice.stride == 0) return;
        const float per_stride = 1 / static_cast<float>(lattice.stride);
        const Floats column = (lane_numbers() + static_cast<float>(x - lattice.offset_x)) * per_stride;
        const float row = static_cast<float>(y - lattice.offset_y) * per_stride;
        const Floats right = column - floor(column);
        const float below = row - floor(row);
        first_ = to_whole(floor(column) + float{lattice_border}) +
                 Words((static_cast<int>(floor(row)) - lattice.first_row) * lattice.pitch);

        const Likeness likeness(view, spot, face, lattice.stride);
        // Even the far samples have a say, in case the near ones lie on something else.
        const float least = lattice.stride == 1 ? 0 : 0.002F;
        ZS_UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            const SamplePack sample = load(0, corner);
            const Floats across = Floats(static_cast<float>(corner % 2)) - right;
            const float down = static_cast<float>(corner >> 1) - below;
            weights_[corner] =
                ((Floats(1.F) - abs(across)) * (1 - abs(down)) + least) * likeness.of(sample, across, Floats(down), 1);
            total_ += weights_[corner];
            seen_[corner] = sample.seen;
        }
    }

    ZS_INLINE const Floats& total() const { return total_; }

    // The weighted sum of a channel's levels.
    ZS_INLINE Floats sum(int channel) const {
        const int plane = channel / plane_channels;
        Floats levels(0.F);
        ZS_UNROLL
        for (int corner = 0; corner < 4; ++corner)
            levels += weights_[corner] *
                      level_of(plane == 0 ? seen_[corner] : load(plane, corner).seen, channel % plane_channels);
        return levels;
    }

    ZS_INLINE GlowPack glow(const GlowPack& without_samples) const {
        if (lattice_.stride == 0) return without_samples;
        GlowMean mean;
        mean.add(without_samples, Floats(no_weight));
        ZS_UNROLL
        for (int corner = 0; corner < 4; ++corner)
            mean.add(GlowPack::load(lattice_.smoothed_glow + offset_of(corner), first_), weights_[corner]);
        return mean.mean();
    }

    static constexpr float no_weight = 1e-30F;

private:
    ZS_INLINE int offset_of(int corner) const { return corner / 2 * lattice_.pitch + corner % 2; }
    ZS_INLINE SamplePack load(int plane, int corner) const {
        return SamplePack::load(lattice_.smoothed + (plane * lattice_.plane_size() + offset_of(corner)), first_);
    }

    const Lattice& lattice_;
    Words first_ = Words(0U);  // The sample above and to the left.
    Floats weights_[4]{};
    Words seen_[4]{};  // Of plane 0.
    Floats total_ = Floats(no_weight);
};

// What shade() asks about a pack of neighbouring pixels.
class LatticeLight {
public:
    // Lanes that are not `shadowed` see all of it.
    ZS_INLINE LatticeLight(const View<float>& view, const Studio& studio, const Lattice& lattice, int x, int y,
                           const Spot<Floats>& spot, const Floats& face, const MaskOf<Floats>& shadowed)
        : studio_(studio),
          neighbours_(view, lattice, x, y, spot, face),
          shadowed_(shadowed & (neighbours_.total() > Floats(2 * Neighbours::no_weight))),
          scale_(Floats(1.F / 255) / neighbours_.total()) {}

    ZS_INLINE Floats lamp(int index) const { return studio_.shadows ? seen(first_lamp_channel + index) : Floats(1.F); }

    ZS_INLINE Floats sky() const {
        if (!studio_.occlusion) return Floats(1.F);
        return select(shadowed_, seen(sky_channel) * (sky_gain - bounced) + bounced, Floats(1.F));
    }

private:
    static constexpr float bounced = 0.12F;  // What a hidden sky still gives, for light bounces.
    static constexpr float sky_gain = 1.2F;  // So that occlusion leaves the picture about as bright.

    ZS_INLINE Floats seen(int channel) const {
        return select(shadowed_, neighbours_.sum(channel) * scale_, Floats(1.F));
    }

    const Studio& studio_;
    Neighbours neighbours_;
    MaskOf<Floats> shadowed_;
    Floats scale_;
};

}  // namespace zeroset::ZS_TARGET
