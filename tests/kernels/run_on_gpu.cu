#include "kernels/cuda/handles.hpp"
#include "tests/kernels/run_case.hpp"

namespace zeroset::test {
namespace {

constexpr int most_threads = 256;

template <class Case>
__global__ void __launch_bounds__(most_threads) case_kernel(Case* cases) {
    __shared__ __align__(16) double scratch[case_scratch_doubles];
    gpu::run_case(cases[blockIdx.x], scratch);
}

}  // namespace

template <class Case>
void run_on_gpu(std::span<Case> cases, Block block) {
    const gpu::DeviceMemory memory = gpu::allocate_on_device(cases.size_bytes());
    check_cuda(cudaMemcpy(memory.get(), cases.data(), cases.size_bytes(), cudaMemcpyHostToDevice), "upload the cases");
    case_kernel<<<cases.size(), dim3(block.width, block.height)>>>(reinterpret_cast<Case*>(memory.get()));
    check_cuda(cudaGetLastError(), "run the cases");
    check_cuda(cudaMemcpy(cases.data(), memory.get(), cases.size_bytes(), cudaMemcpyDeviceToHost), "read the cases");
}

template void run_on_gpu(std::span<TransposedProduct>, Block);
template void run_on_gpu(std::span<Restriction>, Block);
template void run_on_gpu(std::span<Split>, Block);
template void run_on_gpu(std::span<Hull>, Block);
template void run_on_gpu(std::span<FrustumProduct>, Block);
template void run_on_gpu(std::span<SumAndProduct<DoubleDouble>>, Block);
template void run_on_gpu(std::span<SumAndProduct<Wide>>, Block);
template void run_on_gpu(std::span<RootSearch>, Block);

}  // namespace zeroset::test
