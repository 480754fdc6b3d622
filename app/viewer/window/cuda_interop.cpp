#include "app/viewer/window/cuda_interop.hpp"

#include <stdexcept>
#include <string>

#ifdef ZEROSET_HAS_CUDA

// The loader comes first, so that CUDA's header does not bring in the system's GL declarations.
#include <glad/gl.h>

#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>

namespace zeroset::viewer {
namespace {

void require(cudaError_t status, const char* what) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or the renderer would find it later, and take it for its own.
    throw std::runtime_error{std::string{what} + ": " + cudaGetErrorString(status)};
}

// Fails on a hybrid laptop, under WSL2 and on a remote desktop.
void require_gl_on_current_device() {
    std::array<int, 16> devices{};
    unsigned count = 0;
    require(cudaGLGetDevices(&count, devices.data(), devices.size(), cudaGLDeviceListAll),
            "OpenGL does not run on a CUDA device");
    int current = 0;
    require(cudaGetDevice(&current), "cudaGetDevice");
    const auto end = devices.begin() + std::min<std::size_t>(count, devices.size());
    if (std::find(devices.begin(), end, current) == end) throw std::runtime_error{"OpenGL runs on another GPU"};
}

}  // namespace

struct SharedBuffer::State {
    cudaStream_t stream = nullptr;  // Its own, so that mapping does not wait for an export's kernels.
    cudaGraphicsResource_t resource = nullptr;
    bool mapped = false;

    ~State() {
        if (mapped) cudaGraphicsUnmapResources(1, &resource, stream);
        if (resource) cudaGraphicsUnregisterResource(resource);
        if (stream) cudaStreamDestroy(stream);
        cudaGetLastError();
    }
};

SharedBuffer::SharedBuffer(unsigned gl_buffer) : state_{std::make_unique<State>()} {
    require_gl_on_current_device();
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    state_->stream = stream;
    cudaGraphicsResource_t resource = nullptr;
    require(cudaGraphicsGLRegisterBuffer(&resource, gl_buffer, cudaGraphicsRegisterFlagsNone),
            "cudaGraphicsGLRegisterBuffer");
    state_->resource = resource;
}

std::uint32_t* SharedBuffer::map(std::size_t pixels) {
    require(cudaGraphicsMapResources(1, &state_->resource, state_->stream), "cudaGraphicsMapResources");
    state_->mapped = true;
    // Mapping orders GL's reads only before this stream's work, and the renderer has streams of its own.
    require(cudaStreamSynchronize(state_->stream), "cudaStreamSynchronize");
    void* address = nullptr;
    std::size_t bytes = 0;
    require(cudaGraphicsResourceGetMappedPointer(&address, &bytes, state_->resource),
            "cudaGraphicsResourceGetMappedPointer");
    if (bytes < pixels * sizeof(std::uint32_t)) throw std::runtime_error{"the mapped pixel buffer is too small"};
    return static_cast<std::uint32_t*>(address);
}

void SharedBuffer::unmap() {
    state_->mapped = false;
    require(cudaGraphicsUnmapResources(1, &state_->resource, state_->stream), "cudaGraphicsUnmapResources");
}

std::shared_ptr<std::uint32_t> pinned_pixels(std::size_t count) {
    void* address = nullptr;
    require(cudaMallocHost(&address, count * sizeof(std::uint32_t)), "cudaMallocHost");
    return {static_cast<std::uint32_t*>(address), [](std::uint32_t* pixels) { cudaFreeHost(pixels); }};
}

}  // namespace zeroset::viewer

#else

namespace zeroset::viewer {
namespace {

[[noreturn]] void refuse() { throw std::runtime_error{"this build has no CUDA"}; }

}  // namespace

struct SharedBuffer::State {};
SharedBuffer::SharedBuffer(unsigned /*gl_buffer*/) { refuse(); }
std::uint32_t* SharedBuffer::map(std::size_t /*pixels*/) { refuse(); }
void SharedBuffer::unmap() { refuse(); }
std::shared_ptr<std::uint32_t> pinned_pixels(std::size_t /*count*/) { refuse(); }

}  // namespace zeroset::viewer

#endif

zeroset::viewer::SharedBuffer::~SharedBuffer() = default;
