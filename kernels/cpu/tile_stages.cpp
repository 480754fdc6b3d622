#include "kernels/cpu/stages.hpp"
#include "kernels/frustum/tiles/tile.hpp"

namespace zeroset::ZS_TARGET {
namespace {

int tile_columns(const Job& job) { return divide_up(job.port.area.width, job.casting.grid.tile); }

template <bool Resumes>
void cast_covered_tile(const Job& job, int tile_x, int tile_y) {
    const CellGrid& grid = job.casting.grid;
    // Kept from tile to tile: lanes without a finding are shaded too, and must hold ordinary numbers.
    thread_local Finding findings[max_thread_rows]{};
    for (int row = 0; row < grid.tile; row += max_thread_rows) {
        for (int column = 0; column < grid.tile; column += float_lanes) {
            cast_tile<least_cast_degree, high_top_degree, Resumes>(
                {job.port, job.studio, job.out}, job.casting,
                [&] { return TileShare{tile_x, tile_y, column, row, 1, max_thread_rows}; }, {findings, 1},
                [&](int texel) { return &job.casting.cells.texels[texel].x; });
        }
    }
}

void cast_any_tile(const Job& job, int tile, double* /*scratch*/) {
    const int x = tile % tile_columns(job);
    const int y = tile / tile_columns(job);
    if (!job.casting.grid.covers(x, y)) return clear_tile({job.port, job.studio, job.out}, job.casting, x, y);
    (job.casting.resumes() ? cast_covered_tile<true> : cast_covered_tile<false>)(job, x, y);
}

}  // namespace

const CpuStage tile_stage{
    [](const Job& job) { return tile_columns(job) * divide_up(job.port.area.height, job.casting.grid.tile); },
    no_scratch, cast_any_tile};

}  // namespace zeroset::ZS_TARGET
