#pragma once

#include "kernels/frustum/tiles/cast_cell.hpp"
#include "kernels/frustum/tiles/write_column.hpp"

// Step 5, the fused per-tile kernel. A team takes some columns of a tile through its live cells from front to back.
// Each thread keeps one column, or a pack of them, and settles, shades and writes up to 32 of its pixels.
// In:  the cells' texture, and which of them are live.
// Out: every pixel of the share as a miss, a hit or a doubt. Nothing lies in front of the slab that a doubt names.
namespace zeroset::ZS_TARGET {

// For a grid without cells. `across` and `down` count tiles from its corner.
ZS_INLINE void doubt_all(const Viewport& port, const Casting& casting, Column& column, int across, int down) {
    const CellGrid& grid = casting.grid;
    const auto is_empty = [&](int slab) {
        const int brick = grid.brick_index(across / brick_tiles, down / brick_tiles, slab / brick_slabs);
        return casting.cells.maybe_live[8 * brick + eighth_of_brick(across % brick_tiles, down % brick_tiles,
                                                                    slab % brick_slabs)] == 0;
    };
    int slab = 0;
    while (grid.is_screened() && is_empty(slab)) {
        if (++slab == grid.bricks[2] * brick_slabs) return;
    }
    const Floats one(1.F);
    column.pending.for_each([&](int row, const MaskOf<Floats>& wanted) {
        Floats enter(port.float_view.near - clip_margin);
        Floats leave(INFINITY);
        clip_ray(port.float_clip, camera_ray(port.float_view, column.view_x(), column.view_y(column.v(row))), enter,
                 leave);
        const MaskOf<Floats> doubtful = wanted & (enter < leave);
        if (any(doubtful))
            column.settle(row, doubtful, {Outcome<Floats>::doubt(static_cast<float>(slab)), one, {one, one, one}});
    });
}

// For a tile that the grid covers. fetch(texel) gives the whole team the floats of the cell that starts there.
// find_share() is asked again each time, which spares a GPU the registers to keep its answer in.
template <int LeastDegree, int MostDegree, bool Resumes, class FindShare, class Fetch>
ZS_INLINE void cast_tile(const Canvas& canvas, const Casting& casting, FindShare find_share, const Findings& findings,
                         Fetch fetch) {
    const TileShare share = find_share();
    const CellGrid& grid = casting.grid;
    const unsigned across = share.tile_x - grid.first_tile[0];
    const unsigned down = share.tile_y - grid.first_tile[1];
    auto live = grid.is_built() ? casting.cells.live[grid.tile_index(across, down)] : 0;

    const bool in_stretches = Resumes && casting.start == Start::at_stretch;
    if (in_stretches && !casting.open_tiles.is_open(share.tile_x, share.tile_y)) return;
    if (grid.is_built() && live == 0) {
        if (in_stretches) casting.open_tiles.keep_open(share.tile_x, share.tile_y);
        return ColumnWriter(canvas, casting, share).write_misses();
    }

    Column column(canvas.port, grid, share, {canvas.port, grid, share}, findings);
    float first_z = -INFINITY;
    if constexpr (Resumes)
        first_z = resume_column(canvas.port.float_view, canvas.out, casting, {canvas.port, grid, share}, column);
    if (!grid.is_built()) doubt_all(canvas.port, casting, column, across, down);

    for (; live != 0 && BlockTeam::any(!column.pending.is_empty()); live &= live - 1) {
        const unsigned slab = lowest_bit(live);
        const float end = grid.first_middle + static_cast<float>(slab) * grid.float_slab + grid.cell_half_depth;
        if (Resumes && !BlockTeam::any(end >= first_z)) continue;

        const TileShare now = find_share();
        const float* floats =
            fetch(grid.cell_index(now.tile_x - grid.first_tile[0], now.tile_y - grid.first_tile[1], slab) * cell_pitch);
        if (!column.pending.is_empty())
            cast_cell<LeastDegree, MostDegree, Resumes>(canvas.port, grid, column, floats, slab);
    }
    const TileShare now = find_share();
    if (in_stretches && !column.pending.is_empty()) casting.open_tiles.keep_open(now.tile_x, now.tile_y);
    ColumnWriter(canvas, casting, now).write(column);
}

// For a tile beside the grid.
ZS_INLINE void clear_tile(const Canvas& canvas, const Casting& casting, int tile_x, int tile_y) {
    const int tile = casting.grid.tile;
    const int row_step = larger(small_quotient(BlockTeam::size(), tile), 1);
    share_table<BlockTeam>(row_step, divide_up(tile, float_lanes), [&](int row, int pack) {
        ColumnWriter(canvas, casting, {tile_x, tile_y, pack * float_lanes, row, row_step, tile}).write_misses();
    });
}

}  // namespace zeroset::ZS_TARGET
