#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "kernels/backend.hpp"

namespace zeroset {

inline void check_cuda(cudaError_t status, const char* doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Otherwise the next launch would be blamed for it.
    throw DeviceError(std::string("CUDA failed to ") + doing + ": " + cudaGetErrorString(status));
}

}  // namespace zeroset
