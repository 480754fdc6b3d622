// The follow-up kernel of an ordinary frame, whose few doubtful pixels get a warp each so that the frame ends soon.
#define ZS_TARGET gpu_warps
#define ZS_WARP_PER_RAY

#include "kernels/cuda/turns.cuh"
#include "kernels/rays/camera_hit.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_warps;

constexpr int block_threads = 256;
constexpr int block_warps = block_threads / 32;

constexpr int most_per_warp = 6;  // Beyond this, a thread for each ray is faster on an H200.

extern __shared__ double scratch[];

__global__ void __launch_bounds__(block_threads, ray_threads_per_multiprocessor / block_threads)
    few_doubts_kernel(const __grid_constant__ Job job, RayReport* report) {
    await_previous_kernel();
    const int count = *static_cast<volatile int*>(&job.counters->doubts);
    const int warps = gridDim.x * block_warps;
    const bool few = count <= most_per_warp * warps;
    if (few && static_cast<int>(blockIdx.x) < count) {
        prefetch_program(job);
        const int pitch = job.code.chebyshev.pitch;
        const RayScratch rows(scratch + threadIdx.x / 32 * RayScratch::size(pitch), pitch);
        for (int i = threadIdx.x / 32 * gridDim.x + blockIdx.x; i < count; i += warps)
            settle_doubt(job, job.doubts[i], rows);
    }
    report_turns(job.counters, few ? 0 : count, report);
}

}  // namespace

void launch_few_doubts(const Job& job, const RayLaunch& rays, const Device& device) {
    const Shape shape{dim3(ray_thread_count(device) / block_threads), dim3(block_threads),
                      block_warps * RayScratch::size(job.code.chebyshev.pitch)};
    launch("trace the doubtful pixels", few_doubts_kernel, shape, device, job, rays.report);
}

}  // namespace zeroset::gpu
