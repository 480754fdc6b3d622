#pragma once

#include "kernels/light/layer_pack.hpp"
#include "kernels/light/shade_physical.hpp"

// Step 8 under physical shading. Unlike the others it has a floor, layers that tint what lies behind them, and a tone
// curve. That is applied to the mean of the passes, since it would darken a noisy one.
namespace zeroset::ZS_TARGET {

class PhysicalLayerShader : LayerPack {
public:
    using LayerPack::LayerPack;

    // Returns whether any pixel needs another layer.
    ZS_INLINE bool run() {
        if (!begin()) return false;
        tint_ = grey(passed_);
        if (out_.layer > 0) {
            tint_.x = carried(LayerPlane::passed_red);
            tint_.z = carried(LayerPlane::passed_blue);
        }
        LaneTable<1> kinds;
        HitPack hits(port_.float_view, x_, y_, 1, [&](int i) {
            const Hit seen = hit_or_floor(port_, studio_.optics.floor, x_ + i, y_, hit(i));
            kinds.rows[0][i] = substance_of(seen);
            return seen;
        });
        const MaskOf<Floats> goes_on = blend_layer(hits, kinds[0]);
        if (out_.layers != nullptr) {
            passed_ = tint_.y;
            store_layer(hits, goes_on);
            store_floats(out_.layer_at(LayerPlane::passed_red, x_, y_), tint_.x, goes_on);
            store_floats(out_.layer_at(LayerPlane::passed_blue, x_, y_), tint_.z, goes_on);
        }
        if (is_shown() && any(open_ & !goes_on)) write_pixels(open_ & !goes_on);
        return any(goes_on);
    }

private:
    ZS_INLINE MaskOf<Floats> blend_layer(HitPack& hits, const Floats& kinds) {
        const Floats zero(0.F);
        const Floats one(1.F);
        const Covering covering = cover(hits);
        const MaskOf<Floats> on_floor = hits.face == Floats(floor_face);
        const MaskOf<Floats> seen = peak_of(tint_) > zero;
        if (const MaskOf<Floats> lit = covering.on_sheet & seen; any(lit)) {
            SubstancePack substance = SubstancePack::load(studio_.optics, select(lit, kinds, zero));
            substance.color = choose(on_floor, substance.color, covering.finish.color);
            substance.opacity = select(on_floor, one, one - covering.clearness);
            const PhysicalLight light =
                shade_physical(port_, studio_, lattice_, x_, y_, hits.spot, hits.face, substance, lit);
            color_ = choose(lit, color_ + light.added * tint_, color_);
            tint_ = choose(lit, light.passed * tint_, tint_);
        }
        // Lines and dots are there to be read, and keep their plain look.
        if (const MaskOf<Floats>& stroked = covering.stroked; any(stroked)) {
            const Radiance<Floats> light = shade(studio_, port_.float_view, hits.spot, covering.finish);
            color_ = choose(
                stroked, color_ + choose(covering.unlit, covering.finish.color, light.body + light.highlight) * tint_,
                color_);
            tint_ = choose(stroked, grey(zero), tint_);
        }
        tint_ = choose(peak_of(tint_) < Floats(least_seen), grey(zero), tint_);
        return going_on(covering.on_sheet & !on_floor, peak_of(tint_) > zero);
    }

    ZS_INLINE void write_pixels(const MaskOf<Floats>& lanes) const {
        const Floats one(1.F);
        // Alpha cannot tint, so a transparent picture is made to look right on white.
        const Colors behind = studio_.transparent ? grey(one) : studio_.background.as<Floats>();
        const Floats through = smaller(smaller(tint_.x, tint_.y), tint_.z);
        const Colors own = color_ + behind * (tint_ - grey(through));
        Floats sums[]{own.x, own.y, own.z, one - through};
        add_to_sums(sums, 4, lanes);
        if (!out_.encodes) return;

        const Floats per_pass(1 / static_cast<float>(studio_.sample + 1));
        const Colors mean = Colors{sums[0], sums[1], sums[2]} * per_pass;
        const Floats covered = sums[3] * per_pass;
        const float knee = studio_.optics.knee;
        Words pixels(studio_.background_pixel);
        if (const MaskOf<Floats> drawn = (covered > Floats(0.F)) | (peak_of(mean) > Floats(0.F)); any(lanes & drawn)) {
            // A highlight on glass shows, however little the glass covers.
            Floats alpha = saturated(larger(covered, peak_of(tone_mapped(mean, knee))));
            Colors shown = tone_mapped(mean * (one / larger(alpha, Floats(1e-6F))), knee);
            if (!studio_.transparent) {
                shown = shown * alpha + behind * (one - covered);  // The background keeps the colour that it was given.
                alpha = one;
            }
            pixels = select_words(drawn, encode_pixel(shown, true, 0) | to_whole(alpha * 255.F) << 24, pixels);
        }
        store_words(out_.pixels + out_.index_of(x_, y_), pixels, lanes);
    }

    Colors tint_ = grey(Floats(1.F));  // What the layers so far let through.
};

}  // namespace zeroset::ZS_TARGET
