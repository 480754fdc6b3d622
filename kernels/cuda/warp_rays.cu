// A warp for each ray ends each ray soonest.
#define ZS_TARGET gpu_warps
#define ZS_WARP_PER_RAY

#include "kernels/cuda/ray_kernels.cuh"

namespace zeroset::gpu {
namespace {

using namespace gpu_warps;

constexpr int most_per_warp = 6;  // Beyond this, a thread for each ray is faster on an H200.

// The follow-up kernel of an ordinary frame. Its list is too short to be worth taking turns at.
__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    few_doubts_kernel(const __grid_constant__ Job job, RayLaunch rays) {
    await_previous_kernel();
    const int count = doubt_count(job);
    const int warps = gridDim.x * (block_threads / 32);
    const bool few = count <= most_per_warp * warps;
    if (few && static_cast<int>(blockIdx.x) < count) {
        prefetch_program(job);
        for (int i = threadIdx.x / 32 * gridDim.x + blockIdx.x; i < count; i += warps) {
            settle_doubt(job, job.doubts[i], team_scratch(job, rays));
        }
    }
    report_turns(job.counters, few ? 0 : count, rays.report);
}

}  // namespace

const RayKernels by_warps{launch_rays<doubts_kernel>, launch_rays<lighting_kernel>};
const RayLauncher launch_few_doubts = launch_rays<few_doubts_kernel>;

}  // namespace zeroset::gpu
