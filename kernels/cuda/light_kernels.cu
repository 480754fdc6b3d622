#define ZS_TARGET gpu_light

#include "kernels/cuda/turns.cuh"
#include "kernels/light/physical_layer.hpp"
#include "kernels/light/shade_layer.hpp"
#include "kernels/light/world_rays.hpp"

// The lighting that needs no formula: a thread for each sample of the lattice, and then for each pixel.
namespace zeroset::gpu {
namespace {

using namespace gpu_light;

// A warp is a patch, whose rays mostly meet the same cells. Small blocks free their place as soon as their rays end.
constexpr dim3 ray_block(8, 8);
constexpr dim3 row_block(32, 4);

__device__ __forceinline__ int own_column() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ __forceinline__ int own_row() { return blockIdx.y * blockDim.y + threadIdx.y; }

Shape covering(int columns, int rows, dim3 block) {
    return {dim3(divide_up(columns, block.x), divide_up(rows, block.y)), block, 0};
}

template <bool Bounded>
__global__ void __launch_bounds__(ray_block.x* ray_block.y) world_rays_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    if (own_column() < job.lattice.columns && own_row() < job.lattice.rows)
        cast_world_light<Bounded, false>(job.field, job.port, job.studio, job.out, job.lattice, job.world, own_column(),
                                         own_row());
}

// Physical shading has two lattices, of which that of the mirrored light is never the smaller. The grid has a layer for
// each, and the one with the longer paths goes first.
__device__ __forceinline__ const Lattice& own_lattice(const Job& job) {
    return blockIdx.z == 0 ? job.lattice : job.studio.optics.mirrored;
}

Shape covering_both(const Job& job, dim3 block) {
    Shape shape = covering(job.studio.optics.mirrored.columns, job.studio.optics.mirrored.rows, block);
    shape.grid.z = 2;
    return shape;
}

template <bool Bounded>
__global__ void __launch_bounds__(ray_block.x* ray_block.y) paths_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    const Lattice& lattice = own_lattice(job);
    if (own_column() < lattice.columns && own_row() < lattice.rows)
        cast_world_light<Bounded, true>(job.field, job.port, job.studio, job.out, lattice, job.world, own_column(),
                                        own_row());
}

__global__ void __launch_bounds__(row_block.x* row_block.y) glow_smoothing_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    const Lattice& lattice = own_lattice(job);
    if (own_column() < lattice.columns - 2 * max_smoothing && own_row() < lattice.rows - 2 * max_smoothing)
        smooth_glow(job.port.float_view, lattice, own_column() + max_smoothing, own_row() + max_smoothing);
}

template <int Reach>
__global__ void __launch_bounds__(row_block.x* row_block.y) smoothing_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    const Lattice& lattice = job.lattice;
    if (own_column() >= lattice.columns - 2 * max_smoothing || own_row() >= lattice.rows - 2 * max_smoothing) return;
    for (int plane = 0; plane < lattice.planes; ++plane)
        smooth_light<Reach>(job.port.float_view, lattice, own_column() + max_smoothing, own_row() + max_smoothing,
                            plane);
}

template <class Shader>
__global__ void __launch_bounds__(row_block.x* row_block.y) shading_kernel(const __grid_constant__ Job job) {
    await_previous_kernel();
    const PixelRect& area = job.port.area;
    const bool more =
        own_column() < area.width && own_row() < area.height &&
        Shader(job.field, job.port, job.studio, job.out, job.lattice, area.x + own_column(), area.y + own_row()).run();
    if (more && job.out.counters->more_layers == 0) job.out.counters->more_layers = 1;
}

__global__ void report_kernel(Counters* counters, RayReport* report) {
    await_previous_kernel();
    report_turns(counters, 0, report);
}

}  // namespace

void launch_world_rays(const Job& job, const Device& device) {
    if (job.studio.physical) {
        return launch("follow paths of light",
                      job.field.inequality_count > 0 ? paths_kernel<true> : paths_kernel<false>,
                      covering_both(job, ray_block), device, job);
    }
    launch("cast rays of light", job.field.inequality_count > 0 ? world_rays_kernel<true> : world_rays_kernel<false>,
           covering(job.lattice.columns, job.lattice.rows, ray_block), device, job);
}

void launch_smoothing(const Job& job, const Device& device) {
    if (job.studio.physical) {
        return launch("smooth the light", glow_smoothing_kernel, covering_both(job, row_block), device, job);
    }
    launch("smooth the light", job.lattice.smoothing == 1 ? smoothing_kernel<1> : smoothing_kernel<max_smoothing>,
           covering(job.lattice.columns - 2 * max_smoothing, job.lattice.rows - 2 * max_smoothing, row_block), device,
           job);
}

void launch_shading(const Job& job, const RayLaunch& rays, const Device& device) {
    launch("shade the pixels", job.studio.physical ? shading_kernel<PhysicalLayerShader> : shading_kernel<LayerShader>,
           covering(job.port.area.width, job.port.area.height, row_block), device, job);
    if (job.out.layers != nullptr)
        launch("count the layers", report_kernel, {dim3(1), dim3(1), 0}, device, job.out.counters, rays.report);
}

}  // namespace zeroset::gpu
