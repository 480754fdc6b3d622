#pragma once

#include "kernels/cuda/turns.cuh"
#include "kernels/field/probe.hpp"

// What the kernels that trace rays have in common: their shape, and where a team finds its memory.
namespace zeroset::ZS_TARGET {

inline constexpr int block_threads = 256;
inline constexpr int blocks_per_multiprocessor = gpu::ray_threads_per_multiprocessor / block_threads;
inline constexpr int rays_per_warp = interleaved_rays;

extern __shared__ __align__(16) double warp_scratch[];

ZS_INLINE int ray_in_warp() { return threadIdx.x % rays_per_warp; }

ZS_INLINE RayScratch team_scratch(const Job& job, const gpu::RayLaunch& rays) {
    const int pitch = job.field.code.chebyshev.pitch;
    if constexpr (rays_per_warp == 1)
        return {warp_scratch + threadIdx.x / 32 * RayScratch::size(pitch), pitch, rays.wide_slots};
    const int first_of_warp = blockIdx.x * block_threads + threadIdx.x - ray_in_warp();
    return {rays.scratch + first_of_warp * RayScratch::size(pitch) + ray_in_warp() * double_lanes, pitch,
            rays.wide_slots};
}

// The tracer's functions read the job through a pointer, which is slow if that points at a kernel's parameter.
ZS_INLINE const Job& shared_copy(const Job& job) {
    __shared__ std::uint64_t words[sizeof(Job) / 8];
    share<BlockTeam>(sizeof(Job) / 8, [&](int i) { words[i] = reinterpret_cast<const std::uint64_t*>(&job)[i]; });
    BlockTeam::sync();
    return *reinterpret_cast<const Job*>(words);
}

// About 3 and 15 ms, which leaves time for the last rays to end. Warps get the slow rays.
inline constexpr long long cycles_per_launch = rays_per_warp == 1 ? 5'000'000 : 25'000'000;

// Calls work(column, row) where wanted(column, row) in a table. A turn is Patches patches spread over a row, so that
// turns cost much the same, and a warp takes one at a time.
template <int Patches, class Wanted, class Work>
ZS_INLINE void take_patches(Counters* counters, gpu::RayReport* report, int columns, int rows, Wanted wanted,
                            Work work) {
    constexpr int patch_width = rays_per_warp == 1 ? 1 : 8;
    constexpr int patch_height = rays_per_warp / patch_width;
    const int across = divide_up(columns, Patches * patch_width);
    const int turns = across * divide_up(rows, patch_height);
    gpu::take_turns(counters, turns, cycles_per_launch, [&](int turn) {
        const int row = turn / across * patch_height + ray_in_warp() / patch_width;
        if (row >= rows) return;
        const int first = turn % across * patch_width + ray_in_warp() % patch_width;
        const int step = across * patch_width;
        // All are asked first, so that their loads are in flight together.
        unsigned left = 0;
        ZS_UNROLL
        for (int patch = 0; patch < Patches; ++patch) {
            const int column = first + patch * step;
            left |= static_cast<unsigned>(wanted(smaller(column, columns - 1), row) & (column < columns)) << patch;
        }
        for (; left != 0; left &= left - 1) work(first + (__ffs(left) - 1) * step, row);
    });
    gpu::report_turns(counters, turns, report);
}

// The same for work(x, y) on the pixels that have a hit in this layer.
template <int Patches, class Work>
ZS_INLINE void take_hits(const Job& job, gpu::RayReport* report, Work work) {
    const PixelRect& area = job.port.area;
    const auto has_hit = [&](int column, int row) {
        return job.out.is_open(area.x + column, area.y + row) &
               (job.out.hit_at(area.x + column, area.y + row).z != INFINITY);
    };
    take_patches<Patches>(job.out.counters, report, area.width, area.height, has_hit,
                          [&](int column, int row) { work(area.x + column, area.y + row); });
}

template <auto Kernel>
void launch_rays(const Job& job, const gpu::RayLaunch& rays, const gpu::Device& device) {
    const int scratch = rays_per_warp == 1 ? block_threads / 32 * RayScratch::size(job.field.code.chebyshev.pitch) : 0;
    const gpu::Shape shape{dim3(gpu::ray_thread_count(device) / block_threads), dim3(block_threads), scratch};
    gpu::launch("trace rays", Kernel, shape, device, job, rays);
}

}  // namespace zeroset::ZS_TARGET
