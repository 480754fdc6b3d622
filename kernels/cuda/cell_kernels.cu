#include <algorithm>

#include "kernels/cells/bricks.hpp"
#include "kernels/cells/strips.hpp"
#include "kernels/cuda/launch.cuh"

namespace zeroset::gpu {
namespace {

constexpr int strip_threads = 448;
constexpr int brick_threads = 32 * brick_warps;

extern __shared__ __align__(16) double scratch[];

__global__ void __launch_bounds__(strip_threads, 2) strips_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    StripBuilder(job, blockIdx.x, scratch).build();
}

template <int Top>
__global__ void __launch_bounds__(brick_threads, 8) bricks_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    
    if (static_cast<int>(blockIdx.x) < job.counters->bricks) BrickBuilder<Top>(job, job.grid.wanted_bricks[blockIdx.x], scratch).build();
}

}  // namespace

int prepare_cell_kernels(const Device& device) {
    const auto allow_all_memory = [&](auto kernel) {
        check_cuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, device.block_memory),
                   "load its kernels");
    };
    allow_all_memory(strips_kernel);
    allow_all_memory(bricks_kernel<low_top_degree>);
    allow_all_memory(bricks_kernel<high_top_degree>);
    cudaFuncAttributes attributes{};
    check_cuda(cudaFuncGetAttributes(&attributes, strips_kernel), "load its kernels");
    return attributes.ptxVersion;
}

void launch_strips(const Job& job, const Device& device) {
    launch("build the strips", strips_kernel,
           {dim3(strip_items(job.grid)), dim3(strip_threads), strip_scratch_size(job.grid)}, device, job);
}

void launch_bricks(const Job& job, const Device& device) {
    const auto kernel = job.grid.top_degree == low_top_degree ? bricks_kernel<low_top_degree> : bricks_kernel<high_top_degree>;
    launch("build the bricks", kernel, {dim3(job.grid.brick_count()), dim3(brick_threads), brick_scratch_size(job.grid)}, device, job);
}

}  // namespace zeroset::gpu
