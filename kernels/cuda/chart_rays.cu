// A thread for each ray. Neighbours mostly read the same chart, and each load serves several nodes.
#define ZS_TARGET gpu_charts
#define ZS_THREAD_POINTS 4

#include "kernels/cuda/turns.cuh"
#include "kernels/frustum/doubts/chart_look.hpp"

namespace zeroset::gpu {
namespace {

using namespace gpu_charts;

constexpr int block_threads = 128;
constexpr long long cycles_per_launch = 25'000'000;  // About 15 ms.

__global__ void __launch_bounds__(block_threads, 4)
    chart_rays_kernel(const __grid_constant__ Job job, RayReport* report) {
    await_previous_kernel();
    const int count = job.out.counters->doubts;
    take_turns(job.out.counters, divide_up(count, 32), cycles_per_launch, [&](int turn) {
        const int index = turn * 32 + threadIdx.x % 32;
        if (index < count)
            look_at_charts(job.field.code.chebyshev, {job.port, job.studio, job.out}, job.casting,
                           job.casting.lists.doubts[index]);
    });
    report_counters(job.out.counters, report, [](const Counters&) { return false; });
}

}  // namespace

void launch_chart_rays(const Job& job, const RayLaunch& rays, const Device& device) {
    launch("cast rays through charts", chart_rays_kernel,
           resident_shape(chart_rays_kernel, dim3(block_threads), 0, device), device, job, rays.report);
}

}  // namespace zeroset::gpu
