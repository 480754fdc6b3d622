#pragma once

#include "kernels/cells/finish_cell.hpp"
#include "kernels/cells/frustum_box.hpp"
#include "kernels/team.hpp"

// The fourth step: a team finishes a brick's cells side by side, and transposes the live ones into their tiles of
// the texture.
namespace zeroset::ZS_TARGET {

ZS_SHARED constexpr int finish_scratch_size(int top_degree) { return divide_up(CellTable::size(top_degree), 2); }

template <int Top>
ZS_INLINE void finish_brick(const Job& job, int brick, double* scratch) {
    const CellGrid& grid = job.grid;
    const float error = grid.brick_errors[brick];
    if (error == empty_brick) return;
    const BrickPlace place(grid, brick);
    const auto column_of = [&](int cell) { return place.column * brick_tiles + cell / (brick_tiles * brick_slabs); };
    const auto row_of = [&](int cell) { return place.row * brick_tiles + cell / brick_slabs % brick_tiles; };
    const auto slab_of = [&](int cell) { return place.layer * brick_slabs + cell % brick_slabs; };
    const CellTable table{reinterpret_cast<float*>(scratch), texels_for(Top)};

    share<BlockTeam, float_lanes>(brick_cells, [&](int first) {
        float facts[3][float_lanes];
        for (int i = 0; i < float_lanes; ++i) {
            const FrustumBox box(job, column_of(first + i), row_of(first + i), slab_of(first + i), 1, 1);
            facts[0][i] = box.pixel * static_cast<float>(grid.tile) / static_cast<float>(grid.slab);
            facts[1][i] = box.slant;
            facts[2][i] = box.clipping;
        }
        finish_cells<Top>(
            grid.brick_floats(brick) + first,
            {Floats(error), load_lanes<Floats>(facts[0]), load_lanes<Floats>(facts[1]), load_lanes<Floats>(facts[2])},
            grid, {table.floats + first, table.texels});
    });
    BlockTeam::sync();

    const float* degrees = table.row(degree_float);
    Texel* texels = grid.texels + brick * brick_cells * cell_pitch(Top);
    int live = 0;
    ZS_BATCH_LOADS
    for (int cell = 0; cell < brick_cells; ++cell) {
        if (degrees[cell] == 0) continue;
        ++live;
        share<BlockTeam>(texels_for(Top), [&](int i) { texels[cell * cell_pitch(Top) + i] = table.texel(cell, i); });
    }
    share<BlockTeam>(brick_cells, [&](int cell) {
        if (degrees[cell] != 0)
            atomic_or(grid.live + row_of(cell) * grid.bricks[0] * brick_tiles + column_of(cell), 1ULL << slab_of(cell));
    });
    if (BlockTeam::rank() == 0 && live > 0) atomic_add(&job.counters->cells, live);
}

}  // namespace zeroset::ZS_TARGET
