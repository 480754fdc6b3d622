// A thread for each ray gets through the most rays a second.
#define ZS_TARGET gpu_threads
#define ZS_THREAD_PER_RAY
#define ZS_THREAD_POINTS 4

#include "kernels/cuda/ray_kernels.cuh"

namespace zeroset::gpu {

using namespace gpu_threads;

const RayKernels by_threads{launch_rays<doubts_kernel>, launch_rays<resolving_kernel>, launch_rays<exact_light_kernel>};

std::size_t ray_scratch_bytes(const Job& job, const Device& device) {
    return sizeof(double) * ray_thread_count(device) * RayScratch::size(job.field.code.chebyshev.pitch);
}

}  // namespace zeroset::gpu
