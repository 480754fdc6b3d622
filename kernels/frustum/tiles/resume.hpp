#pragma once

#include "kernels/frustum/casting.hpp"
#include "kernels/frustum/tiles/column.hpp"
#include "kernels/platform/gather.hpp"
#include "kernels/view/floors.hpp"

// How the tile kernel goes on behind a clear layer (see view/floors.hpp), or from one stretch of depth to the next.
// In:  the pixels' floors, or their hits so far.
// Out: where each ray takes up its search. It is kept in the place of the pixel's finding while the ray is pending.
namespace zeroset::ZS_TARGET {

struct Resumption {
    Floats sign;  // That this sheet has just behind the floor, if the floor is on it. Otherwise 0.
    Floats floor;
    V3<Floats> unused;
};

// Where a pack's search goes on: infinite for a pixel that is done. And the face that is there, if any.
ZS_INLINE Floats resumed_depth(const View<float>& view, const Outputs& out, const Casting& casting, int x, int y,
                               const MaskOf<Floats>& lanes, Floats& face) {
    const Floats never(INFINITY);
    if (casting.start == Start::behind_layer) {
        face = load_lanes<Floats>(out.layer_at(LayerPlane::face, x, y));
        return select(lanes, load_lanes<Floats>(out.layer_at(LayerPlane::z, x, y)), never);
    }
    face = Floats(0.F);
    const Floats start = select(lanes, Floats(casting.stretch_start), never);
    if (casting.open_tiles.all_open) return start;
    // An earlier sheet's hit ends the search only if it surely lies before this stretch.
    const float before = casting.stretch_start - layer_gap(view, casting.stretch_start);
    const double open_from = casting.sheet == 0 ? INFINITY : out.z_origin + before;
    return by_lane([&](int i) {
        return lane(start, i) != INFINITY && out.hit_at(x + i, y).z >= open_from ? casting.stretch_start : INFINITY;
    });
}

// Pixels that are done are left out. Returns a depth before which no ray takes up its search.
ZS_INLINE float resume_column(const View<float>& view, const Outputs& out, const Casting& casting,
                              const ColumnPixels& pixels, Column& column) {
    const Floats one(1.F);
    const Floats never(INFINITY);
    Floats nearest = never;
    column.pending.for_each([&](int row, const MaskOf<Floats>& lanes) {
        Floats face;
        const Floats z = resumed_depth(view, out, casting, pixels.x, pixels.y + row * pixels.row_step, lanes, face);
        const MaskOf<Floats> ended = z == never;
        column.pending.remove(row, ended);
        if (all(ended)) {
            column.findings[row].outcome = Outcome<Floats>::nothing();
            return;
        }
        const MaskOf<Floats> on_sheet = (abs(face) == Floats(static_cast<float>(casting.sheet + 1))) & !ended;
        // A sign of 0 is also the outcome of a pixel that has ended.
        column.findings[row] = __builtin_bit_cast(
            Finding, (Resumption{select(on_sheet, -sign_of(face), Floats(0.F)), z, {one, one, one}}));
        nearest = smaller(nearest, z);
    });
    float least = INFINITY;
    for (int i = 0; i < float_lanes; ++i) least = smaller(least, lane(nearest, i));
    return least - layer_gap(view, least);
}

}  // namespace zeroset::ZS_TARGET
