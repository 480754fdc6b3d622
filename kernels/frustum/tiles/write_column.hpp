#pragma once

#include "kernels/frustum/canvas.hpp"
#include "kernels/frustum/casting.hpp"
#include "kernels/frustum/tiles/column.hpp"

// The end of step 5. Shading after the last cell keeps whole warps busy, wherever their rays stopped, and keeps its
// registers apart from the tensors'.
// In:  a column's findings.
// Out: its hits, its pixels if the frame is plain, and one entry in the list for each doubtful pixel.
namespace zeroset::ZS_TARGET {

class ColumnWriter {
public:
    ZS_INLINE ColumnWriter(const Canvas& canvas, const Casting& casting, const TileShare& share)
        : port_(canvas.port),
          studio_(canvas.studio),
          out_(canvas.out),
          casting_(casting),
          pixels_(canvas.port, casting.grid, share) {}

    ZS_INLINE void write_misses() const {
        if (!any(pixels_.in_picture) || casting_.keeps_misses()) return;
        const int first = out_.index_of(pixels_.x, pixels_.y);
        const int step = pixels_.row_step * out_.pitch;
        if (out_.shade_at_once) {
            ZS_BATCH_LOADS
            for (int row = 0; row < pixels_.rows; ++row)
                store_words(out_.pixels + (first + row * step), Words(studio_.background_pixel), pixels_.in_picture);
        }
        ZS_NO_UNROLL
        for (int row = 0; out_.hits != nullptr && row < pixels_.rows; ++row)
            write_missed_hits(out_.hit_index(pixels_.x, pixels_.y) + row * step, pixels_.in_picture);
    }

    // The doubts are listed by whichever of the two loops runs last, since a third would cost the hot kernel time.
    ZS_INLINE void write(const Column& column) const {
        if (!any(pixels_.in_picture)) return;
        if (out_.hits != nullptr) write_hits(column);
        if (out_.shade_at_once) write_pixels(column);
    }

private:
    ZS_INLINE void add_doubt(int x, int y, float slab) const {
        const int pixel = (y - port_.area.y) * port_.area.width + x - port_.area.x;
        casting_.lists.doubts[atomic_add(&out_.counters->doubts, 1)] = {static_cast<unsigned>(pixel),
                                                                        static_cast<unsigned>(slab)};
    }

    ZS_INLINE void add_doubts(int y, const MaskOf<Floats>& stopped, const Outcome<Floats>& outcome) const {
        for_each_lane(stopped & outcome.is_doubt(),
                      [&](int i) { add_doubt(pixels_.x + i, y, outcome.in_lane(i).slab()); });
    }

    ZS_INLINE void write_hit(int x, int y, const Outcome<float>& outcome, float z, const V3f& normal) const {
        Hit& hit = out_.hit_at(x, y);
        const float lead = casting_.sheet == 0 ? INFINITY : static_cast<float>(hit.z - out_.z_origin) - z;
        if (abs(lead) <= 2 * depth_tolerance * port_.float_view.pixel_at(z) + abs(z) * 0x1p-20F) {
            // Too close to an earlier sheet to tell which is first. The doubt starts a quarter of a slab before both.
            add_doubt(x, y, larger((z - casting_.grid.first_middle) / casting_.grid.float_slab + 0.25F, 0.F));
        } else if (lead > 0) {
            hit = {z + out_.z_origin, normal, static_cast<std::uint8_t>(casting_.sheet),
                   static_cast<std::int8_t>(outcome.sign()), static_cast<Work>(static_cast<int>(outcome.degree()))};
        }
    }

    ZS_INLINE void write_missed_hits(int index, const MaskOf<Floats>& missed) const {
        if (casting_.sheet == 0)
            for_each_lane(missed, [&](int i) { out_.hits[index + i] = {INFINITY, {}, 0, 0, Work::none}; });
    }

    ZS_INLINE void write_hits(const Column& column) const {
        ZS_NO_UNROLL
        for (int row = 0, y = pixels_.y; row < pixels_.rows; ++row, y += pixels_.row_step) {
            write_missed_hits(out_.hit_index(pixels_.x, y), column.pending.at(row));
            MaskOf<Floats> stopped = pixels_.in_picture & !column.pending.at(row);
            if (any(stopped)) stopped = stopped & column.findings[row].outcome.was_cast();
            if (!any(stopped)) continue;
            const Finding found = column.findings[row];
            const V3<Floats> normal = unit(found.gradient);
            if (!out_.shade_at_once) add_doubts(y, stopped, found.outcome);
            for_each_lane(stopped & !found.outcome.is_doubt(), [&](int i) {
                write_hit(pixels_.x + i, y, found.outcome.in_lane(i), lane(found.z, i),
                          {lane(normal.x, i), lane(normal.y, i), lane(normal.z, i)});
            });
        }
    }

    // Doubtful pixels get some colour too, until they are settled.
    ZS_INLINE void write_pixels(const Column& column) const {
        const Floats view_x = column.view_x();
        std::uint32_t* to = out_.pixels + out_.index_of(pixels_.x, pixels_.y);
        ZS_NO_UNROLL
        for (int row = 0; row < pixels_.rows; ++row, to += pixels_.row_step * out_.pitch) {
            Words pixel(studio_.background_pixel);
            if (const MaskOf<Floats> stopped = pixels_.in_picture & !column.pending.at(row); any(stopped)) {
                const Finding found = column.findings[row];
                add_doubts(pixels_.y + row * pixels_.row_step, stopped, found.outcome);
                const Floats sign = found.outcome.sign();
                const V3<Floats> normal = found.gradient * (sign * inverse_sqrt(dot(found.gradient, found.gradient)));
                const Spot<Floats> spot{view_x, column.view_y(column.v(row)), found.z, normal};
                pixel = select_words(stopped, plain_pixel(studio_, port_.float_view, spot, sign), pixel);
            }
            store_words(to, pixel, pixels_.in_picture);
        }
    }

    const Viewport& port_;
    const Studio& studio_;
    const Outputs& out_;
    const Casting& casting_;
    ColumnPixels pixels_;
};

}  // namespace zeroset::ZS_TARGET
