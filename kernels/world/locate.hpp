#pragma once

#include "kernels/platform/gather.hpp"
#include "kernels/platform/team.hpp"
#include "kernels/world/cells.hpp"

// In:  a point of world space in each lane.
// Out: the leaf of a part's octree that holds it.
namespace zeroset::ZS_TARGET {

struct Entry {
    Words bits;

    ZS_INLINE Words index() const { return bits & Words(index_bits); }
    ZS_INLINE Floats side() const { return floats_of(bits & Words(side_bits)); }
    ZS_INLINE Floats per_side() const { return floats_of(Words(2 * bits_of(1.F)) - (bits & Words(side_bits))); }
};

// Which of `count` boxes of a row holds `place`, given in boxes from the row's start.
ZS_INLINE Floats box_along(const Floats& place, float count) {
    return smaller(larger(place, Floats(0.F)), Floats(count - 1));
}

// Goes down from `entry` for as long as it is a branch with a side above `least_side`.
ZS_INLINE Entry descend(const WorldCells& cells, Entry entry, const V3<Floats>& point, float least_side) {
    while (true) {
        const MaskOf<Floats> deeper = floats_of(entry.bits) <= Floats(-2 * least_side);
        if (!any(deeper)) return entry;
        const Floats per_side = entry.per_side();
        const auto upper = [&](const Floats& place) ZS_INLINE_LAMBDA {
            const Floats boxes = place * per_side;
            return floor(boxes + boxes) - floor(boxes) * 2.F;
        };
        const Words child = to_whole(upper(point.x) + upper(point.y) * 2.F + upper(point.z) * 4.F) & Words(7U);
        const Words next = gather(cells.nodes, select_words(deeper, entry.index() + child, Words(0U)));
        entry.bits = select_words(deeper, next, entry.bits);
    }
}

ZS_INLINE Entry locate(const WorldCells& cells, int part, const V3<Floats>& point) {
    const auto along = [](const Floats& place, float corner) ZS_INLINE_LAMBDA {
        return box_along(floor(place * float{table_boxes_per_unit}) - corner * table_boxes_per_unit, table_side);
    };
    const Floats row = along(point.z, cells.corner.z) * float{table_side} + along(point.y, cells.corner.y);
    const Words index = to_whole(row * float{table_side} + along(point.x, cells.corner.x));
    return descend(cells, {gather(cells.tables + part * table_size, index)}, point, 1e-30F);
}

// Fills a pack of entries of the tables, once the octrees are complete.
ZS_INLINE void fill_table(const WorldCells& cells, int first) {
    const V3<int> box = split_index(first % table_size, table_side, table_side);
    const V3<Floats> place =
        (box.as<float>().as<Floats>() + V3<Floats>{lane_numbers() + 0.5F, Floats(0.5F), Floats(0.5F)}) *
        Floats(1.F / table_boxes_per_unit);
    const Floats root = (floor(place.z) * float{root_side} + floor(place.y)) * float{root_side} + floor(place.x);
    const Entry entry{gather(cells.nodes + first / table_size * root_count, to_whole(root))};
    store_words(cells.tables + first,
                descend(cells, entry, place + cells.corner.as<Floats>(), 1.F / table_boxes_per_unit).bits,
                MaskOf<Floats>(true));
}

}  // namespace zeroset::ZS_TARGET
