#pragma once

#include "kernels/light/coats.hpp"
#include "kernels/light/hit_pack.hpp"
#include "kernels/light/lines.hpp"
#include "kernels/light/smooth_light.hpp"
#include "kernels/view/floors.hpp"

// Step 8, for every frame that is more than one opaque sheet under plain lamps.
// In:  one layer's hits for a pack of neighbouring pixels, the lattice's light, and what the layers before let through.
// Out: for a pixel that ends here, its mean over the passes so far. For one that shows more, its Floor and its blend.
namespace zeroset::ZS_TARGET {

class LayerShader {
public:
    ZS_INLINE LayerShader(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                          const Lattice& lattice, int x, int y)
        : field_(field), port_(port), studio_(studio), out_(out), lattice_(lattice), x_(x), y_(y) {}

    // Returns whether any pixel needs another layer.
    ZS_INLINE bool run() {
        open_ = lane_numbers() < Floats(static_cast<float>(port_.area.x + port_.area.width - x_));
        if (out_.layer > 0) {
            open_ = open_ & (load(LayerPlane::z) < Floats(INFINITY));
            if (!any(open_)) return false;
            const auto own = [&](LayerPlane plane) { return select(open_, load(plane), Floats(0.F)); };
            color_ = {own(LayerPlane::red), own(LayerPlane::green), own(LayerPlane::blue)};
            passed_ = own(LayerPlane::passed);
        }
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
    static constexpr float least_seen = 1.F / 512;

    ZS_INLINE bool holds(int i) const { return x_ + i < port_.area.x + port_.area.width; }
    ZS_INLINE Hit hit(int i) const { return holds(i) ? out_.hit_at(x_ + i, y_) : no_hit(); }
    ZS_INLINE bool is_shown() const { return y_ >= out_.first_shown_row && y_ < out_.end_shown_row; }
    ZS_INLINE Floats load(LayerPlane plane) const { return load_lanes<Floats>(out_.layer_at(plane, x_, y_)); }

    // Returns the lanes that show more behind it.
    ZS_INLINE MaskOf<Floats> blend_layer(HitPack& hits) {
        const Floats zero(0.F);
        const Floats one(1.F);
        Floats clearness(studio_.first_coat.clearness);
        Finish<Floats> finish = finish_of<Floats>(studio_.first_coat, hits.face > zero);
        MaskOf<Floats> on_sheet = open_ & hits.is_hit();
        if (any(on_sheet)) {
            Floats thickness(studio_.first_coat.thickness);
            if (!studio_.has_one_coat) {
                const CoatPack coats = coats_of(field_, studio_, out_, x_, y_, [&](int i) { return hit(i); });
                finish = coats.finish;
                clearness = coats.clearness;
                thickness = coats.thickness;
            }
            clearness = seen_aslant(hits.spot, clearness, thickness);
        }
        MaskOf<Floats> covered = on_sheet;
        MaskOf<Floats> unlit(false);
        if (studio_.stroke_bins != nullptr) {
            const MaskOf<Floats> stroked = open_ & take_strokes(hits.spot, finish, unlit);
            on_sheet = on_sheet & !stroked;
            covered = covered | stroked;
        }
        clearness = select(on_sheet, clearness, select(covered, zero, one));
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
        return on_sheet & ((passed_ > zero) | MaskOf<Floats>(out_.peels_all)) &
               MaskOf<Floats>(out_.layer + 1 < out_.most_layers);
    }

    ZS_INLINE Floats seen_aslant(const Spot<Floats>& spot, const Floats& clearness, const Floats& thickness) const {
        const MaskOf<Floats> thick = (thickness != Floats(0.F)) & (clearness > Floats(0.F)) & (clearness < Floats(1.F));
        if (!any(thick)) return clearness;
        const V3<Floats> ray = unit(camera_ray(port_.float_view, spot.x, spot.y).direction);
        return select(thick, power(clearness, smaller(thickness / abs(dot(spot.normal, ray)), Floats(4.F))), clearness);
    }

    // Puts strokes in the place of the hits that they hide, and returns those lanes.
    ZS_INLINE MaskOf<Floats> take_strokes(Spot<Floats>& spot, Finish<Floats>& finish, MaskOf<Floats>& unlit) const {
        if (!has_strokes(port_, studio_, x_, y_)) return MaskOf<Floats>(false);
        LaneTable<8> table{};
        for (int i = 0; i < float_lanes && holds(i); ++i) {
            const StrokeHit stroke = nearest_stroke(port_, studio_, x_ + i, y_);
            if (stroke.z == INFINITY || hit(i).z < stroke.z) continue;
            table.set_vector(0, i, stroke.normal);
            table.set_vector(3, i, stroke.color);
            table.rows[6][i] = static_cast<float>(stroke.z);
            table.rows[7][i] = stroke.unlit ? 2 : 1;
        }
        const MaskOf<Floats> stroked = table[7] > Floats(0.F);
        unlit = table[7] > Floats(1.F);
        const auto take = [&](Floats& value, const Floats& own) { value = select(stroked, own, value); };
        const auto take_vector = [&](V3<Floats>& vector, int row) {
            take(vector.x, table[row]);
            take(vector.y, table[row + 1]);
            take(vector.z, table[row + 2]);
        };
        take_vector(spot.normal, 0);
        take(spot.z, table[6]);
        take_vector(finish.color, 3);
        take(finish.ambient, Floats(0.5F));
        take(finish.diffuse, Floats(0.65F));
        take(finish.specular, Floats(0.25F));
        take(finish.shininess, Floats(40.F));
        return stroked;
    }

    ZS_INLINE void store_layer(const HitPack& hits, const MaskOf<Floats>& goes_on) const {
        const auto store = [&](LayerPlane plane, const Floats& values, const MaskOf<Floats>& lanes) {
            store_floats(out_.layer_at(plane, x_, y_), values, lanes);
        };
        store(LayerPlane::z, Floats(INFINITY), open_ & !goes_on);
        if (!any(goes_on)) return;
        const Floor<Floats> before = out_.layer > 0 ? Floor<Floats>::load(out_, x_, y_) : Floor<Floats>::none();
        before.after(port_.float_view, hits.spot.z, hits.face).store(out_, x_, y_, goes_on);
        store(LayerPlane::red, color_.x, goes_on);
        store(LayerPlane::green, color_.y, goes_on);
        store(LayerPlane::blue, color_.z, goes_on);
        store(LayerPlane::passed, passed_, goes_on);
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
        ZS_UNROLL
        for (int plane = 0; plane < 4; ++plane) {
            if (out_.sums == nullptr) continue;
            if (plane == 3 && !studio_.transparent) {
                sums[plane] = Floats(passes);
                continue;
            }
            float* stored = out_.sums + (plane * out_.sum_plane + index);
            if (studio_.sample > 0) sums[plane] += load_lanes<Floats>(stored);
            store_floats(stored, sums[plane], lanes);
        }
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

    const Field& field_;
    const Viewport& port_;
    const Studio& studio_;
    const Outputs& out_;
    const Lattice& lattice_;
    int x_, y_;
    MaskOf<Floats> open_{};                                    // In the area, and not ended by an earlier layer.
    V3<Floats> color_{Floats(0.F), Floats(0.F), Floats(0.F)};  // Premultiplied.
    Floats passed_ = Floats(1.F);
};

}  // namespace zeroset::ZS_TARGET
