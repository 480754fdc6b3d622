#pragma once

#include <cuda_runtime_api.h>

#include "kernels/job.hpp"
#include "kernels/page/inking.hpp"
#include "kernels/page/stamps.hpp"
#include "kernels/world/build.hpp"

// Each kernel's launcher. They throw if the launch fails, and do not wait for it.
namespace zeroset::gpu {

struct Device {
    cudaStream_t stream;
    int multiprocessors;
    int block_memory;        // Bytes of shared memory that one block can have.
    bool overlaps_launches;  // A kernel may be set up while the one before it ends: compute capability 9.0 and up.
};

// Returns the compute capability that the kernels were compiled for, times 10. It may be below the GPU's.
int prepare_cell_kernels(const Device& device);
void launch_sampling(const Job& job, const Device& device);
void launch_strips(const Job& job, const Device& device);
void launch_bricks(const Job& job, const Device& device);

int max_tile_threads(int working_degree);
void launch_tiles(const Job& job, cudaTextureObject_t cells, const Device& device);

// The kernels that trace rays stop taking work after a while, and copy the counters to `report` in mapped host
// memory. If work is left, launch one again. Otherwise the device's counters are 0 again.
struct RayReport {
    Counters counters;
    bool complete;
};

struct RayLaunch {
    std::byte* wide_slots;
    double* scratch;  // ray_scratch_bytes().
    RayReport* report;
};

inline constexpr int ray_threads_per_multiprocessor = 512;
inline int ray_thread_count(const Device& device) { return device.multiprocessors * ray_threads_per_multiprocessor; }
std::size_t ray_scratch_bytes(const Job& job, const Device& device);

using RayLauncher = void (*)(const Job& job, const RayLaunch& rays, const Device& device);
struct RayKernels {
    RayLauncher doubts;
    RayLauncher resolving;
    RayLauncher exact_light;
};
// Leaves the open doubts, or does nothing if there are more than most_second_looks. It reports if
// rays.report is not null.
void launch_brick_rays(const Job& job, const RayLaunch& rays, const Device& device);
// Leaves the open doubts too. It takes turns of 32 doubts and reports, but never clears the counters.
void launch_chart_rays(const Job& job, const RayLaunch& rays, const Device& device);
void launch_dyeing(const Job& job, const RayLaunch& rays, const Device& device);
extern const RayKernels by_threads;
extern const RayKernels by_warps;
extern const RayLauncher launch_few_doubts;  // Takes all doubtful pixels if they are few, and otherwise none.

void launch_world(const WorldBuild& build, const Device& device);
void launch_patches(const WorldBuild& build, int level, const Device& device);

void launch_world_rays(const Job& job, const Device& device);
void launch_smoothing(const Job& job, const Device& device);
void launch_shading(const Job& job, const RayLaunch& rays, const Device& device);  // It reports if there are layers.

void launch_edges(const Job& job, const Inking& ink, const Device& device);
void launch_ink(const Job& job, const Inking& ink, const Device& device);
void launch_stamps(const Stamping& stamping, const Device& device);

}  // namespace zeroset::gpu
