// A thread for each pixel. A long program in 106 bits is as slow as a ray, so it takes turns as the rays do.
#define ZS_TARGET gpu_dye
#define ZS_THREAD_PER_RAY

#include "kernels/cuda/ray_teams.cuh"
#include "kernels/light/dye_hits.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_dye;

__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    dyeing_kernel(const __grid_constant__ Job given, RayLaunch rays) {
    constexpr int patches = 12;
    const Job& job = shared_copy(given);
    await_previous_kernel();
    take_hits<patches>(job, rays.report,
                       [&](int x, int y) { dye_hits(job.field, job.port, job.studio, job.out, x, y); });
}

}  // namespace

void launch_dyeing(const Job& job, const RayLaunch& rays, const Device& device) {
    launch_rays<dyeing_kernel>(job, rays, device);
}

}  // namespace zeroset::gpu
