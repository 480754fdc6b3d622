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

struct Shape {
    dim3 grid;
    dim3 block;
    int scratch_doubles;
};

template <class... Parameters, class... Arguments>
void launch(const char* doing, void (*kernel)(Parameters...), const Shape& shape, const Device& device, const Arguments&... arguments) {
    cudaLaunchAttribute overlap{};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{shape.grid, shape.block, shape.scratch_doubles * sizeof(double), device.stream, &overlap, device.overlaps_launches ? 1U : 0U};
    check_cuda(cudaLaunchKernelEx(&config, kernel, arguments...), doing);
}

}  // namespace zeroset::gpu
