#pragma once

#include <memory>

#include "kernels/cuda/check.hpp"

// Owners of CUDA's resources. Their destructors ignore errors, since nothing could be done about one.
namespace zeroset::gpu {

template <auto Release>
struct Releaser {
    template <class T>
    void operator()(T* handle) const noexcept {
        Release(handle);
    }
};

using DeviceMemory = std::unique_ptr<std::byte, Releaser<cudaFree>>;
template <class T>
using MappedHostMemory = std::unique_ptr<T, Releaser<cudaFreeHost>>;
using Stream = std::unique_ptr<CUstream_st, Releaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<CUevent_st, Releaser<cudaEventDestroy>>;

inline DeviceMemory allocate_on_device(std::size_t bytes) {
    void* memory = nullptr;
    check_cuda(cudaMalloc(&memory, bytes), "allocate device memory");
    return DeviceMemory(static_cast<std::byte*>(memory));
}

template <class T>
MappedHostMemory<T> allocate_mapped() {
    void* memory = nullptr;
    check_cuda(cudaHostAlloc(&memory, sizeof(T), cudaHostAllocMapped), "allocate pinned memory");
    return MappedHostMemory<T>(new (memory) T{});
}

// It waits for work in the default stream, such as the mapping of a pixel buffer.
inline Stream make_stream() {
    cudaStream_t stream = nullptr;
    check_cuda(cudaStreamCreate(&stream), "create a stream");
    return Stream(stream);
}

inline Event make_event() {
    cudaEvent_t event = nullptr;
    check_cuda(cudaEventCreate(&event), "create an event");
    return Event(event);
}

class Float4Texture {
public:
    Float4Texture(void* memory, std::size_t bytes) {
        cudaResourceDesc resource{};
        resource.resType = cudaResourceTypeLinear;
        resource.res.linear = {memory, {32, 32, 32, 32, cudaChannelFormatKindFloat}, bytes};
        const cudaTextureDesc sampling{};
        check_cuda(cudaCreateTextureObject(&object_, &resource, &sampling, nullptr), "create the cells' texture");
    }
    ~Float4Texture() { cudaDestroyTextureObject(object_); }
    Float4Texture(const Float4Texture&) = delete;
    Float4Texture& operator=(const Float4Texture&) = delete;

    cudaTextureObject_t get() const { return object_; }

private:
    cudaTextureObject_t object_ = 0;
};

}  // namespace zeroset::gpu
