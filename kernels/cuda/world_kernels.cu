#define ZS_TARGET gpu_world

#include "kernels/cuda/launch.cuh"
#include "kernels/world/grow.hpp"
#include "kernels/world/locate.hpp"

// The host does not wait to hear how many boxes a level has, so a fixed number of threads share them.
namespace zeroset::gpu {
namespace {

using namespace gpu_world;

constexpr int block_threads = 64;
constexpr int blocks_per_multiprocessor = 4;  // A series fills a thread's registers.

template <bool Inherits>
__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    growing_kernel(const __grid_constant__ WorldBuild build, int level) {
    await_previous_kernel();
    const int count = Inherits ? build.heirs(level) : build.samples(level);
    for (int box = blockIdx.x * block_threads + threadIdx.x; box < count; box += gridDim.x * block_threads) {
        OctreeGrower grower(build, level);
        if constexpr (Inherits) {
            grower.inherit(box, count);
        } else {
            grower.judge_sampled(box, count);
        }
    }
}

__global__ void table_kernel(const __grid_constant__ WorldBuild build) {
    await_previous_kernel();
    if (build.counts->overflows == 0) fill_table(build.cells, blockIdx.x * blockDim.x + threadIdx.x);
}

}  // namespace

void launch_world(const WorldBuild& build, const Device& device) {
    const Shape shape{dim3(device.multiprocessors * blocks_per_multiprocessor), dim3(block_threads), 0};
    for (int level = 0; level < build.plan.levels; ++level) {
        launch("split world cells", growing_kernel<true>, shape, device, build, level);
        launch_patches(build, level, device);
        launch("judge world cells", growing_kernel<false>, shape, device, build, level);
    }
    launch("index world cells", table_kernel, {dim3(build.parts() * table_size / 256), dim3(256), 0}, device, build);
}

}  // namespace zeroset::gpu
