#include "kernels/cuda/launch.cuh"
#include "kernels/tile.hpp"

namespace zeroset::gpu {
namespace {

// These leave each thread 64, 96 and 128 registers.
constexpr int most_threads(int degree) {
    return degree <= least_top_degree ? 1024 : degree <= low_top_degree ? 640 : 512;
}

// A tile takes as many blocks as it needs for each thread to have one column and at most max_thread_rows rows.
template <int Top>
__global__ void __launch_bounds__(most_threads(Top))
    tile_kernel(const __grid_constant__ Job job, cudaTextureObject_t cells, int blocks_across) {
    __shared__ float4 tensor[texels_for(Top)];
    const int tile_x = small_quotient(blockIdx.x, blocks_across);
    const TileShare part{tile_x, static_cast<int>(blockIdx.y),
                         static_cast<int>((blockIdx.x - tile_x * blocks_across) * blockDim.x + threadIdx.x),
                         static_cast<int>(blockIdx.z * blockDim.y * max_thread_rows + threadIdx.y),
                         static_cast<int>(blockDim.y)};
    TileCaster caster(job, part);
    await_previous_kernel();
    caster.cast<Top>([&](int cell) {
        share<BlockTeam>(texels_for(Top), [&](int i) {
            tensor[i] = tex1Dfetch<float4>(
                cells, cell * cell_pitch(Top <= low_top_degree ? low_top_degree : high_top_degree) + i);
        });
        BlockTeam::sync();
        return &tensor[0].x;
    });
}

}  // namespace

int max_tile_threads(int working_degree) { return most_threads(working_degree); }

void launch_tiles(const Job& job, cudaTextureObject_t cells, const Device& device) {
    const int tile = job.grid.tile;
    const int across = divide_up(tile, job.block_width);
    const dim3 grid(divide_up(job.area.width, tile) * across, divide_up(job.area.height, tile),
                    divide_up(tile, job.block_height * max_thread_rows));
    const int most = job.grid.most_degree;
    launch("cast the tiles",
           most <= least_top_degree ? tile_kernel<least_top_degree>
           : most <= low_top_degree ? tile_kernel<low_top_degree>
                                    : tile_kernel<high_top_degree>,
           {grid, dim3(job.block_width, job.block_height), 0}, device, job, cells, across);
}

}  // namespace zeroset::gpu
