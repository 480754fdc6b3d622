#pragma once

#include "kernels/light/lines.hpp"
#include "kernels/page/inking.hpp"
#include "kernels/page/over.hpp"

// In:  the edges in the cracks, the dashes of the hidden lines, and the shaded pixels.
// Out: the pixels with ink on them. A pixel takes the most that any segment gives it, so their order does not matter.
namespace zeroset::ZS_TARGET {

ZS_INLINE void raise_to(std::uint32_t* word, std::uint32_t value) {
#ifdef __CUDACC__
    atomicMax(word, value);
#else
    std::uint32_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    while (seen < value && !__atomic_compare_exchange_n(word, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
#endif
}

// It has 24 bits, and is larger for a smaller depth.
ZS_INLINE std::uint32_t nearness(float depth) { return ~bits_of(larger(depth, 0.F)) >> 7 & 0xffffff; }

// Across a line the coverage adds up to its width, wherever it lies among the pixels and however thin it is.
ZS_INLINE void draw_segment(const Viewport& port, const Outputs& out, const Inking& ink, const PageSegment& segment,
                            float width, float depth) {
    const float reach = (width + 1) / 2;
    const auto first = [&](float a, float b) { return static_cast<int>(std::ceil(smaller(a, b) - reach)); };
    const auto end = [&](float a, float b) { return static_cast<int>(std::ceil(larger(a, b) + reach)); };
    const int left = larger(first(segment.from.x, segment.to.x), port.area.x);
    const int right = smaller(end(segment.from.x, segment.to.x), port.area.x + port.area.width);
    const int bottom = smaller(end(segment.from.y, segment.to.y), out.end_shown_row);
    for (int y = larger(first(segment.from.y, segment.to.y), out.first_shown_row); y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const InkPoint offset = offset_to(segment, {static_cast<float>(x), static_cast<float>(y)});
            const float coverage = smaller(reach - sqrt(dot(offset, offset)), smaller(width, 1.F));
            const float level = coverage * 255 + 0.5F;
            if (level >= 1)
                raise_to(ink.traces + out.hit_index(x, y), static_cast<std::uint32_t>(level) << 24 | nearness(depth));
        }
    }
}

// Joins the edges around the square that has the sample of pixel (x, y) at its top left.
ZS_INLINE void join_edges(const Viewport& port, const Outputs& out, const Inking& ink, int x, int y) {
    if (!port.area.holds(x + 1, y + 1)) return;
    // Its sides are the top, left, bottom and right one.
    const auto column_of = [&](int side) { return x + (side == 3 ? 1 : 0); };
    const auto row_of = [&](int side) { return y + (side == 2 ? 1 : 0); };
    const auto index_of = [&](int side) { return out.hit_index(column_of(side), row_of(side)); };
    const auto crack_of = [&](int side) { return ink.cracks[index_of(side)].along[side % 2]; };
    const auto is_drawn = [&](int side) { return crack_of(side).has_edge() && crack_of(side).cover() < Cover::solid; };
    const auto point_of = [&](int side) {
        return edge_point(crack_of(side), column_of(side), row_of(side), side % 2) + ink.jitter;
    };
    if (!is_drawn(0) && !is_drawn(1) && !is_drawn(2)) return;
    ZS_NO_UNROLL
    for (int a = 0; a < 3; ++a) {
        ZS_NO_UNROLL
        for (int b = a + 1; b < 4 && is_drawn(a); ++b) {
            if (!is_drawn(b)) continue;
            const bool is_bare = crack_of(a).cover() == Cover::nothing && crack_of(b).cover() == Cover::nothing;
            draw_segment(port, out, ink, {point_of(a), point_of(b)}, is_bare ? ink.width : ink.thin_width,
                         ink.depths == nullptr ? 0 : ink.depths[2 * index_of(a) + a % 2]);
        }
    }
}

ZS_INLINE void draw_dash(const Viewport& port, const Outputs& out, const Inking& ink, int number) {
    draw_segment(port, out, ink, ink.dashes[number], ink.thin_width, INFINITY);
}

ZS_INLINE bool is_behind_stroke(const Viewport& port, const Studio& studio, const Outputs& out, int x, int y,
                                std::uint32_t trace) {
    if (!has_strokes(port, studio, x, y)) return false;
    const double z = nearest_stroke(port, studio, x, y).z;
    // With layers, the first hit is no longer known.
    return nearness(static_cast<float>(z)) > (trace & 0xffffff) && (out.layers != nullptr || z < out.hit_at(x, y).z);
}

ZS_INLINE void ink_pixel(const Viewport& port, const Studio& studio, const Outputs& out, const Inking& ink, int x,
                         int y) {
    const std::uint32_t trace = ink.traces[out.hit_index(x, y)];
    std::uint32_t level = trace >> 24;
    if (level != 0 && ink.depths != nullptr && is_behind_stroke(port, studio, out, x, y, trace)) level = 0;
    const int index = out.index_of(x, y);
    if (ink.sums != nullptr) {
        if (studio.sample == 0) {
            ink.sums[index] = level;
        } else if (level != 0) {
            ink.sums[index] += level;
        }
        if (out.encodes) level = ink.sums[index];
    }
    if (!out.encodes || level == 0) return;
    const auto passes = static_cast<std::uint32_t>(studio.sample + 1);
    out.pixels[index] = over(ink.color | (level + passes / 2) / passes << 24, out.pixels[index]);
}

}  // namespace zeroset::ZS_TARGET
