#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "kernels/buffers.hpp"
#include "kernels/job.hpp"
#include "kernels/tuning.hpp"
#include "kernels/world/build.hpp"

namespace zeroset {

struct Inking;
struct Stamping;

struct RunOptions {
    bool time_stages = false;
    std::stop_token stop = {};
};

// The GPU has failed, or has run out of memory.
struct DeviceError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Owns memory on the CPU or a GPU, and drives the kernels there. Any call may throw DeviceError.
class Backend {
public:
    virtual ~Backend() = default;

    virtual std::string name() const = 0;
    virtual bool is_gpu() const = 0;
    // The most threads that a block of the tile kernel for this working degree can have.
    virtual int max_block_threads(int working_degree) const = 0;

    virtual std::size_t max_scratch() const = 0;  // Bytes, for one team.

    // At least `bytes` long. It keeps its place and its contents until it has to grow.
    virtual std::byte* reserve(Buffer buffer, std::size_t bytes) = 0;
    virtual std::size_t memory() const = 0;
    virtual Counters* counters() = 0;  // For Outputs.
    virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
    virtual void download(void* to, const void* from, std::size_t bytes) = 0;

    // These return when their work is done or they are asked to stop, and add to `stats`.
    // cast() builds the cells of job.casting, casts the tiles, and settles the doubtful pixels.
    virtual void cast(const Job& job, const RunOptions& options, FrameStats& stats) = 0;
    // light() lights and shades a layer of hits, and returns whether a pixel shows another behind it.
    virtual bool light(const Job& job, const RunOptions& options, FrameStats& stats) = 0;
    // find_edges() follows light(), for each layer. Its work may still be under way, but comes before any later call's.
    virtual void find_edges(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) = 0;
    virtual void draw_ink(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) = 0;
    virtual void stamp(const Stamping& stamping, const RunOptions& options, FrameStats& stats) = 0;
    // Expects WorldBuild::counts as they are for empty octrees, and leaves the outcome there.
    virtual void build_world(const WorldBuild& build, const RunOptions& options, FrameStats& stats) = 0;
};

inline void add_counters(const Counters& counters, FrameStats& stats) {
    stats.cells += counters.cells;
    stats.doubtful_pixels += counters.doubts;
    stats.open_pixels += counters.open_doubts;
    stats.unsettled_pixels += counters.unsettled;
}

std::unique_ptr<Backend> make_cpu_backend();
// Throws std::runtime_error with the reason if there is no GPU to run on.
std::unique_ptr<Backend> make_cuda_backend();

}  // namespace zeroset
