#pragma once

#include "kernels/cuda/turns.cuh"
#include "kernels/light/light_pixel.hpp"

// The kernels that trace long lists of rays. They are compiled twice: with a thread for each ray, and with a warp.
namespace zeroset::ZS_TARGET {

inline constexpr int block_threads = 256;
inline constexpr int blocks_per_multiprocessor = gpu::ray_threads_per_multiprocessor / block_threads;
inline constexpr int rays_per_warp = interleaved_rays;

extern __shared__ double warp_scratch[];

ZS_INLINE int ray_in_warp() { return threadIdx.x % rays_per_warp; }

ZS_INLINE RayScratch team_scratch(const Job& job, const gpu::RayLaunch& rays) {
    const int pitch = job.code.chebyshev.pitch;
    if constexpr (rays_per_warp == 1) return {warp_scratch + threadIdx.x / 32 * RayScratch::size(pitch), pitch};
    const int first_of_warp = blockIdx.x * block_threads + threadIdx.x - ray_in_warp();
    return {rays.scratch + first_of_warp * RayScratch::size(pitch) + ray_in_warp() * double_lanes, pitch};
}

ZS_INLINE int doubt_count(const Job& job) { return *static_cast<volatile int*>(&job.counters->doubts); }

static __global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    doubts_kernel(const __grid_constant__ Job job, gpu::RayLaunch rays) {
    gpu::await_previous_kernel();
    const int count = doubt_count(job);
    const int turns = divide_up(count, rays_per_warp);
    gpu::take_turns(job.counters, turns, [&](int turn) {
        const int index = turn * rays_per_warp + ray_in_warp();
        if (index < count) settle_doubt(job, job.doubts[index], team_scratch(job, rays));
    });
    gpu::report_turns(job.counters, turns, rays.report);
}

// A turn is a patch of pixels, or a row of patches if they are too cheap to queue for one by one.
static __global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    lighting_kernel(const __grid_constant__ Job job, gpu::RayLaunch rays) {
    constexpr int patch_width = rays_per_warp == 1 ? 1 : 8;
    constexpr int patch_height = rays_per_warp / patch_width;
    gpu::await_previous_kernel();
    const PixelRect& area = job.area;
    const int width = job.stage.needs_rays ? patch_width : 8 * patch_width;
    const int across = divide_up(area.width, width);
    const int turns = across * divide_up(area.height, patch_height);
    gpu::take_turns(job.counters, turns, [&](int turn) {
        const int left = area.x + turn % across * width;
        const int y = area.y + turn / across * patch_height + ray_in_warp() / patch_width;
        if (y >= area.y + area.height) return;
        for (int x = left + ray_in_warp() % patch_width; x < min(left + width, area.x + area.width); x += patch_width) {
            if (wants_rays(job, x, y)) {
                light_with_rays(job, x, y, team_scratch(job, rays));
            } else if (RayTeam::rank() == 0) {
                light_without_rays(job, x, y);
            }
        }
    });
    gpu::report_turns(job.counters, turns, rays.report);
}

template <auto Kernel>
void launch_rays(const Job& job, const gpu::RayLaunch& rays, const gpu::Device& device) {
    const int scratch = rays_per_warp == 1 ? block_threads / 32 * RayScratch::size(job.code.chebyshev.pitch) : 0;
    const gpu::Shape shape{dim3(gpu::ray_thread_count(device) / block_threads), dim3(block_threads), scratch};
    gpu::launch("trace rays", Kernel, shape, device, job, rays);
}

}  // namespace zeroset::ZS_TARGET
