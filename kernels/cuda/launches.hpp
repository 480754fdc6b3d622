#pragma once

#include <cuda_runtime_api.h>

#include "kernels/job.hpp"

// Each kernel's launcher. They throw if the launch fails, and do not wait for it.
namespace zeroset::gpu {

struct Device {
    cudaStream_t stream;
    int multiprocessors;
    bool overlaps_launches;  // A kernel may be set up while the one before it ends: compute capability 9.0 and up.
};

// Returns the compute capability that the kernels were compiled for, times 10. It may be below the GPU's.
int prepare_cell_kernels();
void launch_sampling(const Job& job, const Device& device);
void launch_strips(const Job& job, const Device& device);
void launch_bricks(const Job& job, const Device& device);

int max_tile_threads(int working_degree);
void launch_tiles(const Job& job, cudaTextureObject_t cells, const Device& device);

// A launch of these two stops taking work after a while, and copies the counters to `report` in mapped host memory.
// If work is left, launch again with `resume`. Otherwise the device's counters are 0 again.
struct RayReport {
    Counters counters;
    bool complete;
};
int ray_thread_count(const Device& device);
void launch_doubts(const Job& job, bool resume, RayReport* report, const Device& device);
void launch_lighting(const Job& job, bool resume, RayReport* report, const Device& device);

}  // namespace zeroset::gpu
