#pragma once

#include "kernels/frustum/cells/brick_memory.hpp"
#include "kernels/frustum/cells/frustum_box.hpp"
#include "kernels/frustum/tables.hpp"
#include "kernels/math/chebyshev.hpp"
#include "kernels/math/hull.hpp"
#include "kernels/view/outputs.hpp"

// The end of step 4, in float, for a pack of a brick's cells. A GPU thread has one cell, and its block's warps share
// the terms.
// In:  the cells' Chebyshev series, and what they have lost so far.
// Out: for each cell where f may be 0, its bit in CellTables::live and its tile of the texture, at its working degree.
//      The header's error bounds all that was lost, and all that the tile kernel will lose to rounding.
namespace zeroset::ZS_TARGET {

ZS_INLINE CellPlace place_in_grid(const V3<int>& brick, int cell) {
    const CellPlace at = cell_at(cell);
    return {brick.x * brick_tiles + at.column, brick.y * brick_tiles + at.row, brick.z * brick_slabs + at.slab};
}

ZS_INLINE void describe_cell(const Viewport& port, const CellGrid& grid, const V3<int>& brick, int cell,
                             CellFacts& facts) {
    const CellPlace at = place_in_grid(brick, cell);
    const FrustumBox box(port, grid, at.column, at.row, at.slab, 1, 1);
    facts.aspect[cell] = box.pixel * grid.half_tile * grid.per_depth;
    facts.slant[cell] = box.slant;
    facts.clipping[cell] = box.clipping;
}

template <int Top>
class CellFinisher {
public:
    ZS_INLINE CellFinisher(const CellGrid& grid, const CellTables& cells, Counters* counters, int first,
                           const CellFacts& facts, CellSums& sums, float* series)
        : grid_(grid),
          cells_(cells),
          counters_(counters),
          first_(first),
          facts_(facts),
          sums_(sums),
          mine_(sums.parts[BlockTeam::warp()]),
          series_(series + CellSeries<Top>::index(0, first)) {}

    // `error` is that of the brick's own series.
    ZS_INLINE void finish(int brick, const V3<int>& place, float error) {
        survey();
        BlockTeam::sync();
        choose_degrees(error);
        if (!WarpTeam::any(any(live_))) return;
        turn_into_powers();
        BlockTeam::sync();
        write_texels(cells_.texels + (brick * brick_cells + first_) * cell_pitch);
        if (BlockTeam::warp() == 0) mark_live(place);
    }

private:
    ZS_INLINE Floats get(const CellRow& row) const { return load_lanes<Floats>(row + first_); }
    ZS_INLINE void set(CellRow& row, const Floats& value) const { store_lanes(row + first_, value); }
    ZS_INLINE float* term_at(int index) const { return series_ + CellSeries<Top>::index(index, 0); }
    ZS_INLINE Floats term(int a, int b, int c) const { return load_lanes<Floats>(term_at(term_index(a, b, c))); }

    ZS_INLINE Floats total(CellRow CellSums::Part::*row) const {
        Floats sum = get(sums_.parts[0].*row);
        ZS_UNROLL
        for (int warp = 1; warp < brick_warps; ++warp) sum += get(sums_.parts[warp].*row);
        return sum;
    }

    ZS_INLINE void survey() const {
        Range<Floats> range{Floats(INFINITY), Floats(-INFINITY)};
        ZS_UNROLL
        for (int i = 0; i < hull_side / brick_warps; ++i) {
            widen_to_plane<Top>(range, i + BlockTeam::warp(),
                                [&](int a, int b, int c) ZS_INLINE_LAMBDA { return term(a, b, c); });
        }
        set(mine_.low, range.low);
        set(mine_.high, range.high);

        Floats beyond_hull(0.F);
        share_among_warps<Top>([&](auto order) ZS_INLINE_LAMBDA {
            constexpr int n = decltype(order)::value;
            Floats sums[2]{Floats(0.F), Floats(0.F)};  // Beyond the hull, and in it.
            ZS_UNROLL
            for (int a = 0; a <= n; ++a) {
                ZS_UNROLL
                for (int b = 0; b <= n - a; ++b) sums[is_in_hull(a, b, n - a - b)] += abs(term(a, b, n - a - b));
            }
            set(sums_.of_order[n], sums[0] + sums[1]);
            beyond_hull += sums[0];
            if constexpr (n == 1) {
                const V3<Floats> slope{term(1, 0, 0), term(0, 1, 0), term(0, 0, 1) * get(facts_.aspect)};
                set(sums_.slope, sqrt(dot(slope, slope)));
            }
        });
        set(mine_.beyond_hull, beyond_hull);
    }

