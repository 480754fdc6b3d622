// The kernels for many rays, in which each thread has its own.
#define ZS_TARGET gpu_threads
#define ZS_THREAD_POINTS 4

#include "kernels/cuda/turns.cuh"
#include "kernels/light/light_pixel.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_threads;

constexpr int block_threads = 128;
constexpr int blocks_per_multiprocessor = ray_threads_per_multiprocessor / block_threads;

__device__ __forceinline__ int lane_id() { return threadIdx.x % 32; }

__device__ __forceinline__ RayScratch thread_scratch(const Job& job, double* scratch) {
    const int pitch = job.code.chebyshev.pitch;
    const int first_of_warp = blockIdx.x * block_threads + threadIdx.x - lane_id();
    return {scratch + first_of_warp * RayScratch::size(pitch) + lane_id() * double_lanes, pitch};
}

__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    doubts_kernel(const __grid_constant__ Job job, RayLaunch rays) {
    await_previous_kernel();
    const int count = *static_cast<volatile int*>(&job.counters->doubts);
    const int turns = divide_up(count, 32);
    take_turns(job.counters, turns, [&](int turn) {
        const int index = turn * 32 + lane_id();
        if (index < count) settle_doubt(job, job.doubts[index], thread_scratch(job, rays.scratch));
    });
    report_turns(job.counters, turns, rays.report);
}

// A turn is a patch of 8 x 4 pixels, or a row of such patches if they are too cheap to queue for one by one.
__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    lighting_kernel(const __grid_constant__ Job job, RayLaunch rays) {
    await_previous_kernel();
    const PixelRect& area = job.area;
    const int width = job.stage.needs_rays ? 8 : 64;
    const int across = divide_up(area.width, width);
    const int turns = across * divide_up(area.height, 4);
    take_turns(job.counters, turns, [&](int turn) {
        const int left = area.x + turn % across * width;
        const int y = area.y + turn / across * 4 + lane_id() / 8;
        if (y >= area.y + area.height) return;
        for (int x = left + lane_id() % 8; x < min(left + width, area.x + area.width); x += 8) {
            if (!light_without_rays(job, x, y)) light_with_rays(job, x, y, thread_scratch(job, rays.scratch));
        }
    });
    report_turns(job.counters, turns, rays.report);
}

Shape ray_shape(const Device& device) {
    return {dim3(ray_thread_count(device) / block_threads), dim3(block_threads), 0};
}

}  // namespace

std::size_t ray_scratch_bytes(const Job& job, const Device& device) {
    return sizeof(double) * ray_thread_count(device) * RayScratch::size(job.code.chebyshev.pitch);
}

void launch_doubts(const Job& job, const RayLaunch& rays, const Device& device) {
    launch("trace the doubtful pixels", doubts_kernel, ray_shape(device), device, job, rays);
}

void launch_lighting(const Job& job, const RayLaunch& rays, const Device& device) {
    launch("light the frame", lighting_kernel, ray_shape(device), device, job, rays);
}

}  // namespace zeroset::gpu
