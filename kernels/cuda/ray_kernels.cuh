#pragma once

#include "kernels/cuda/ray_teams.cuh"
#include "kernels/frustum/doubts/settle.hpp"
#include "kernels/light/light_pixel.hpp"

// The kernels that trace long lists of rays. They are compiled twice: with a thread for each ray, and with a warp.
namespace zeroset::ZS_TARGET {

// About 3 and 15 ms, which leaves time for the last rays to end. Warps get the slow rays.
inline constexpr long long cycles_per_launch = rays_per_warp == 1 ? 5'000'000 : 25'000'000;

static __global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    doubts_kernel(const __grid_constant__ Job given, gpu::RayLaunch rays) {
    const Job& job = shared_copy(given);
    gpu::await_previous_kernel();
    const int count = job.casting.doubts_to_trace(*job.out.counters);
    const int turns = divide_up(count, rays_per_warp);
    gpu::take_turns(job.out.counters, turns, cycles_per_launch, [&](int turn) {
        const int index = turn * rays_per_warp + ray_in_warp();
        if (index < count)
            settle_doubt(job.field, {job.port, job.studio, job.out}, job.casting, index, team_scratch(job, rays));
    });
    gpu::report_turns(job.out.counters, turns, rays.report);
}

// A turn is a patch of pixels, or a row of patches if they are too cheap to queue for one by one.
static __global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    lighting_kernel(const __grid_constant__ Job given, gpu::RayLaunch rays) {
    constexpr int patch_width = rays_per_warp == 1 ? 1 : 8;
    constexpr int patch_height = rays_per_warp / patch_width;
    const Job& job = shared_copy(given);
    gpu::await_previous_kernel();
    const PixelLighter lighter(job.field, job.port, job.studio, job.out);
    const PixelRect& area = job.port.area;
    const int width = job.studio.needs_rays ? patch_width : 8 * patch_width;
    const int across = divide_up(area.width, width);
    const int turns = across * divide_up(area.height, patch_height);
    gpu::take_turns(job.out.counters, turns, cycles_per_launch, [&](int turn) {
        const int left = area.x + turn % across * width;
        const int y = area.y + turn / across * patch_height + ray_in_warp() / patch_width;
        if (y >= area.y + area.height) return;
        for (int x = left + ray_in_warp() % patch_width; x < min(left + width, area.x + area.width); x += patch_width) {
            if (lighter.wants_rays(x, y)) {
                lighter.light_with_rays(x, y, team_scratch(job, rays));
            } else if (RayTeam::rank() == 0) {
                lighter.light_without_rays(x, y);
            }
        }
    });
    gpu::report_turns(job.out.counters, turns, rays.report);
}

}  // namespace zeroset::ZS_TARGET
