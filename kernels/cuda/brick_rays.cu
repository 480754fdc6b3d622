// A whole warp for each ray ends a short list soonest, and a few threads for each get through a long one faster.
#define ZS_TARGET gpu_bricks

#include "kernels/cuda/turns.cuh"
#include "kernels/frustum/doubts/second_look.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_bricks;

constexpr int block_threads = 128;
constexpr int blocks_per_multiprocessor = 4;
constexpr int least_team = 8;

template <int Size>
__device__ __forceinline__ void look_at_all(const Job& job, int count, BrickRayScratch* scratch) {
    const int team = threadIdx.x / Size;
    for (int i = blockIdx.x * (block_threads / Size) + team; i < count; i += gridDim.x * (block_threads / Size))
        SecondLook<WarpPart<Size>>({job.port, job.studio, job.out}, job.casting, job.casting.lists.doubts[i],
                                   scratch[team])
            .run();
}

__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    brick_rays_kernel(const __grid_constant__ Job job, RayReport* report) {
    __shared__ BrickRayScratch scratch[block_threads / least_team];
    await_previous_kernel();
    const int count = job.out.counters->doubts;
    const bool few = job.casting.looks_again(*job.out.counters);
    if (count <= 4 * static_cast<int>(gridDim.x) * (block_threads / 32)) {
        look_at_all<32>(job, count, scratch);
    } else if (few) {
        look_at_all<least_team>(job, count, scratch);
    }
    if (report != nullptr)
        report_counters(job.out.counters, report, [&](const Counters& seen) { return few && seen.open_doubts == 0; });
}

}  // namespace

void launch_brick_rays(const Job& job, const RayLaunch& rays, const Device& device) {
    launch("look again at doubtful pixels", brick_rays_kernel,
           {dim3(device.multiprocessors * blocks_per_multiprocessor), dim3(block_threads), 0}, device, job,
           rays.report);
}

}  // namespace zeroset::gpu
