#pragma once

#include "kernels/tiles/cast_cell.hpp"
#include "kernels/tiles/write_column.hpp"

// The fused per-tile kernel. A team takes some columns of a tile through its live cells from front to back. Each
// thread keeps one column, or a pack of them, and settles, shades and writes up to 32 of its pixels.
namespace zeroset::ZS_TARGET {

// For a grid without cells. `across` and `down` count tiles from its corner.
ZS_INLINE void doubt_all(const Job& job, Column& column, int across, int down) {
    const CellGrid& grid = job.grid;
    const auto is_empty = [&](int slab) {
        const int brick = grid.brick_index(across / brick_tiles, down / brick_tiles, slab / brick_slabs);
        return grid.maybe_live[8 * brick +
                               eighth_of_brick(across % brick_tiles, down % brick_tiles, slab % brick_slabs)] == 0;
    };
    int slab = 0;
    while (grid.screened && is_empty(slab)) {
        if (++slab == grid.bricks[2] * brick_slabs) return;
    }
    const Floats one(1.F);
    column.pending.for_each([&](int row, const MaskOf<Floats>& wanted) {
        Floats enter(job.float_view.near - clip_margin);
        Floats leave(INFINITY);
        clip_ray(job.float_clip, camera_ray(job.float_view, column.view_x(), column.view_y(column.v(row))), enter,
                 leave);
        const MaskOf<Floats> doubtful = wanted & (enter < leave);
        if (any(doubtful))
            column.settle(row, doubtful,
                          {Floats(static_cast<float>(slab) + Finding::first_doubt), one, {one, one, one}});
    });
}

// For a tile that the grid covers. fetch(texel) gives the whole team the floats of the cell that starts there.
// find_share() is asked again each time, which spares a GPU the registers to keep its answer in.
template <int LeastDegree, int MostDegree, class FindShare, class Fetch>
ZS_INLINE void cast_tile(const Job& job, FindShare find_share, const Findings& findings, Fetch fetch) {
    const TileShare share = find_share();
    const CellGrid& grid = job.grid;
    const unsigned across = share.tile_x - grid.first_tile[0];
    const unsigned down = share.tile_y - grid.first_tile[1];
    auto live = grid.built ? grid.live[down * grid.bricks[0] * brick_tiles + across] : 0;
    const ColumnPixels pixels(job, share);
    if (grid.built && live == 0) return write_misses(job, pixels);

    Column column(job, share, pixels, findings);
    if (!grid.built) doubt_all(job, column, across, down);

    for (; live != 0 && BlockTeam::any(!column.pending.is_empty()); live &= live - 1) {
        const unsigned slab = lowest_bit(live);

        const TileShare now = find_share();
        const float* floats =
            fetch(grid.cell_index(now.tile_x - grid.first_tile[0], now.tile_y - grid.first_tile[1], slab) * cell_pitch);
        if (!column.pending.is_empty()) cast_cell<LeastDegree, MostDegree>(job, column, floats, slab);
    }
    write_column(job, {job, find_share()}, column);
}

// For a tile beside the grid.
ZS_INLINE void clear_tile(const Job& job, int tile_x, int tile_y) {
    const int tile = job.grid.tile;
    const int row_step = larger(small_quotient(BlockTeam::size(), tile), 1);
    share_table<BlockTeam>(row_step, divide_up(tile, float_lanes), [&](int row, int pack) {
        write_misses(job, {job, {tile_x, tile_y, pack * float_lanes, row, row_step, tile}});
    });
}

}  // namespace zeroset::ZS_TARGET
