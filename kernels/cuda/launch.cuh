#pragma once

#include "kernels/cuda/check.hpp"
#include "kernels/cuda/launches.hpp"

namespace zeroset::gpu {

// Every kernel calls this before it touches memory that another kernel writes or reads.
__device__ __forceinline__ void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    cudaTriggerProgrammaticLaunchCompletion();
#endif
}

// The interpreter would otherwise wait for one cache miss after the other.
__device__ __forceinline__ void prefetch_program(const Job& job) {
    constexpr int sector = 32;
    constexpr int most_bytes = 32 << 10;
    const Program program = job.code.programs[job.sheets[job.sheet].program];
    const auto prefetch = [](const void* first, int bytes) {
        for (int at = threadIdx.x * sector; at < min(bytes, most_bytes); at += blockDim.x * sector) {
            asm volatile("prefetch.global.L1 [%0];" ::"l"(static_cast<const char*>(first) + at));
        }
    };
    prefetch(job.code.instructions + program.first, program.length * sizeof(Instruction));
    prefetch(job.code.doubles + program.first_constant, program.constants * sizeof(double));
    prefetch(job.code.chebyshev.nodes(program.degree + 1),
             (program.degree + 2) * job.code.chebyshev.pitch * sizeof(double));
}

struct Shape {
    dim3 grid;
    dim3 block;
    int scratch_doubles;
};

template <class... Parameters, class... Arguments>
void launch(const char* doing, void (*kernel)(Parameters...), const Shape& shape, const Device& device,
            const Arguments&... arguments) {
    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{shape.grid,    shape.block, shape.scratch_doubles * sizeof(double),
                                    device.stream, &overlap,    device.overlaps_launches ? 1U : 0U};
    check_cuda(cudaLaunchKernelEx(&config, kernel, arguments...), doing);
}

}  // namespace zeroset::gpu
