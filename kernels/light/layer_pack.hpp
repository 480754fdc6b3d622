#pragma once

#include "kernels/light/coats.hpp"
#include "kernels/light/hit_pack.hpp"
#include "kernels/light/lattice.hpp"
#include "kernels/light/lines.hpp"
#include "kernels/view/floors.hpp"

// What every kind of shading does with a pack of neighbouring pixels in one layer: it takes over from the layer before,
// finds what covers them, and hands on to the next layer or adds to the sums of the passes.
namespace zeroset::ZS_TARGET {

class LayerPack {
public:
    ZS_INLINE LayerPack(const Field& field, const Viewport& port, const Studio& studio, const Outputs& out,
                        const Lattice& lattice, int x, int y)
        : field_(field), port_(port), studio_(studio), out_(out), lattice_(lattice), x_(x), y_(y) {}

protected:
    static constexpr float least_seen = 1.F / 512;

    struct Covering {
        Finish<Floats> finish;
        Floats clearness;  // Of a sheet.
        MaskOf<Floats> on_sheet, stroked, unlit;
    };

    // Returns whether any pixel is still open.
    ZS_INLINE bool begin() {
        open_ = lane_numbers() < Floats(static_cast<float>(port_.area.x + port_.area.width - x_));
        if (out_.layer == 0) return true;
        open_ = open_ & (load(LayerPlane::z) < Floats(INFINITY));
        if (!any(open_)) return false;
        color_ = {carried(LayerPlane::red), carried(LayerPlane::green), carried(LayerPlane::blue)};
        passed_ = carried(LayerPlane::passed);
        return true;
    }

    ZS_INLINE bool holds(int i) const { return x_ + i < port_.area.x + port_.area.width; }
    ZS_INLINE Hit hit(int i) const { return holds(i) ? out_.hit_at(x_ + i, y_) : no_hit(); }
    ZS_INLINE bool is_shown() const { return y_ >= out_.first_shown_row && y_ < out_.end_shown_row; }
    ZS_INLINE Floats load(LayerPlane plane) const { return load_lanes<Floats>(out_.layer_at(plane, x_, y_)); }
    ZS_INLINE Floats carried(LayerPlane plane) const { return select(open_, load(plane), Floats(0.F)); }

    // Where a stroke is in front, it takes the place of the spot.
    ZS_INLINE Covering cover(HitPack& hits) const {
        Covering covering{finish_of<Floats>(studio_.first_coat, hits.face > Floats(0.F)),
                          Floats(studio_.first_coat.clearness), MaskOf<Floats>(open_ & hits.is_hit()),
                          MaskOf<Floats>(false), MaskOf<Floats>(false)};
        if (any(covering.on_sheet)) {
            Floats thickness(studio_.first_coat.thickness);
            if (!studio_.has_one_coat) {
                const CoatPack coats = coats_of(field_, studio_, out_, x_, y_, [&](int i) { return hit(i); });
                covering.finish = coats.finish;
                covering.clearness = coats.clearness;
                thickness = coats.thickness;
            }
            covering.clearness = seen_aslant(hits.spot, covering.clearness, thickness);
        }
        if (studio_.stroke_bins != nullptr) {
            covering.stroked = open_ & take_strokes(hits.spot, covering.finish, covering.unlit);
            covering.on_sheet = covering.on_sheet & !covering.stroked;
        }
        return covering;
    }

    // The lanes that need another layer.
    ZS_INLINE MaskOf<Floats> going_on(const MaskOf<Floats>& on_sheet, const MaskOf<Floats>& shows_more) const {
        return on_sheet & (shows_more | MaskOf<Floats>(out_.peels_all)) &
               MaskOf<Floats>(out_.layer + 1 < out_.most_layers);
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

    // Turns this pass's values into the sums so far.
    ZS_INLINE void add_to_sums(Floats (&sums)[4], int planes, const MaskOf<Floats>& lanes) const {
        if (out_.sums == nullptr) return;
        ZS_UNROLL
        for (int plane = 0; plane < 4; ++plane) {
            if (plane >= planes) continue;
            float* stored = out_.sums + (plane * out_.sum_plane + out_.index_of(x_, y_));
            if (studio_.sample > 0) sums[plane] += load_lanes<Floats>(stored);
            store_floats(stored, sums[plane], lanes);
        }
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

private:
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
};

}  // namespace zeroset::ZS_TARGET
