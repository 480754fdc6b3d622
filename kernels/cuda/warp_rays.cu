// A warp for each ray, for programs so long that one thread would overrun a launch. One pass of the program takes
// all the points of a window.
#define ZS_TARGET gpu_warps
#define ZS_WARP_PER_RAY
#define ZS_THREAD_POINTS 4

#include "kernels/cuda/ray_kernels.cuh"

namespace zeroset::gpu {

using namespace gpu_warps;

const RayKernels by_warps{launch_rays<doubts_kernel>, launch_rays<resolving_kernel>, launch_rays<exact_light_kernel>};

}  // namespace zeroset::gpu
