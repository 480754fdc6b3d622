#pragma once

#include "kernels/light/dye.hpp"
#include "kernels/light/shade.hpp"
#include "kernels/platform/gather.hpp"

// In:  a pack of neighbouring hits.
// Out: what each is made of: its side of its surface, its place on a colour map, or the curve that is painted there.
namespace zeroset::ZS_TARGET {

struct CoatPack {
    Finish<Floats> finish;
    Floats clearness, thickness;
};

// Lane i is at pixel (x + i, y), and find(i) is its hit.
template <class Find>
ZS_INLINE CoatPack coats_of(const Field& field, const Studio& studio, const Outputs& out, int x, int y, Find find) {
    LaneTable<9> table;
    for (int i = 0; i < float_lanes; ++i) {
        const Hit own = find(i);
        const int surface = field.sheets[own.z == INFINITY ? 0 : own.sheet].surface;
        const Coat& coat = studio.coats[surface];
        const Finish<float>& finish = coat.sides[(own.sign > 0) != own.shows_other_side ? 0 : 1];
        V3f color = finish.color;
        if (own.curve != 0) {
            color = studio.curve_colors[own.curve - 1];
        } else if (studio.dyes != nullptr && own.z != INFINITY && studio.dyes[surface].is_used()) {
            color = studio.dyes[surface].color_at(out.values[out.hit_index(x + i, y)]);
        }
        table.set_vector(0, i, color);
        table.set_vector(3, i, {finish.ambient, finish.diffuse, finish.specular});
        table.set_vector(6, i, {finish.shininess, own.curve != 0 ? 0 : coat.clearness, coat.thickness});
    }
    return {{table.vector(0), table[3], table[4], table[5], table[6]}, table[7], table[8]};
}

}  // namespace zeroset::ZS_TARGET
