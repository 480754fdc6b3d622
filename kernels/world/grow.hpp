#pragma once

#include "kernels/world/box_series.hpp"

// The steps "inherit" and "judge" of build.hpp, for one box in each lane.
// In:  the patches of this level or the one before.
// Out: each box's entry in the octree, with its cubic or its patch for the next step.
// A box is a cell once its cubic moves the surface by less than the plan's tolerance, going by the least slope that f
// may have there, and at a singular point by its curvature. So cells are small only at thin parts and sharp features.
namespace zeroset::ZS_TARGET {

class OctreeGrower {
public:
    ZS_INLINE OctreeGrower(const WorldBuild& build, int level)
        : build_(build), level_(level), side_(__builtin_bit_cast(float, (127 - level) << 23)) {}

    // `first` counts up to WorldBuild::heirs(), by packs.
    ZS_INLINE void inherit(int first, int count) {
        const int lanes = smaller(float_lanes, count - first);
        if (level_ == 0) {
            for (int i = 0; i < lanes; ++i) plant_root(first + i);
            return;
        }
        const Patch* parents = build_.split[(level_ - 1) % 2];
        LaneTable<4> table;
        for (int i = 0; i < float_lanes; ++i) {
            const int heir = first + smaller(i, lanes - 1);
            const Patch& parent = parents[heir / 8];
            const V3f sides = V3<int>{heir % 2 * 2 - 1, heir / 2 % 2 * 2 - 1, heir / 4 % 2 * 2 - 1}.as<float>();
            boxes_[i] = {parent.centre + sides * (side_ / 2), parent.part, parent.node + heir % 8};
            table.set_vector(0, i, sides);
            table.rows[3][i] = static_cast<float>(heir >> 3);
        }
        BoxSeries series(parents, to_whole(table[3]));
        series.halve(table.vector(0));
        judge(series, lanes, true);
    }

    // `first` counts up to WorldBuild::samples(), by packs.
    ZS_INLINE void judge_sampled(int first, int count) {
        const int lanes = smaller(float_lanes, count - first);
        const Floats index = by_lane([&](int i) {
            const int own = first + smaller(i, lanes - 1);
            const Patch& patch = build_.sampled[own];
            boxes_[i] = {patch.centre, patch.part, patch.node};
            return static_cast<float>(own);
        });
        judge(BoxSeries(build_.sampled, to_whole(index)), lanes, false);
    }

private:
    // A series is sampled anew long before its error matters, while one box still serves for many.
    static constexpr float resampling_share = 0.15F;

    struct Box {
        V3f centre;
        int part, node;
    };

    ZS_INLINE void plant_root(int node) const {
        const V3f place = split_index(node % root_count, root_side, root_side).as<float>();
        const Box box{build_.plan.corner + place + V3f{0.5F, 0.5F, 0.5F}, node / root_count, node};
        if (is_outside(box)) return set_entry(box, positive_cubic);
        add_sampled(box);
    }

    ZS_INLINE bool is_outside(const Box& box) const {
        const WorldPlan& plan = build_.plan;
        const V3f offset = box.centre - plan.ball_centre;
        const V3f in_ball{dot(plan.to_ball[0], offset), dot(plan.to_ball[1], offset), dot(plan.to_ball[2], offset)};
        return sqrt(dot(in_ball, in_ball)) > 1.0001F + side_ * plan.ball_reach;
    }

    // The part of the plan's tolerance that a level takes. One with few boxes can afford to be strict.
    ZS_INLINE float leniency() const {
        constexpr float busy_level = 30'000;  // Boxes.
        return smaller(static_cast<float>(build_.heirs(level_)) / busy_level + 1.F / 16, 1.F);
    }

