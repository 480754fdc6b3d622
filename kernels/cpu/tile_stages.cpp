#include "kernels/cpu/stages.hpp"
#include "kernels/tile.hpp"

namespace zeroset::ZS_TARGET {
namespace {

int tile_columns(const Job& job) { return divide_up(job.area.width, job.grid.tile); }

void cast_tile(const Job& job, int tile, double* /*scratch*/) {
    const CellGrid& grid = job.grid;
    const auto fetch = [&](int cell) { return &grid.texels[cell * cell_pitch(grid.top_degree)].x; };
    for (int row = 0; row < grid.tile; row += max_thread_rows) {
        for (int column = 0; column < grid.tile; column += float_lanes) {
            TileCaster(job, {tile % tile_columns(job), tile / tile_columns(job), column, row, 1})
                .cast<high_top_degree>(fetch);
        }
    }
}

}  // namespace

const CpuStage tile_stage{[](const Job& job) { return tile_columns(job) * divide_up(job.area.height, job.grid.tile); },
                          [](const Job& /*job*/) { return 0; }, cast_tile};

}  // namespace zeroset::ZS_TARGET
