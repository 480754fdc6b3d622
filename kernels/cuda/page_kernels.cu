#define ZS_TARGET gpu_page

#include "kernels/cuda/launch.cuh"
#include "kernels/page/edges.hpp"
#include "kernels/page/pen.hpp"
#include "kernels/page/stamps.hpp"

// What goes over the shaded pixels.
namespace zeroset::gpu {
namespace {

using namespace gpu_page;

static_assert(sizeof(Job) + sizeof(Inking) <= 4096, "CUDA 12.0 takes no more in a kernel's parameters");

constexpr dim3 pixel_block(32, 4);
constexpr int dash_block = 64;

// A thread for each pixel of some rows of the area.
Shape for_rows(const Job& job, int rows) {
    return {dim3(divide_up(job.port.area.width, pixel_block.x), divide_up(rows, pixel_block.y)), pixel_block, 0};
}

template <class Visit>
__device__ __forceinline__ void visit_pixel(const PixelRect& area, int first_row, int end_row, Visit visit) {
    await_previous_kernel();
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = first_row + blockIdx.y * blockDim.y + threadIdx.y;
    if (column < area.width && y < end_row) visit(area.x + column, y);
}

// Few threads meet an edge. The others need no registers, but many neighbours to hide their loads behind.
__global__ void __launch_bounds__(pixel_block.x* pixel_block.y, 8)
    edge_kernel(const __grid_constant__ Job job, const __grid_constant__ Inking ink) {
    const PixelRect& area = job.port.area;
    visit_pixel(area, area.y, area.y + area.height,
                [&](int x, int y) { find_edges(job.field, job.port, job.out, ink, x, y); });
}

__global__ void __launch_bounds__(pixel_block.x* pixel_block.y)
    line_kernel(const __grid_constant__ Job job, const __grid_constant__ Inking ink) {
    const PixelRect& area = job.port.area;
    visit_pixel(area, area.y, area.y + area.height, [&](int x, int y) { join_edges(job.port, job.out, ink, x, y); });
}

__global__ void __launch_bounds__(dash_block)
    dash_kernel(const __grid_constant__ Job job, const __grid_constant__ Inking ink) {
    await_previous_kernel();
    const int number = blockIdx.x * blockDim.x + threadIdx.x;
    if (number < ink.dash_count) draw_dash(job.port, job.out, ink, number);
}

__global__ void __launch_bounds__(pixel_block.x* pixel_block.y)
    ink_kernel(const __grid_constant__ Job job, const __grid_constant__ Inking ink) {
    visit_pixel(job.port.area, job.out.first_shown_row, job.out.end_shown_row,
                [&](int x, int y) { ink_pixel(job.port, job.studio, job.out, ink, x, y); });
}

__global__ void __launch_bounds__(stamp_bin_size* stamp_bin_size)
    stamp_kernel(const __grid_constant__ Stamping stamping) {
    await_previous_kernel();
    const StampBin bin = stamping.bins[blockIdx.x];
    stamp_pixel(stamping, bin, bin.x + threadIdx.x, bin.y + threadIdx.y);
}

}  // namespace

void launch_edges(const Job& job, const Inking& ink, const Device& device) {
    launch("find the edges", edge_kernel, for_rows(job, job.port.area.height), device, job, ink);
}

void launch_ink(const Job& job, const Inking& ink, const Device& device) {
    launch("draw the lines", line_kernel, for_rows(job, job.port.area.height), device, job, ink);
    if (ink.dash_count > 0) {
        launch("draw the dashes", dash_kernel, {dim3(divide_up(ink.dash_count, dash_block)), dim3(dash_block), 0},
               device, job, ink);
    }
    launch("ink the pixels", ink_kernel, for_rows(job, job.out.end_shown_row - job.out.first_shown_row), device, job,
           ink);
}

void launch_stamps(const Stamping& stamping, const Device& device) {
    launch("stamp the labels", stamp_kernel, {dim3(stamping.bin_count), dim3(stamp_bin_size, stamp_bin_size), 0},
           device, stamping);
}

}  // namespace zeroset::gpu
