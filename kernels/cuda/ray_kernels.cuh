#pragma once

#include "kernels/cuda/ray_teams.cuh"
#include "kernels/frustum/doubts/settle.hpp"
#include "kernels/light/exact_rays.hpp"
#include "kernels/light/resolve_hits.hpp"

// The kernels that trace long lists of rays. They are compiled twice: with a thread for each ray, and with a warp.
namespace zeroset::ZS_TARGET {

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

static __global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    resolving_kernel(const __grid_constant__ Job given, gpu::RayLaunch rays) {
    constexpr int patches = rays_per_warp == 1 ? 4 : 12;  // Most are too cheap to queue for one by one.
    const Job& job = shared_copy(given);
    gpu::await_previous_kernel();
    take_hits<patches>(job, rays.report, [&](int x, int y) {
        resolve_hits(job.field, job.port, job.studio, job.out, x, y, team_scratch(job, rays));
    });
}

static __global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    exact_light_kernel(const __grid_constant__ Job given, gpu::RayLaunch rays) {
    const Job& job = shared_copy(given);
    gpu::await_previous_kernel();
    const auto everywhere = [](int, int) { return true; };
    take_patches<1>(job.out.counters, rays.report, job.lattice.columns, job.lattice.rows, everywhere,
                    [&](int column, int row) {
                        cast_exact_light(job.field, job.port, job.studio, job.out, job.lattice, column, row,
                                         team_scratch(job, rays));
                    });
}

}  // namespace zeroset::ZS_TARGET
