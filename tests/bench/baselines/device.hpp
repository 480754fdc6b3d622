#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

// The CUDA resources of the baselines. Every failure throws std::runtime_error.
namespace zeroset::bench {

void check(cudaError_t status, const char* doing);
void check(cublasStatus_t status, const char* doing);

template <auto Free>
struct FreeWith {
    void operator()(auto* handle) const { static_cast<void>(Free(handle)); }
};

template <class Handle, auto Free>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, FreeWith<Free>>;

template <class Value>
class DeviceArray {
public:
    explicit DeviceArray(std::size_t count) {
        void* memory = nullptr;
        check(cudaMalloc(&memory, count * sizeof(Value)), "allocating");
        memory_.reset(static_cast<Value*>(memory));
    }
    explicit DeviceArray(const std::vector<Value>& values) : DeviceArray{values.size()} { upload(values); }

    Value* data() const { return memory_.get(); }
    void upload(std::span<const Value> values) {
        check(cudaMemcpy(data(), values.data(), values.size_bytes(), cudaMemcpyHostToDevice), "uploading");
    }
    void download(std::span<Value> values) const {
        check(cudaMemcpy(values.data(), data(), values.size_bytes(), cudaMemcpyDeviceToHost), "downloading");
    }

private:
    Owned<Value*, cudaFree> memory_;
};

// Floats that kernels read four at a time through a texture object.
class Float4Texture {
public:
    explicit Float4Texture(const std::vector<float>& values);
    Float4Texture(const Float4Texture&) = delete;
    Float4Texture& operator=(const Float4Texture&) = delete;
    ~Float4Texture();

    DeviceArray<float> floats;
    cudaTextureObject_t object = 0;
};

class DeviceTimer {
public:
    DeviceTimer();
    // The milliseconds that the device spends on what `enqueue` puts into the default stream.
    float time(const std::function<void()>& enqueue);

private:
    std::array<Owned<cudaEvent_t, cudaEventDestroy>, 2> events_;
};

// Machine code for the current device, from NVRTC.
std::vector<char> compile_kernels(const std::string& source);

class KernelLibrary {
public:
    explicit KernelLibrary(std::vector<char> code);
    cudaKernel_t kernel(const char* name) const;

private:
    std::vector<char> code_;
    Owned<cudaLibrary_t, cudaLibraryUnload> library_;
};

}  // namespace zeroset::bench
