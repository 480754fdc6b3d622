#define ZS_TARGET gpu_page

#include "kernels/cuda/launch.cuh"
#include "kernels/page/stamps.hpp"

// What goes over the shaded pixels.
namespace zeroset::gpu {
namespace {

__global__ void __launch_bounds__(stamp_bin_size* stamp_bin_size)
    stamp_kernel(const __grid_constant__ Stamping stamping) {
    await_previous_kernel();
    const StampBin bin = stamping.bins[blockIdx.x];
    stamp_pixel(stamping, bin, bin.x + threadIdx.x, bin.y + threadIdx.y);
}

}  // namespace

void launch_stamps(const Stamping& stamping, const Device& device) {
    launch("stamp the labels", stamp_kernel, {dim3(stamping.bin_count), dim3(stamp_bin_size, stamp_bin_size), 0},
           device, stamping);
}

}  // namespace zeroset::gpu
