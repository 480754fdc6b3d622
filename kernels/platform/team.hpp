#pragma once

#ifdef __CUDACC__
#include <cuda_pipeline_primitives.h>
#endif

#include "kernels/platform/lanes.hpp"

// A team is the threads that share one piece of work and its scratch memory. On the CPU it is a single thread.
namespace zeroset::ZS_TARGET {

struct SingleThread {
    static ZS_INLINE int rank() { return 0; }
    static ZS_INLINE int size() { return 1; }
    static ZS_INLINE void sync() {}
    static ZS_INLINE bool any(bool vote) { return vote; }
    static ZS_INLINE int warp() { return 0; }
    static ZS_INLINE int warps() { return 1; }
    template <int Stride = 1, class T>
    static ZS_INLINE T sum(const T& value) {
        return value;
    }
};

#ifdef __CUDACC__

// A thread block.
struct BlockTeam {
    static ZS_INLINE int rank() { return threadIdx.x + blockDim.x * threadIdx.y; }
    static ZS_INLINE int size() { return blockDim.x * blockDim.y; }
    // These two are for a block of one row.
    static ZS_INLINE int warp() { return threadIdx.x / 32; }
    static ZS_INLINE int warps() { return blockDim.x / 32; }
    static ZS_INLINE void sync() { __syncthreads(); }
    static ZS_INLINE bool any(bool vote) { return __syncthreads_or(vote); }
};

// Size neighbouring threads of a warp, in a block of one row.
template <int Size>
struct WarpPart {
    static ZS_INLINE int rank() { return threadIdx.x % Size; }
    static ZS_INLINE int size() { return Size; }
    static ZS_INLINE void sync() { __syncwarp(members()); }
    static ZS_INLINE bool any(bool vote) { return __any_sync(members(), vote); }
    // Over the threads whose ranks differ by multiples of Stride.
    template <int Stride = 1, class T>
    static ZS_INLINE T sum(T value) {
        ZS_UNROLL
        for (int step = Size / 2; step >= Stride; step /= 2) value += __shfl_xor_sync(members(), value, step);
        return value;
    }

private:
    static ZS_INLINE unsigned members() { return Size == 32 ? ~0U : ~0U >> (32 - Size) << (threadIdx.x % 32 - rank()); }
};
using WarpTeam = WarpPart<32>;

// Of items that share() hands out in whole warps: the first of those that run together with this one.
ZS_INLINE int first_in_warp(int item) { return item & ~31; }

#ifdef ZS_WARP_PER_RAY
using RayTeam = WarpTeam;  // A few rays end soonest if a whole warp takes each.
#else
using RayTeam = SingleThread;
#endif

ZS_INLINE int atomic_add(int* counter, int amount) { return atomicAdd(counter, amount); }
ZS_INLINE void atomic_or(unsigned long long* bits, unsigned long long more) { atomicOr(bits, more); }
ZS_INLINE int lowest_bit(unsigned long long bits) { return __ffsll(static_cast<long long>(bits)) - 1; }
ZS_INLINE int leading_zeros(std::uint64_t bits) { return __clzll(static_cast<long long>(bits)); }

#else

using BlockTeam = SingleThread;
using WarpTeam = SingleThread;
using RayTeam = SingleThread;

ZS_INLINE int first_in_warp(int item) { return item; }

ZS_INLINE int atomic_add(int* counter, int amount) { return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED); }
ZS_INLINE void atomic_or(unsigned long long* bits, unsigned long long more) {
    __atomic_fetch_or(bits, more, __ATOMIC_RELAXED);
}
ZS_INLINE int lowest_bit(unsigned long long bits) { return __builtin_ctzll(bits); }
ZS_INLINE int leading_zeros(std::uint64_t bits) { return __builtin_clzll(bits); }

#endif

// For dividends up to about a million, and far cheaper on a GPU than dividing ints.
ZS_INLINE int small_quotient(int dividend, int divisor) {
    return static_cast<int>((static_cast<float>(dividend) + 0.5F) / static_cast<float>(divisor));
}

// Undoes index = (z height + y) width + x.
ZS_INLINE V3<int> split_index(int index, int width, int height) {
    const int line = small_quotient(index, width);
    const int z = small_quotient(line, height);
    return {index - line * width, line - z * height, z};
}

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

// Where a team reads `from` fastest: a GPU copies it to `scratch`, in pairs that must be aligned. Then await_copies().
template <class Team>
ZS_INLINE const double* nearby_copy([[maybe_unused]] double* scratch, const double* from, [[maybe_unused]] int count) {
#ifdef __CUDACC__
    ZS_BATCH_LOADS
    for (int i = 2 * Team::rank(); i < count; i += 2 * Team::size()) __pipeline_memcpy_async(scratch + i, from + i, 16);
    return scratch;
#else
    return from;
#endif
}

template <class Team>
ZS_INLINE void await_copies() {
#ifdef __CUDACC__
    __pipeline_commit();
    __pipeline_wait_prior(0);
#endif
    Team::sync();
}

// Brings all of it into a GPU's cache at once, where using it would wait for one miss after the other. The prefetch
// instruction does not reach that cache, so these are real loads, with a use that the compiler cannot drop.
template <class Team, class T>
ZS_INLINE void warm_cache([[maybe_unused]] const T* first, [[maybe_unused]] int count) {
#ifdef __CUDACC__
    constexpr int sector_words = 8;
    const auto* words = reinterpret_cast<const unsigned*>(first);
    unsigned mixed = 0;
    ZS_BATCH_LOADS
    for (int i = Team::rank() * sector_words; i < count * static_cast<int>(sizeof(T) / 4);
         i += Team::size() * sector_words)
        mixed ^= words[i];
    if (mixed == 0x9e3779b9) __nanosleep(0);
#endif
}

}  // namespace zeroset::ZS_TARGET
