#pragma once

#include "kernels/light/shade.hpp"
#include "kernels/platform/gather.hpp"

// Hits in lanes, as shading and the lattice's weights need them.
namespace zeroset::ZS_TARGET {

ZS_INLINE Hit no_hit() { return {INFINITY, {}, 0, 0, Work::none}; }

ZS_INLINE Hit current_hit(const Viewport& port, const Outputs& out, int x, int y) {
    return port.area.holds(x, y) && out.is_open(x, y) ? out.hit_at(x, y) : no_hit();
}

struct HitPack {
    Spot<Floats> spot;  // A miss gets ordinary numbers, so that it can be shaded along with the rest.
    Floats face;        // See LightSample.

    // Lane i is at pixel (x + i step, y), and find(i) is its hit.
    template <class Find>
    ZS_INLINE HitPack(const View<float>& view, int x, int y, int step, Find find) {
        LaneTable<5> table;
        ZS_UNROLL
        for (int i = 0; i < float_lanes; ++i) {
            const Hit hit = find(i);
            const bool missed = hit.z == INFINITY;
            table.set_vector(0, i, missed ? V3f{0, 0, -1} : hit.normal);
            table.rows[3][i] = missed ? 1 : static_cast<float>(hit.z);
            table.rows[4][i] = missed ? 0 : static_cast<float>((hit.sheet + 1) * hit.sign);
        }
        face = table[4];
        spot = {lane_numbers() * static_cast<float>(step) + (static_cast<float>(x) + view.shift_x),
                Floats(static_cast<float>(y) + view.shift_y), table[3], table.vector(0) * sign_of(face)};
    }

    ZS_INLINE MaskOf<Floats> is_hit() const { return face != Floats(0.F); }
};

}  // namespace zeroset::ZS_TARGET
