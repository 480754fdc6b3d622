#pragma once

#include "kernels/light/shade.hpp"
#include "kernels/tiles/column.hpp"

// Turns a column's findings into pixels, hits and doubts. Shading after the last cell keeps whole warps busy, wherever
// their rays stopped, and keeps its registers apart from the tensors'.
namespace zeroset::ZS_TARGET {

ZS_INLINE void add_doubt(const Job& job, int x, int y, float slab) {
    const int pixel = (y - job.area.y) * job.area.width + x - job.area.x;
    job.doubts[atomic_add(&job.counters->doubts, 1)] = {static_cast<unsigned>(pixel), static_cast<unsigned>(slab)};
}

ZS_INLINE void write_hit(const Job& job, int x, int y, float outcome, float z, const V3f& normal) {
    Hit& hit = job.hits[job.index_of(x, y)];
    const float lead = job.sheet == 0 ? INFINITY : static_cast<float>(hit.z) - z;
    if (abs(lead) <= 2 * depth_tolerance * job.float_view.pixel_at(z) + clip_margin) {
        // Too close to an earlier sheet to tell which is first.
        add_doubt(job, x, y, larger((z - job.grid.first_middle) / job.grid.float_slab + 0.25F, 0.F));
    } else if (lead > 0) {
        hit = {z, normal, static_cast<std::uint8_t>(job.sheet), static_cast<std::int8_t>(outcome < 0 ? -1 : 1),
               static_cast<Work>(static_cast<int>(abs(outcome)))};
    }
}

ZS_INLINE void write_missed_hits(const Job& job, int index, const MaskOf<Floats>& missed) {
    if (job.sheet == 0) for_each_lane(missed, [&](int i) { job.hits[index + i] = {INFINITY, {}, 0, 0, Work::none}; });
}

ZS_INLINE void write_misses(const Job& job, const ColumnPixels& pixels) {
    if (!any(pixels.in_picture)) return;
    const int first = job.index_of(pixels.x, pixels.y);
    const int step = pixels.row_step * job.pitch;
    if (job.shade_at_once) {
        ZS_BATCH_LOADS
        for (int row = 0; row < pixels.rows; ++row)
            store_words(job.pixels + (first + row * step), Words(job.stage.background_pixel), pixels.in_picture);
    }
    ZS_NO_UNROLL
    for (int row = 0; job.hits != nullptr && row < pixels.rows; ++row)
        write_missed_hits(job, first + row * step, pixels.in_picture);
}

ZS_INLINE void write_hits(const Job& job, const ColumnPixels& pixels, const Column& column) {
    ZS_NO_UNROLL
    for (int row = 0, y = pixels.y; row < pixels.rows; ++row, y += pixels.row_step) {
        write_missed_hits(job, job.index_of(pixels.x, y), column.pending.at(row));
        const MaskOf<Floats> stopped = pixels.in_picture & !column.pending.at(row);
        if (!any(stopped)) continue;
        const Finding found = column.findings[row];
        const V3<Floats> normal = unit(found.gradient);
        for_each_lane(stopped, [&](int i) {
            const float outcome = lane(found.outcome, i);
            if (outcome < Finding::first_doubt) {
                write_hit(job, pixels.x + i, y, outcome, lane(found.z, i),
                          {lane(normal.x, i), lane(normal.y, i), lane(normal.z, i)});
            } else if (!job.shade_at_once) {
                add_doubt(job, pixels.x + i, y, outcome - Finding::first_doubt);
            }
        });
    }
}

// Doubtful pixels get some colour too, until they are settled.
ZS_INLINE void write_pixels(const Job& job, const ColumnPixels& pixels, const Column& column) {
    const Floats view_x = column.view_x();
    std::uint32_t* out = job.pixels + job.index_of(pixels.x, pixels.y);
    ZS_NO_UNROLL
    for (int row = 0; row < pixels.rows; ++row, out += pixels.row_step * job.pitch) {
        Words pixel(job.stage.background_pixel);
        if (const MaskOf<Floats> stopped = pixels.in_picture & !column.pending.at(row); any(stopped)) {
            const Finding found = column.findings[row];
            for_each_lane(stopped & (found.outcome >= Floats(Finding::first_doubt)), [&](int i) {
                add_doubt(job, pixels.x + i, pixels.y + row * pixels.row_step,
                          lane(found.outcome, i) - Finding::first_doubt);
            });
            const Floats sign = sign_of(found.outcome);
            const V3<Floats> normal = found.gradient * (sign * inverse_sqrt(dot(found.gradient, found.gradient)));
            const Spot<Floats> spot{view_x, column.view_y(column.v(row)), found.z, normal};
            pixel = select_words(stopped, plain_pixel(job, spot, sign), pixel);
        }
        store_words(out, pixel, pixels.in_picture);
    }
}

ZS_INLINE void write_column(const Job& job, const ColumnPixels& pixels, const Column& column) {
    if (!any(pixels.in_picture)) return;
    if (job.hits != nullptr) write_hits(job, pixels, column);
    if (job.shade_at_once) write_pixels(job, pixels, column);
}

}  // namespace zeroset::ZS_TARGET
