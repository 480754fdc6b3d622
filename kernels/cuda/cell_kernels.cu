#include <algorithm>

#include "kernels/cells/bricks.hpp"
#include "kernels/cells/finish_brick.hpp"
#include "kernels/cells/regions.hpp"
#include "kernels/cuda/launch.cuh"

namespace zeroset::gpu {
namespace {

constexpr int most_sampling_threads = 320;
constexpr int most_brick_threads = 128;

extern __shared__ __align__(16) double scratch[];

__global__ void __launch_bounds__(most_sampling_threads) sampling_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    prefetch_program(job);
    sample_regions(job, blockIdx.x, scratch);
}

__global__ void strips_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    build_strips(job, blockIdx.x, scratch);
}

__global__ void __launch_bounds__(most_brick_threads, 4) bricks_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    BrickBuilder(job, blockIdx.x, scratch).build();
}

template <int Top>
__global__ void __launch_bounds__(brick_cells, 12) finish_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    finish_brick<Top>(job, blockIdx.x, scratch);
}

}  // namespace

int prepare_cell_kernels() {
    CellGrid largest{};
    largest.brick_degree = max_brick_degree;
    largest.top_degree = high_top_degree;
    largest.nodes = max_cell_surface_degree + 1;
    const int bytes = brick_scratch_size(largest) * sizeof(double);
    check_cuda(cudaFuncSetAttribute(bricks_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes),
               "load its kernels");
    cudaFuncAttributes attributes{};
    check_cuda(cudaFuncGetAttributes(&attributes, strips_kernel), "load its kernels");
    return attributes.ptxVersion;
}

void launch_sampling(const Job& job, const Device& device) {
    const CellGrid& grid = job.grid;
    const int threads =
        std::clamp(round_up(grid.nodes * conflict_free_pitch(grid.nodes), 32), screened_eighths, most_sampling_threads);
    launch("sample the regions", sampling_kernel,
           {dim3(sampling_items(grid)), dim3(grid.built ? threads : screened_eighths),
            grid.built ? region_scratch_size(grid) : 0},
           device, job);
}

void launch_strips(const Job& job, const Device& device) {
    launch("build the strips", strips_kernel, {dim3(strip_items(job.grid)), dim3(96), slice_size(job.grid)}, device,
           job);
}

void launch_bricks(const Job& job, const Device& device) {
    const CellGrid& grid = job.grid;
    const int threads = grid.top_degree == low_top_degree ? most_brick_threads / 2 : most_brick_threads;
    launch("build the bricks", bricks_kernel, {dim3(grid.brick_count()), dim3(threads), brick_scratch_size(grid)},
           device, job);
    launch("finish the cells",
           grid.top_degree == low_top_degree ? finish_kernel<low_top_degree> : finish_kernel<high_top_degree>,
           {dim3(grid.brick_count()), dim3(brick_cells), finish_scratch_size(grid.top_degree)}, device, job);
}

}  // namespace zeroset::gpu