    ZS_INLINE void judge(const BoxSeries& series, int lanes, bool inherited) const {
        const WorldPlan& plan = build_.plan;
        const SeriesSizes sizes = series.sizes();
        const Floats size = sizes.total() + series.error;
        const Range<Floats> range = series.range();
        const Floats slack = sizes.beyond_hull + series.error * 2.F + size * 0x1p-17F;

        const Floats distance = by_lane([&](int i) {
            const V3f& centre = boxes_[i].centre;
            return larger(larger(abs(centre.x), abs(centre.y)), abs(centre.z));
        });
        const float per_half = 2 / side_;
        const Floats shift = smaller(larger(distance - side_ / 2, Floats(plan.nearest)), Floats(plan.farthest)) *
                             (plan.tolerance * per_half * leniency());
        const V3<Floats> gradient{series.terms[1], series.terms[2], series.terms[3]};
        const Floats slope = larger(sqrt(dot(gradient, gradient)) - sizes.of_order[2] * 2.F, Floats(0.F));
        const Floats bending = sizes.of_order[3] * 4.F * shift + sizes.of_order[2] * 2.F;
        const Floats allowed = (bending * shift + slope) * shift;
        const Floats error = sizes.beyond_cubic + series.error;
        // A ray's points are rounded too, which the cubic's scale must allow for but no smaller cell could mend.
        const Floats rounding = size * (distance * per_half + 4.F) * 0x1p-21F;

        const MaskOf<Floats> present = lane_numbers() < Floats(static_cast<float>(lanes));
        const Floats outside = by_lane([&](int i) { return is_outside(boxes_[i]) ? 1.F : 0.F; });
        const MaskOf<Floats> empty = present & ((range.low > slack) | (range.high < -slack) | (outside > Floats(0.F)));
        const MaskOf<Floats> live = present & !empty;
        const MaskOf<Floats> fits = live & (error <= (level_ + 1 < plan.levels ? allowed : Floats(INFINITY)));
        const MaskOf<Floats> coarse = live & !fits & MaskOf<Floats>(inherited) &
                                      (series.error > larger(allowed, sizes.beyond_cubic * 0.05F) * resampling_share);

        for_each_lane(empty, [&](int i) {
            set_entry(boxes_[i], lane(series.terms[0], i) < 0 ? negative_cubic : positive_cubic);
        });
        if (any(fits)) {
            const LaneTable<cubic_terms> cubic = series.cubic(Floats(1.F) / (error + rounding));
            for_each_lane(fits, [&](int i) { add_cell(boxes_[i], cubic, i); });
        }
        for_each_lane(coarse, [&](int i) { add_sampled(boxes_[i]); });
        for_each_lane(live & !fits & !coarse, [&](int i) { add_split(boxes_[i], series, 1 / lane(size, i), i); });
    }

    // The place of `count` more in a list, or -1 if they do not fit.
    ZS_INLINE int claim(int& used, int count, int most) const {
        const int first = atomic_add(&used, count);
        if (first + count <= most) return first;
        atomic_add(&build_.counts->overflows, 1);
        return -1;
    }

    ZS_INLINE void set_entry(const Box& box, std::uint32_t index) const {
        build_.cells.nodes[box.node] = bits_of(side_) | index;
    }

    ZS_INLINE void add_cell(const Box& box, const LaneTable<cubic_terms>& cubic, int i) const {
        const int index = claim(build_.counts->cubics, 1, max_cubics);
        if (index < 0) return;
        set_entry(box, index);
        ZS_UNROLL
        for (int term = 0; term < cubic_terms; ++term)
            build_.cells.cubics[index * cubic_terms + term] = cubic.rows[term][i];
    }

    static ZS_INLINE void describe(Patch& patch, const Box& box, int node) {
        patch.centre = box.centre;
        patch.part = box.part;
        patch.node = node;
    }

    ZS_INLINE void add_sampled(const Box& box) const {
        const int index = claim(build_.counts->sampled[level_], 1, max_level_patches);
        if (index >= 0) describe(build_.sampled[index], box, box.node);
    }

    ZS_INLINE void add_split(const Box& box, const BoxSeries& series, float scale, int i) const {
        const int index = claim(build_.counts->split[level_], 1, max_level_patches);
        const int children = claim(build_.counts->nodes, 8, max_world_nodes);
        if (index < 0 || children < 0) return;
        set_entry(box, branch_bit | children);
        Patch& patch = build_.split[level_ % 2][index];
        describe(patch, box, children);
        patch.error = lane(series.error, i) * scale + 0x1p-22F;
        ZS_UNROLL
        for (int term = 0; term < patch_terms; ++term) patch.terms[term] = lane(series.terms[term], i) * scale;
    }

    const WorldBuild& build_;
    int level_;
    float side_;
    Box boxes_[float_lanes];
};

}  // namespace zeroset::ZS_TARGET
