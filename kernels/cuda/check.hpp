#pragma once

#include <cuda_runtime_api.h>

#include <stdexcept>
#include <string>

namespace zeroset {

inline void check_cuda(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Otherwise the next launch would be blamed for it.
    throw std::runtime_error(std::string("CUDA failed to ") + doing + ": " + cudaGetErrorString(status));
}

}  // namespace zeroset
