// Two points a thread halve the cost of decoding the program.
#define ZS_TARGET gpu_sampling
#define ZS_THREAD_POINTS 2

#include <algorithm>

#include "kernels/cuda/launch.cuh"
#include "kernels/frustum/cells/regions.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_sampling;

constexpr int least_threads = screened_eighths / double_lanes;
constexpr int most_threads = 256;

extern __shared__ __align__(16) double scratch[];

template <bool Precise>
__global__ void __launch_bounds__(most_threads) sampling_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    prefetch_program(job);
    sample_regions<Precise>(job.field, job.port, job.casting, job.regions, blockIdx.x, scratch);
}

}  // namespace

void launch_sampling(const Job& job, const Device& device) {
    const CellGrid& grid = job.casting.grid;
    const int packs =
        grid.is_built() ? divide_up(job.regions.nodes * conflict_free_pitch(job.regions.nodes), double_lanes) : 0;
    launch("sample the regions", job.regions.precise ? sampling_kernel<true> : sampling_kernel<false>,
           {dim3(sampling_items(grid, job.regions)), dim3(std::clamp(round_up(packs, 32), least_threads, most_threads)),
            grid.is_built() ? region_scratch_size(job.regions) : 0},
           device, job);
}

}  // namespace zeroset::gpu
