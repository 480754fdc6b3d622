#pragma once

#include "kernels/cuda/launch.cuh"

// Rays differ a thousandfold in cost, so a fixed number of warps take turns at a counter, which also lets a launch
// end on time.
namespace zeroset::gpu {

// Calls work(turn) in whole warps, for the turns that no launch has taken yet, until `cycles` have passed.
template <class Work>
__device__ __forceinline__ void take_turns(Counters* counters, int turns, long long cycles, Work work) {
    const long long deadline = clock64() + cycles;
    while (true) {
        int turn = turns;
        if (threadIdx.x % 32 == 0 && clock64() < deadline) turn = atomicAdd(&counters->ray_turns, 1);
        turn = __shfl_sync(~0U, turn, 0);
        if (turn >= turns) return;
        work(turn);
    }
}

// The last block to get here tells the host the counters, and is_complete(counters).
template <class IsComplete>
__device__ __forceinline__ void report_counters(Counters* counters, RayReport* report, IsComplete is_complete) {
    __syncthreads();
    if (threadIdx.x != 0) return;
    __threadfence();
    if (atomicAdd(&counters->finished_blocks, 1) + 1 < static_cast<int>(gridDim.x)) return;
    __threadfence();
    const volatile Counters& now = *counters;
    const Counters seen{now.bricks,     now.cells,     now.doubts, now.open_doubts, now.unsettled, now.more_layers,
                        now.tile_turns, now.ray_turns, 0};
    const bool complete = is_complete(seen);
    *report = {seen, complete};
    *counters = complete ? Counters{} : seen;
}

__device__ __forceinline__ void report_turns(Counters* counters, int turns, RayReport* report) {
    report_counters(counters, report, [&](const Counters& seen) { return seen.ray_turns >= turns; });
}

}  // namespace zeroset::gpu
