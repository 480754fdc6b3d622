#pragma once

#include "kernels/cuda/check.hpp"
#include "kernels/cuda/launches.hpp"
#include "kernels/platform/team.hpp"

namespace zeroset::gpu {

// Every kernel calls this before it touches memory that another kernel writes or reads.
__device__ __forceinline__ void await_previous_kernel() {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    cudaTriggerProgrammaticLaunchCompletion();
#endif
}

__device__ __forceinline__ void prefetch_program(const Job& job) {
    using namespace ZS_TARGET;
    constexpr int most = 4096;
    const Program& program = job.casting.program;
    warm_cache<BlockTeam>(job.field.code.instructions + program.first, min(program.length, most));
    warm_cache<BlockTeam>(job.field.code.doubles + program.first_constant, min(program.constants, most));
    warm_cache<BlockTeam>(job.field.code.chebyshev.nodes(program.degree + 1),
                          (program.degree + 2) * job.field.code.chebyshev.pitch);
}

struct Shape {
    dim3 grid;
    dim3 block;
    int scratch_doubles;
};

// As many blocks as the GPU holds at once.
template <class Kernel>
Shape resident_shape(Kernel kernel, dim3 block, int scratch_doubles, const Device& device) {
    int blocks = 0;
    check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block.x * block.y,
                                                             scratch_doubles * sizeof(double)),
               "size a launch");
    return {dim3(blocks * device.multiprocessors), block, scratch_doubles};
}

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
