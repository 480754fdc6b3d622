#include "kernels/cuda/launch.cuh"
#include "kernels/light/light_pixel.hpp"

// The kernels that trace single rays. Rays differ a thousandfold in cost, so a fixed number of warps take turns at a
// counter, which also lets a launch end on time.
namespace zeroset::gpu {
namespace {

constexpr int block_threads = 128;
constexpr int blocks_per_multiprocessor = 4;
constexpr int teams_per_warp = 32 / RayTeam::threads;
constexpr long long cycles_per_launch = 30'000'000;  // 15 to 25 ms, which leaves as much again for the last rays.

extern __shared__ double scratch[];

__device__ __forceinline__ int lane_id() { return threadIdx.x % 32; }
__device__ __forceinline__ int team_in_warp() { return lane_id() / RayTeam::threads; }
__device__ __forceinline__ int warp_count() { return gridDim.x * (block_threads / 32); }

__device__ __forceinline__ RayScratch team_scratch(const Job& job) {
    const int pitch = job.code.chebyshev.pitch;
    return {scratch + threadIdx.x / RayTeam::threads * RayScratch::size(pitch), pitch};
}

// Calls work(turn) in whole warps. A warp's first turn is fixed, so a short list costs no atomics.
template <class Work>
__device__ __forceinline__ void take_turns(Counters* counters, int turns, bool resume, RayReport* report, Work work) {
    const long long deadline = clock64() + cycles_per_launch;
    const auto next_turn = [&] {
        int turn = turns;
        if (lane_id() == 0 && turns > warp_count() && clock64() < deadline) turn = warp_count() + atomicAdd(&counters->taken, 1);
        return __shfl_sync(~0U, turn, 0);
    };
    for (int turn = resume ? next_turn() : threadIdx.x / 32 * gridDim.x + blockIdx.x; turn < turns; turn = next_turn()) {
        work(turn);
        __syncwarp();
    }

    __syncthreads();
    if (threadIdx.x != 0) return;
    __threadfence();
    if (atomicAdd(&counters->finished_blocks, 1) + 1 < static_cast<int>(gridDim.x)) return;
    __threadfence();
    const volatile Counters& now = *counters;
    const Counters seen{now.cells, now.doubts, now.unsettled, now.taken, 0};
    const bool complete = warp_count() + seen.taken >= turns;
    *report = {seen, complete};
    *counters = complete ? Counters{} : seen;
}

__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor) doubts_kernel(const __grid_constant__ Job job, bool resume, RayReport* report) {
    await_previous_kernel();
    const int count = *static_cast<volatile int*>(&job.counters->doubts);
    // Rays that share a warp hold each other up, so a short list is spread thinly.
    const int per_warp = min(max(divide_up(count, warp_count()), 1), teams_per_warp);
    take_turns(job.counters, divide_up(count, per_warp), resume, report, [&](int turn) {
        const int index = turn * per_warp + team_in_warp();
        if (team_in_warp() < per_warp && index < count) settle_doubt(job, job.doubts[index], team_scratch(job));
    });
}

// A turn is a patch of 8 x 4 pixels.
__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor) lighting_kernel(const __grid_constant__ Job job, bool resume, RayReport* report) {
    await_previous_kernel();
    const PixelRect& area = job.area;
    const int across = divide_up(area.width, 8);
    take_turns(job.counters, across * divide_up(area.height, 4), resume, report, [&](int turn) {
        const int left = area.x + turn % across * 8;
        const int top = area.y + turn / across * 4;
        const int x = left + lane_id() % 8;
        const int y = top + lane_id() / 8;
        const bool done = x >= area.x + area.width || y >= area.y + area.height || light_without_rays(job, x, y);
        const unsigned waiting = __ballot_sync(~0U, !done);
        for (int first = 0; first < __popc(waiting); first += teams_per_warp) {
            const unsigned pixel = __fns(waiting, 0, first + team_in_warp() + 1);
            if (pixel < 32) light_with_rays(job, left + pixel % 8, top + pixel / 8, team_scratch(job));
            __syncwarp();
        }
    });
}

Shape ray_shape(const Job& job, const Device& device) {
    return {dim3(device.multiprocessors * blocks_per_multiprocessor), dim3(block_threads),
            block_threads / RayTeam::threads * RayScratch::size(job.code.chebyshev.pitch)};
}

}  // namespace

int ray_thread_count(const Device& device) { return device.multiprocessors * blocks_per_multiprocessor * block_threads; }

void launch_doubts(const Job& job, bool resume, RayReport* report, const Device& device) {
    launch("trace the doubtful pixels", doubts_kernel, ray_shape(job, device), device, job, resume, report);
}

void launch_lighting(const Job& job, bool resume, RayReport* report, const Device& device) {
    launch("light the frame", lighting_kernel, ray_shape(job, device), device, job, resume, report);
}

}  // namespace zeroset::gpu
