#include "tests/bench/baselines/device.hpp"

#include <fmt/format.h>
#include <nvrtc.h>

#include <stdexcept>

#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

void check_nvrtc(nvrtcResult status) {
    if (status != NVRTC_SUCCESS) throw std::runtime_error{fmt::format("NVRTC: {}", nvrtcGetErrorString(status))};
}

nvrtcResult destroy_program(nvrtcProgram program) { return nvrtcDestroyProgram(&program); }

std::string architecture_option() {
    int device = 0;
    int major = 0;
    int minor = 0;
    check(cudaGetDevice(&device), "finding the device");
    check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device), "asking the device");
    check(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device), "asking the device");
    return fmt::format("--gpu-architecture=sm_{}{}", major, minor);
}

}  // namespace

void check(cudaError_t status, const char* doing) {
    if (status != cudaSuccess) throw std::runtime_error{fmt::format("CUDA, {}: {}", doing, cudaGetErrorString(status))};
}

void check(cublasStatus_t status, const char* doing) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    throw std::runtime_error{fmt::format("cuBLAS, {}: {}", doing, cublasGetStatusString(status))};
}

Float4Texture::Float4Texture(const std::vector<float>& values) : floats{values} {
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = floats.data();
    resource.res.linear.desc = {32, 32, 32, 32, cudaChannelFormatKindFloat};
    resource.res.linear.sizeInBytes = values.size() * sizeof(float);
    cudaTextureDesc reading{};
    reading.readMode = cudaReadModeElementType;
    check(cudaCreateTextureObject(&object, &resource, &reading, nullptr), "making a texture");
}

Float4Texture::~Float4Texture() { static_cast<void>(cudaDestroyTextureObject(object)); }

DeviceTimer::DeviceTimer() {
    for (auto& owned : events_) {
        cudaEvent_t event = nullptr;
        check(cudaEventCreate(&event), "making an event");
        owned.reset(event);
    }
}

float DeviceTimer::time(const std::function<void()>& enqueue) {
    check(cudaEventRecord(events_[0].get(), nullptr), "starting a timer");
    enqueue();
    check(cudaEventRecord(events_[1].get(), nullptr), "stopping a timer");
    check(cudaEventSynchronize(events_[1].get()), "running a baseline");
    float ms = 0;
    check(cudaEventElapsedTime(&ms, events_[0].get(), events_[1].get()), "reading a timer");
    return ms;
}

std::vector<char> compile_kernels(const std::string& source) {
    nvrtcProgram program = nullptr;
    check_nvrtc(nvrtcCreateProgram(&program, source.c_str(), "baselines.cu", 0, nullptr, nullptr));
    const Owned<nvrtcProgram, destroy_program> owner{program};
    const std::string architecture = architecture_option();
    const std::string includes = "--include-path=" + exact::source_path("");
    const std::array options{architecture.c_str(), includes.c_str(), "--std=c++20", "--use_fast_math",
                             "--device-as-default-execution-space"};
    std::size_t bytes = 0;
    if (nvrtcCompileProgram(program, options.size(), options.data()) != NVRTC_SUCCESS) {
        check_nvrtc(nvrtcGetProgramLogSize(program, &bytes));
        std::vector<char> log(bytes + 1);
        check_nvrtc(nvrtcGetProgramLog(program, log.data()));
        throw std::runtime_error{fmt::format("NVRTC cannot compile the baselines:\n{}", log.data())};
    }
    check_nvrtc(nvrtcGetCUBINSize(program, &bytes));
    std::vector<char> code(bytes);
    check_nvrtc(nvrtcGetCUBIN(program, code.data()));
    return code;
}

KernelLibrary::KernelLibrary(std::vector<char> code) : code_{std::move(code)} {
    cudaLibrary_t library = nullptr;
    check(cudaLibraryLoadData(&library, code_.data(), nullptr, nullptr, 0, nullptr, nullptr, 0), "loading kernels");
    library_.reset(library);
}

cudaKernel_t KernelLibrary::kernel(const char* name) const {
    cudaKernel_t found = nullptr;
    check(cudaLibraryGetKernel(&found, library_.get(), name), name);
    return found;
}

}  // namespace zeroset::bench
