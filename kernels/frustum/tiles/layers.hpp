#pragma once

#include "kernels/frustum/tiles/column.hpp"
#include "kernels/platform/gather.hpp"
#include "kernels/view/floors.hpp"

// How the tile kernel goes on behind a clear layer; see view/floors.hpp.
// In:  the pixels' floors.
// Out: where each ray takes up its search. It is kept in the place of the pixel's finding while the ray is pending.
namespace zeroset::ZS_TARGET {

struct Resumption {
    Floats sign;  // That this sheet has just behind the floor, if the floor is on it. Otherwise 0.
    Floats floor;
    V3<Floats> unused;
};

// Pixels that show nothing more are left out. Returns a depth before which no ray takes up its search.
ZS_INLINE float resume_column(const View<float>& view, const Outputs& out, int sheet, const ColumnPixels& pixels,
                              Column& column) {
    const Floats one(1.F);
    const Floats never(INFINITY);
    Floats nearest = never;
    column.pending.for_each([&](int row, const MaskOf<Floats>& lanes) {
        const int y = pixels.y + row * pixels.row_step;
        const Floats z = select(lanes, load_lanes<Floats>(out.layer_at(LayerPlane::z, pixels.x, y)), never);
        const MaskOf<Floats> ended = z == never;
        column.pending.remove(row, ended);
        if (all(ended)) {
            column.findings[row].outcome = Outcome<Floats>::nothing();
            return;
        }
        const Floats face = load_lanes<Floats>(out.layer_at(LayerPlane::face, pixels.x, y));
        const MaskOf<Floats> on_sheet = (abs(face) == Floats(static_cast<float>(sheet + 1))) & !ended;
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
