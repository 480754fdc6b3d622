#pragma once

#include "kernels/lanes.hpp"

// A team is the threads that share one piece of work and its scratch memory. On the CPU it is a single thread.
namespace zeroset::ZS_TARGET {

#ifdef __CUDACC__

// A thread block. sum() needs whole warps.
struct BlockTeam {
    static ZS_INLINE int rank() { return threadIdx.x + blockDim.x * threadIdx.y; }
    static ZS_INLINE int size() { return blockDim.x * blockDim.y; }
    static ZS_INLINE void sync() { __syncthreads(); }
    static ZS_INLINE bool any(bool vote) { return __syncthreads_or(vote); }
    static ZS_INLINE double sum(double value) {
        __shared__ double of_warp[32];
        for (int step = 16; step > 0; step /= 2) value += __shfl_xor_sync(~0U, value, step);
        sync();
        if (rank() % 32 == 0) of_warp[rank() / 32] = value;
        sync();
        value = 0;
        for (int warp = 0; warp < size() / 32; ++warp) value += of_warp[warp];
        return value;
    }
};

// Eight threads share a ray: one thread alone would hold up the end of the frame, and a warp would mostly idle.
struct RayTeam {
    static constexpr int threads = 8;
    static ZS_INLINE int rank() { return threadIdx.x % threads; }
    static ZS_INLINE int size() { return threads; }
    static ZS_INLINE unsigned members() { return 0xffU << (threadIdx.x & 24); }
    static ZS_INLINE void sync() { __syncwarp(members()); }
};

ZS_INLINE int atomic_add(int* counter, int amount) { return atomicAdd(counter, amount); }
ZS_INLINE void atomic_or(unsigned long long* bits, unsigned long long more) { atomicOr(bits, more); }
ZS_INLINE int lowest_bit(unsigned long long bits) { return __ffsll(static_cast<long long>(bits)) - 1; }
ZS_INLINE int leading_zeros(std::uint64_t bits) { return __clzll(static_cast<long long>(bits)); }

#else

struct BlockTeam {
    static constexpr int rank() { return 0; }
    static constexpr int size() { return 1; }
    static void sync() {}
    static bool any(bool vote) { return vote; }
    static double sum(double value) { return value; }
};
using RayTeam = BlockTeam;

ZS_INLINE int atomic_add(int* counter, int amount) { return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED); }
ZS_INLINE void atomic_or(unsigned long long* bits, unsigned long long more) {
    __atomic_fetch_or(bits, more, __ATOMIC_RELAXED);
}
ZS_INLINE int lowest_bit(unsigned long long bits) { return __builtin_ctzll(bits); }
ZS_INLINE int leading_zeros(std::uint64_t bits) { return __builtin_clzll(bits); }

#endif

// Shares 0, Step, 2 Step, ... below `count` among the team.
template <class Team, int Step = 1, class Work>
ZS_INLINE void share(int count, Work work) {
    ZS_NO_UNROLL
    for (int i = Team::rank() * Step; i < count; i += Team::size() * Step) work(i);
}

// Shares the pairs (row, column) of a table among the team, neighbours in a row going to neighbouring threads.
template <class Team, class Work>
ZS_INLINE void share_table(int rows, int columns, Work work) {
#ifdef __CUDACC__
    const float inverse = 1.F / columns;  // Exact enough for these small tables, and far cheaper than int division.
    share<Team>(rows * columns, [&](int i) {
        const int row = static_cast<int>((i + 0.5F) * inverse);
        work(row, i - row * columns);
    });
#else
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) work(row, column);
    }
#endif
}

}  // namespace zeroset::ZS_TARGET