    ZS_INLINE void choose_degrees(float brick_error) {
        const Floats zero(0.F);
        float row_losses[float_lanes];
        for (int i = 0; i < float_lanes; ++i) {
            row_losses[i] = brick_error + 0x1p-120F;
            ZS_UNROLL
            for (int warp = 0; warp < brick_warps; ++warp)
                row_losses[i] += facts_.row_losses[warp][(first_ + i) % cells_per_column];
        }
        Floats error = load_lanes<Floats>(row_losses);
        Range<Floats> range{Floats(INFINITY), Floats(-INFINITY)};
        ZS_UNROLL
        for (int warp = 0; warp < brick_warps; ++warp) {
            error += get(facts_.cell_losses[warp]);
            range = {smaller(range.low, get(sums_.parts[warp].low)), larger(range.high, get(sums_.parts[warp].high))};
        }

        Floats variation = zero;
        ZS_UNROLL
        for (int n = Top; n > 0; --n) variation += get(sums_.of_order[n]);
        // With the rounding of these sums, and of the terms to float.
        error = error * 1.0001F + (get(sums_.of_order[0]) + variation) * 0x1p-24F;
        const Floats size = get(sums_.of_order[0]) + variation + error;
        const Floats slack = total(&CellSums::Part::beyond_hull) + error + size * (hull_roundings * 0x1p-24F);
        live_ = (get(facts_.clipping) != zero) & !((range.low > slack) | (range.high < -slack));

        const Floats allowed = larger(get(sums_.slope) - get(sums_.of_order[2]) * 2.F,
                                      variation * smaller(get(facts_.aspect), Floats(1.F)) * 0.05F) *
                               truncation_share;
        degree_ = Floats(float{Top});
        Floats dropped = zero;
        Floats tail = zero;
        ZS_UNROLL
        for (int n = Top; n > 1; --n) {
            tail += get(sums_.of_order[n]);
            if (n <= grid_.least_degree) break;
            const MaskOf<Floats> drop = tail <= (n > grid_.most_degree ? Floats(INFINITY) : allowed);
            degree_ = select(drop, Floats(static_cast<float>(n - 1)), degree_);
            dropped = select(drop, tail, dropped);
        }
        scale_ = Floats(1.F) / size;
        error_ = (error + dropped) * scale_;
    }

    ZS_INLINE void turn_into_powers() const {
        const Floats zero(0.F);
        Floats rounding = zero;
        Floats twist = zero;
        Floats bend = zero;
        share_among_warps<Top>([&](auto plane) ZS_INLINE_LAMBDA {
            constexpr int a = decltype(plane)::value;
            constexpr int side = Top - a + 1;
            Floats t[side][side];
            ZS_UNROLL
            for (int b = 0; b < side; ++b) {
                ZS_UNROLL
                for (int c = 0; c < side - b; ++c)
                    t[b][c] = term(a, b, c) * select(Floats(static_cast<float>(a + b + c)) <= degree_, scale_, zero);
                chebyshev_to_powers(t[b], 1, side - 1 - b);
            }
            ZS_UNROLL
            for (int c = 0; c < side; ++c) {
                chebyshev_to_powers(&t[0][c], side, side - 1 - c);
                ZS_UNROLL
                for (int b = 0; b < side - c; ++b) {
                    store_lanes(term_at(term_index(a, b, c)), t[b][c]);
                    // The roundings that this term goes through, here and in the tile kernel.
                    rounding += abs(t[b][c]) * (static_cast<float>(3 * (b + c) + a * (a + 2) + 8) * 0x1p-24F);
                    if (c > 0 && a + b > 0) twist += abs(t[b][c]) * static_cast<float>(c * (a * a + b));
                    if (c > 1) bend += abs(t[b][c]) * static_cast<float>(c * (c - 1));
                }
            }
        });
        set(mine_.rounding, rounding);
        set(mine_.twist, twist);
        set(mine_.bend, bend);
    }

    ZS_INLINE void write_texels(Texel* texels) const {
        static_assert(term_count(Top) % 4 == 0);
        for_each_lane(live_, [&](int i) {
            ZS_BATCH_LOADS
            for (int texel = 1 + BlockTeam::warp(); texel < texels_for(Top); texel += brick_warps) {
                const int first = 4 * texel - header_floats;
                texels[i * cell_pitch + texel] = {term_at(first)[i], term_at(first + 1)[i], term_at(first + 2)[i],
                                                  term_at(first + 3)[i]};
            }
        });
        if (BlockTeam::warp() != brick_warps - 1) return;
        const Floats error = error_ + total(&CellSums::Part::rounding) + 0x1p-100F;
        const Floats aspect = get(facts_.aspect);
        const Floats slant = get(facts_.slant);
        const Floats at_faces = smaller(degree_ + 1.F, Floats(sqrt(larger(grid_.half_tile, 16.F))));
        const Floats worst_slope_error = error * (degree_ + 1.F) * at_faces * larger(aspect, Floats(1.F)) * slant;
        const Floats drift = (total(&CellSums::Part::twist) + total(&CellSums::Part::bend) * aspect) * slant;
        const Floats clipping = get(facts_.clipping);
        for_each_lane(live_, [&](int i) {
            const CellHeader header{
                lane(error, i), lane(worst_slope_error, i), lane(drift, i), {lane(degree_, i), lane(clipping, i)}};
            texels[i * cell_pitch] = __builtin_bit_cast(Texel, header);
        });
    }

    ZS_INLINE void mark_live(const V3<int>& place) const {
        int count = 0;
        for_each_lane(live_, [&](int i) {
            const CellPlace at = place_in_grid(place, first_ + i);
            atomic_or(cells_.live + grid_.tile_index(at.column, at.row), 1ULL << at.slab);
            ++count;
        });
        count = WarpTeam::sum(count);
        if (WarpTeam::rank() == 0) atomic_add(&counters_->cells, count);
    }

    const CellGrid& grid_;
    const CellTables& cells_;
    Counters* counters_;
    int first_;  // The first of this pack's cells.
    const CellFacts& facts_;
    CellSums& sums_;
    CellSums::Part& mine_;
    float* series_;

    MaskOf<Floats> live_;
    Floats degree_;
    Floats scale_;  // Of the coefficients.
    Floats error_;  // After scaling.
};

}  // namespace zeroset::ZS_TARGET
