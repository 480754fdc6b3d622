#include <algorithm>

#include "kernels/cuda/launch.cuh"
#include "kernels/frustum/cells/bricks.hpp"
#include "kernels/frustum/cells/strips.hpp"

namespace zeroset::gpu {
namespace {

constexpr int brick_threads = 32 * brick_warps;

extern __shared__ __align__(16) double scratch[];

__global__ void __launch_bounds__(32 * most_strip_warps, 3) strips_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    StripBuilder(job.casting.grid, job.regions, job.casting.cells, job.out.counters, blockIdx.x, scratch).build();
}

template <class Kind>
__global__ void __launch_bounds__(brick_threads, sizeof(typename Kind::Row) == 4 ? 8 : 6)
    bricks_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();

    if (static_cast<int>(blockIdx.x) < job.out.counters->bricks)
        BrickBuilder<Kind>(job.port, job.casting.grid, job.casting.cells, job.out.counters,
                           job.casting.cells.live_bricks[blockIdx.x], scratch)
            .build();
}

}  // namespace

int prepare_cell_kernels(const Device& device) {
    check_cuda(cudaFuncSetAttribute(strips_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, device.block_memory),
               "load its kernels");
    cudaFuncAttributes attributes{};
    check_cuda(cudaFuncGetAttributes(&attributes, strips_kernel), "load its kernels");
    return attributes.ptxVersion;
}

void launch_strips(const Job& job, const Device& device) {
    // Few enough that each gets as many of a strip's bricks as any other, but enough for the strip's lines.
    const int bricks = job.regions.bricks[0];
    const int for_lines = divide_up(job.regions.nodes * (job.casting.grid.brick_degree() + 1), 32);
    const int warps =
        std::min(std::max(divide_up(bricks, divide_up(bricks, most_strip_warps)), for_lines), most_strip_warps);
    launch("build the strips", strips_kernel,
           {dim3(job.regions.strip_count(job.casting.grid)), dim3(32 * warps),
            job.regions.strip_scratch_size(job.casting.grid.brick_degree())},
           device, job);
}

void launch_bricks(const Job& job, const Device& device) {
    visit_brick_kind(job.casting.grid, [&]<class Kind>(Kind) {
        launch("build the bricks", bricks_kernel<Kind>,
               {dim3(job.casting.grid.brick_count()), dim3(brick_threads), BrickBuilder<Kind>::scratch_size}, device,
               job);
    });
}

}  // namespace zeroset::gpu
