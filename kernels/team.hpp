#pragma once

#include "kernels/lanes.hpp"

// A team is the threads that share one piece of work and its scratch memory. On the CPU it is a single thread.
namespace zeroset::ZS_TARGET {

struct Sums {
    double of[3];
};

struct SingleThread {
    static ZS_INLINE int rank() { return 0; }
    static ZS_INLINE int size() { return 1; }
    static ZS_INLINE void sync() {}
    static ZS_INLINE bool any(bool vote) { return vote; }
    static ZS_INLINE Sums sum(const Sums& sums) { return sums; }
};

#ifdef __CUDACC__

// A thread block. sum() needs whole warps, and at most eight.
struct BlockTeam {
    static ZS_INLINE int rank() { return threadIdx.x + blockDim.x * threadIdx.y; }
    static ZS_INLINE int size() { return blockDim.x * blockDim.y; }
    static ZS_INLINE void sync() { __syncthreads(); }
    static ZS_INLINE bool any(bool vote) { return __syncthreads_or(vote); }
    // Call it once in a kernel.
    static ZS_INLINE Sums sum(Sums sums) {
        __shared__ Sums of_warp[8];
        if (__any_sync(~0U, sums.of[0] != 0 || sums.of[1] != 0)) {
            for (double& value : sums.of) {
                for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0U, value, step);
            }
        }
        if (rank() % 32 == 0) of_warp[rank() / 32] = sums;
        sync();
        // Three threads of each warp add up, since double is slow on most cards.
        double total = 0;
        for (int warp = 0; warp < size() / 32 && rank() % 32 < 3; ++warp) total += of_warp[warp].of[rank() % 32];
        return {{__shfl_sync(~0U, total, 0), __shfl_sync(~0U, total, 1), __shfl_sync(~0U, total, 2)}};
    }
};

#ifdef ZS_WARP_PER_RAY
// A few rays end soonest if a whole warp takes each.
struct RayTeam {
    static ZS_INLINE int rank() { return threadIdx.x % 32; }
    static ZS_INLINE int size() { return 32; }
    static ZS_INLINE void sync() { __syncwarp(); }
};
#else
using RayTeam = SingleThread;
#endif

ZS_INLINE int atomic_add(int* counter, int amount) { return atomicAdd(counter, amount); }
ZS_INLINE void atomic_or(unsigned long long* bits, unsigned long long more) { atomicOr(bits, more); }
ZS_INLINE int lowest_bit(unsigned long long bits) { return __ffsll(static_cast<long long>(bits)) - 1; }
ZS_INLINE int leading_zeros(std::uint64_t bits) { return __clzll(static_cast<long long>(bits)); }

#else

using BlockTeam = SingleThread;
using RayTeam = SingleThread;

ZS_INLINE int atomic_add(int* counter, int amount) { return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED); }
ZS_INLINE void atomic_or(unsigned long long* bits, unsigned long long more) {
    __atomic_fetch_or(bits, more, __ATOMIC_RELAXED);
}
ZS_INLINE int lowest_bit(unsigned long long bits) { return __builtin_ctzll(bits); }
ZS_INLINE int leading_zeros(std::uint64_t bits) { return __builtin_clzll(bits); }

#endif

// For numbers below 100,000, and far cheaper on a GPU than dividing ints.
ZS_INLINE int small_quotient(int dividend, int divisor) {
    return static_cast<int>((static_cast<float>(dividend) + 0.5F) / static_cast<float>(divisor));
}

// Two short lists go to different threads if they start from different ends.
enum class Order { from_first_thread, from_last_thread };

// Shares 0, Step, 2 Step, ... below `count` among the team.
template <class Team, int Step = 1, class Work>
ZS_INLINE void share(int count, Work work, Order order = Order::from_first_thread) {
    const int rank = order == Order::from_first_thread ? Team::rank() : Team::size() - 1 - Team::rank();
    ZS_NO_UNROLL
    for (int i = rank * Step; i < count; i += Team::size() * Step) work(i);
}

// Shares the pairs (row, column) of a table among the team, neighbours in a row going to neighbouring threads.
template <class Team, class Work>
ZS_INLINE void share_table(int rows, int columns, Work work) {
#ifdef __CUDACC__
    share<Team>(rows * columns, [&](int i) {
        const int row = small_quotient(i, columns);
        work(row, i - row * columns);
    });
#else
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) work(row, column);
    }
#endif
}

}  // namespace zeroset::ZS_TARGET
