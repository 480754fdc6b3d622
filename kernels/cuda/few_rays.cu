// A warp for each ray and a thread for each point end a short list of rays soonest.
#define ZS_TARGET gpu_few
#define ZS_WARP_PER_RAY

#include "kernels/cuda/ray_teams.cuh"
#include "kernels/frustum/doubts/settle.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_few;

constexpr int most_per_warp = 6;  // Beyond this, a thread for each ray is faster on an H200.

// For the few rays that an ordinary frame leaves. Their list is too short to be worth taking turns at.
__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    few_doubts_kernel(const __grid_constant__ Job given, RayLaunch rays) {
    const Job& job = shared_copy(given);
    prefetch_program(job);
    await_previous_kernel();
    const int count = job.casting.doubts_to_trace(*job.out.counters);
    const int warps = gridDim.x * (block_threads / 32);
    const bool few = count <= most_per_warp * warps;
    if (few && static_cast<int>(blockIdx.x) < count) {
        for (int i = threadIdx.x / 32 * gridDim.x + blockIdx.x; i < count; i += warps) {
            settle_doubt(job.field, {job.port, job.studio, job.out}, job.casting, i, team_scratch(job, rays));
        }
    }
    report_turns(job.out.counters, few ? 0 : count, rays.report);
}

}  // namespace

const RayLauncher launch_few_doubts = launch_rays<few_doubts_kernel>;

}  // namespace zeroset::gpu
