#include <algorithm>
#include <array>
#include <bit>

#include "kernels/cuda/launch.cuh"
#include "kernels/frustum/tiles/tile.hpp"

namespace zeroset::gpu {
namespace {

// These leave each thread 64, 80, 96 and 128 registers, none of which spills.
constexpr int most_threads(int degree) {
    return degree <= any_block_degree ? 1024 : degree <= low_top_degree ? 768 : degree < high_top_degree ? 640 : 512;
}

// Before compute capability 10, the highest degree also fits in 96, which lets a quarter more warps run.
constexpr int threads_to_fit(int degree) {
#if __CUDA_ARCH__ < 1000
    if (degree == high_top_degree) return most_threads(degree - 1);
#endif
    return most_threads(degree);
}

constexpr int most_block_pixels = 2048;  // Their findings fit the shared memory of any card.

// A tile has as many parts as it needs for each thread of a block to get one column and few enough rows.
struct Parts {
    int across_bits, bits;  // Of a part's number.
    int width;              // Of the block, as far as it lies within a tile.
    int threads;            // Likewise.
    int rows;               // For each thread.
};

extern __shared__ Finding findings[];

// The tiles beside the grid need nothing from the earlier kernels.
__device__ __forceinline__ void clear_margins(const Job& job) {
    const int tile = job.casting.grid.tile;
    const int across = divide_up(job.port.area.width, tile);
    for (int index = blockIdx.x; index < across * divide_up(job.port.area.height, tile); index += gridDim.x) {
        const int y = small_quotient(index, across);
        if (!job.casting.grid.covers(index - y * across, y))
            clear_tile({job.port, job.studio, job.out}, job.casting, index - y * across, y);
    }
}

// It casts one degree only: the code for two is more than the instruction cache holds, which costs a third of the
// speed. Blocks stay and take part after part, since starting a new one leaves its place empty for microseconds.
template <int Degree, bool Resumes = false>
__global__ void __launch_bounds__(threads_to_fit(Degree))
    tile_kernel(const __grid_constant__ Job job, cudaTextureObject_t cells, Parts parts) {
    __shared__ float4 tensor[texels_for(Degree)];
    __shared__ int turn;
    const CellGrid& grid = job.casting.grid;
    clear_margins(job);
    await_previous_kernel();

    const auto fetch = [&](int first_texel) {
        share<BlockTeam>(texels_for(Degree), [&](int i) {
            tensor[i] = tex1Dfetch<float4>(cells, job.casting.cells.first_texel + first_texel + i);
        });
        BlockTeam::sync();
        return &tensor[0].x;
    };
    const auto find_share = [&] {
        const int columns = grid.bricks[0] * brick_tiles;
        const int now = turn;
        const int tile = now >> parts.bits;
        const int part = now - (tile << parts.bits);
        const int line = small_quotient(tile, columns);
        // From the middle outwards, so that the last turns are short ones.
        const int row = grid.bricks[1] * (brick_tiles / 2) + (line >> 1 ^ -(line & 1));
        const int part_y = part >> parts.across_bits;
        return TileShare{grid.first_tile[0] + tile - line * columns,
                         grid.first_tile[1] + row,
                         static_cast<int>((part - (part_y << parts.across_bits)) * blockDim.x + threadIdx.x),
                         static_cast<int>(part_y * blockDim.y * parts.rows + threadIdx.y),
                         static_cast<int>(blockDim.y),
                         parts.rows};
    };
    const auto leads = [] { return (threadIdx.x | threadIdx.y) == 0; };
    if (leads()) turn = blockIdx.x;
    for (BlockTeam::sync(); turn < grid.tile_count() << parts.bits; BlockTeam::sync()) {
        cast_tile<Degree, Degree, Resumes>({job.port, job.studio, job.out}, job.casting, find_share,
                                           {findings + threadIdx.y * parts.width + threadIdx.x, parts.threads}, fetch);
        BlockTeam::sync();
        if (leads()) turn = gridDim.x + atomic_add(&job.out.counters->tile_turns, 1);
    }
}

int bits_for(int count) { return std::bit_width(static_cast<unsigned>(count - 1)); }

}  // namespace

int max_tile_threads(int working_degree) { return most_threads(working_degree); }

void launch_tiles(const Job& job, cudaTextureObject_t cells, const Device& device) {
    const int tile = job.casting.grid.tile;
    const int width = std::min(job.block_width, tile);
    const int threads = width * std::min(job.block_height, tile);
    const int rows = std::min({divide_up(tile, job.block_height), max_thread_rows, most_block_pixels / threads});
    const int across_bits = bits_for(divide_up(tile, width));
    const Parts parts{across_bits, across_bits + bits_for(divide_up(tile, job.block_height * rows)), width, threads,
                      rows};
    constexpr std::array kernels{tile_kernel<3>, tile_kernel<4>, tile_kernel<5>, tile_kernel<6>, tile_kernel<7>};
    constexpr std::array resuming{tile_kernel<3, true>, tile_kernel<4, true>, tile_kernel<5, true>,
                                  tile_kernel<6, true>, tile_kernel<7, true>};
    const auto kernel =
        (job.casting.resumes() ? resuming : kernels)[std::max(job.casting.grid.most_degree - least_cast_degree, 0)];
    launch("cast the tiles", kernel,
           resident_shape(kernel, dim3(job.block_width, job.block_height),
                          divide_up(threads * rows * sizeof(Finding), sizeof(double)), device),
           device, job, cells, parts);
}

}  // namespace zeroset::gpu
