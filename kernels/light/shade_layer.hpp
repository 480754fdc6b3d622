#pragma once

#include "kernels/light/layer_pack.hpp"
#include "kernels/light/smooth_light.hpp"

// Step 8, for every frame that is more than one opaque sheet under plain lamps.
// In:  one layer's hits for a pack of neighbouring pixels, the lattice's light, and what the layers before let through.
// Out: for a pixel that ends here, its mean over the passes so far. For one that shows more, its Floor and its blend.
namespace zeroset::ZS_TARGET {

class LayerShader : LayerPack {
public:
    using LayerPack::LayerPack;

    // Returns whether any pixel needs another layer.
    ZS_INLINE bool run() {
        if (!begin()) return false;
        HitPack hits(port_.float_view, x_, y_, 1, [&](int i) { return hit(i); });
        if (studio_.show_work) {
            show_work(hits);
            return false;
        }
        const MaskOf<Floats> goes_on = blend_layer(hits);
        if (out_.layers != nullptr) store_layer(hits, goes_on);
        if (is_shown() && any(open_ & !goes_on)) write_pixels(open_ & !goes_on);
        return any(goes_on);
    }

private:
    // Returns the lanes that show more behind it.
    ZS_INLINE MaskOf<Floats> blend_layer(HitPack& hits) {
        const Floats zero(0.F);
        const Floats one(1.F);
        const auto [finish, of_sheet, on_sheet, stroked, unlit] = cover(hits);
        const Floats clearness = select(on_sheet, of_sheet, select(stroked, zero, one));
        // An invisible sheet only carries curves.
        const MaskOf<Floats> visible = clearness < one;
        if (any(visible)) {
            const LatticeLight light(port_.float_view, studio_, lattice_, x_, y_, hits.spot, hits.face, on_sheet);
            const Radiance<Floats> lit = shade(studio_, port_.float_view, hits.spot, finish, light);
            const V3<Floats> shaded = lit.body * (one - clearness) + lit.highlight;
            const V3<Floats> added =
                V3<Floats>{select(unlit, finish.color.x, shaded.x), select(unlit, finish.color.y, shaded.y),
                           select(unlit, finish.color.z, shaded.z)} *
                passed_;
            color_ = color_ + V3<Floats>{select(visible, added.x, zero), select(visible, added.y, zero),
                                         select(visible, added.z, zero)};
        }
        passed_ = passed_ * clearness;
        passed_ = select(passed_ < Floats(least_seen), zero, passed_);
        return going_on(on_sheet, passed_ > zero);
    }

    ZS_INLINE void show_work(const HitPack& hits) const {
        if (!is_shown()) return;
        LaneTable<3> colors;
        for (int i = 0; i < float_lanes; ++i) colors.set_vector(0, i, work_color(static_cast<int>(hit(i).work)));
        const Floats relief = abs(hits.spot.normal.z) * 0.4F + 0.6F;
        store_words(out_.pixels + out_.index_of(x_, y_), encode_pixel(colors.vector(0) * relief, false), open_);
    }

    ZS_INLINE void write_pixels(const MaskOf<Floats>& lanes) const {
        const Floats one(1.F);
        const int index = out_.index_of(x_, y_);
        const Floats alpha = studio_.transparent ? one - passed_ : one;
        const V3<Floats> straight = studio_.transparent ? color_ * (one / larger(alpha, Floats(1e-6F)))
                                                        : color_ + studio_.background.as<Floats>() * passed_;
        const auto linear = [&](const Floats& value) ZS_INLINE_LAMBDA {
            return (studio_.classic ? decode_srgb(smaller(value, one)) : smaller(value, one)) * alpha;
        };
        Floats sums[]{linear(straight.x), linear(straight.y), linear(straight.z), alpha};
        const auto passes = static_cast<float>(studio_.sample + 1);
        add_to_sums(sums, studio_.transparent ? 4 : 3, lanes);
        if (out_.sums != nullptr && !studio_.transparent) sums[3] = Floats(passes);
        if (!out_.encodes) return;
        const MaskOf<Floats> bare = (passed_ == one) & MaskOf<Floats>(studio_.sample == 0);
        Words pixels(studio_.background_pixel);
        if (any(lanes & !bare)) {
            const V3<Floats> mean = V3<Floats>{sums[0], sums[1], sums[2]} * (one / larger(sums[3], Floats(1e-6F)));
            const Words coverage = to_whole(floor(sums[3] * (255 / passes) + 0.5F));
            pixels = select_words(bare, pixels, encode_pixel(mean, true, 0) | coverage << 24);
        }
        store_words(out_.pixels + index, pixels, lanes);
    }
};

}  // namespace zeroset::ZS_TARGET
