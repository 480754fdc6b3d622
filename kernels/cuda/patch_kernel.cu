// Two points a thread halve the cost of decoding the program, and let a block take a patch in one go.
#define ZS_TARGET gpu_patches
#define ZS_THREAD_POINTS 2

#include "kernels/cuda/launch.cuh"
#include "kernels/world/sample_patch.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_patches;

constexpr int block_threads = 32 * PatchScratch::most_warps;
constexpr int blocks_per_multiprocessor = 3;

__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    patch_kernel(const __grid_constant__ WorldBuild build, int level) {
    __shared__ PatchScratch scratch;
    await_previous_kernel();
    for (int patch = blockIdx.x; patch < build.samples(level); patch += gridDim.x) {
        PatchSampler(build, level, build.sampled[patch], scratch).run();
        BlockTeam::sync();
    }
}

}  // namespace

void launch_patches(const WorldBuild& build, int level, const Device& device) {
    launch("sample world cells", patch_kernel,
           {dim3(device.multiprocessors * blocks_per_multiprocessor), dim3(block_threads), 0}, device, build, level);
}

}  // namespace zeroset::gpu
