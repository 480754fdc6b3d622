#pragma once

#include "kernels/page/edge_place.hpp"

// In:  one layer's hits around a pixel, after they are shaded.
// Out: the edges in that pixel's cracks, and what covers its next layer.
namespace zeroset::ZS_TARGET {

// Whether the normal turns more from hit 0 to hit 1 than the sheet's bending on either side explains.
ZS_INLINE bool is_crease(const HitRow& row, const Chord& chord) {
    constexpr float least_turn = 0.06F;  // Radians.
    if (chord.turn_squared < least_turn * least_turn) return false;
    const bool joined[]{row.is_joined(-1), row.is_joined(1)};
    if (!joined[0] && !joined[1]) return false;
    // Beside another edge, a tight fold would pass for a crease.
    const float most_sharpening = joined[0] && joined[1] ? 2.5F : 12;
    float curvature = 0;
    ZS_NO_UNROLL
    for (int side = 0; side < 2; ++side) {
        if (!joined[side]) continue;
        const int way = 2 * side - 1;
        float own = row.chord(way).curvature();
        // The next crack may hold a crease too.
        if (joined[1 - side] && row.is_joined(2 * way)) own = smaller(own, row.chord(2 * way).curvature());
        curvature = larger(curvature, own);
    }
    return sqrt(chord.turn_squared) > least_turn + most_sharpening * curvature * sqrt(chord.length_squared);
}

ZS_INLINE bool has_edge(const Field& field, const HitRow& row) {
    if (!row.is_hit(0) || !row.is_hit(1)) return row.is_hit(0) || row.is_hit(1);
    const Hit& a = row.hit(0);
    const Hit& b = row.hit(1);
    // The pieces of one surface may join smoothly.
    if (a.sheet == b.sheet ? a.sign != b.sign : field.sheets[a.sheet].surface != field.sheets[b.sheet].surface)
        return true;
    const Chord chord = row.chord(0);
    // Nearly all cracks end here.
    if (abs(chord.rise[0]) + abs(chord.rise[1]) < 0.05F && chord.turn_squared < 0.003F) return false;
    return chord.is_step() || is_crease(row, chord);
}

ZS_INLINE bool is_among(unsigned surfaces, const Field& field, const Hit& hit) {
    return hit.z != INFINITY && (surfaces >> field.sheets[hit.sheet].surface & 1) != 0;
}

// Of a row that has an edge.
ZS_INLINE Crack crack_of(const Field& field, const Viewport& port, const Inking& ink, const HitRow& row) {
    // It is the nearer sheet that ends.
    const bool is_first = row.hit(0).z <= row.hit(1).z;
    const HitRow own = is_first ? row : row.reversed();
    const bool is_unseen = is_among(ink.unseen_surfaces, field, own.hit(0)) ||
                           (is_among(ink.unseen_surfaces, field, own.hit(1)) && crease_place(own) < 1.5F);
    if (is_unseen) return {Cover::unseen, 0};
    const float place = edge_place(field, port, own);
    return {own.cover(0), is_first ? place : 1 - place};
}

ZS_INLINE Cover cover_behind(const Field& field, const Outputs& out, const Inking& ink, const HitRow& row) {
    const Cover before = row.cover(0);
    if (before == Cover::unseen || *out.layer_at(LayerPlane::z, row.x(0), row.y(0)) == INFINITY) return Cover::unseen;
    if (before == Cover::solid || is_among(ink.unseen_surfaces, field, row.hit(0))) return before;
    return is_among(ink.clear_surfaces, field, row.hit(0)) ? Cover::glass : Cover::solid;
}

ZS_INLINE void find_edges(const Field& field, const Viewport& port, const Outputs& out, const Inking& ink, int x,
                          int y) {
    const int index = out.hit_index(x, y);
    const HitRow across(port, out, ink, x, y, 1, 0);
    if (out.layers != nullptr) ink.covers[(out.layer + 1) % 2][index] = cover_behind(field, out, ink, across);
    if (across.cover(0) == Cover::unseen) return;
    if (out.layer == 0) {
        ink.cracks[index] = {};
        if (ink.traces != nullptr) ink.traces[index] = 0;
    }
    ZS_NO_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
        const HitRow row(port, out, ink, x, y, 1 - axis, axis);
        Crack& crack = ink.cracks[index].along[axis];
        // Behind an edge, the two pixels' layers no longer match.
        if (row.cover(1) == Cover::unseen || (out.layer > 0 && crack.has_edge()) || !has_edge(field, row)) continue;
        crack = crack_of(field, port, ink, row);
        if (ink.depths != nullptr)
            ink.depths[2 * index + axis] = static_cast<float>(smaller(row.hit(0).z, row.hit(1).z));
    }
}

}  // namespace zeroset::ZS_TARGET
