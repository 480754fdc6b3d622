#pragma once

// The maths under kernels/ is written once, and compiled for the GPU and for each CPU instruction set. Each build has
// a namespace of its own, ZS_TARGET, so that the linker never takes one build's function for another's.
#ifdef __CUDACC__
#ifndef ZS_TARGET
#define ZS_TARGET gpu
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#error "The kernels let parts of a warp synchronise apart, which needs compute capability 7.0"
#endif
#define ZS_INLINE __device__ __forceinline__
#define ZS_INLINE_LAMBDA
#define ZS_OUTLINE static __device__ __noinline__
#define ZS_SHARED __host__ __device__ __forceinline__
#define ZS_UNROLL _Pragma("unroll")
#define ZS_NO_UNROLL _Pragma("unroll 1")
#define ZS_BATCH_LOADS _Pragma("unroll 4")
#else
#ifndef ZS_TARGET
#define ZS_TARGET baseline
#endif
#define ZS_INLINE inline __attribute__((always_inline))
#define ZS_INLINE_LAMBDA __attribute__((always_inline))
#define ZS_OUTLINE inline __attribute__((noinline))
#define ZS_SHARED inline __attribute__((always_inline))
#define ZS_UNROLL _Pragma("GCC unroll 36")
#define ZS_NO_UNROLL
#define ZS_BATCH_LOADS
#endif

namespace zeroset {

ZS_SHARED constexpr int divide_up(int count, int size) { return (count + size - 1) / size; }
ZS_SHARED constexpr int round_up(int count, int size) { return divide_up(count, size) * size; }

// An odd pitch spreads a column of a shared-memory tile over all banks.
ZS_SHARED constexpr int conflict_free_pitch(int columns) { return columns | 1; }

}  // namespace zeroset
