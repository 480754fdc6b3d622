#include <algorithm>
#include <array>

#include "kernels/backend.hpp"
#include "kernels/cuda/handles.hpp"
#include "kernels/cuda/launches.hpp"

namespace zeroset {
namespace {

using namespace gpu;

cudaDeviceProp find_gpu() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        throw std::runtime_error("no NVIDIA driver is installed");
    if (status == cudaErrorNoDevice) throw std::runtime_error("no NVIDIA GPU was found");
    check_cuda(status, "start");
    cudaDeviceProp properties{};
    check_cuda(cudaGetDeviceProperties(&properties, 0), "describe the GPU");
    return properties;
}

// A launch cannot end before its last ray, and one thread would take tens of milliseconds over these.
bool has_slow_rays(const Job& job) { return job.field.window_cost > 40'000; }

class CudaBackend final : public Backend {
public:
    explicit CudaBackend(const cudaDeviceProp& properties)
        : name_(properties.name),
          device_{stream_.get(), properties.multiProcessorCount, static_cast<int>(properties.sharedMemPerBlockOptin),
                  false} {
        device_.overlaps_launches = prepare_cell_kernels(device_) >= 90;
    }

    std::string name() const override { return name_; }
    bool is_gpu() const override { return true; }
    int max_block_threads(int working_degree) const override { return max_tile_threads(working_degree); }
    std::size_t max_scratch() const override { return device_.block_memory; }

    std::byte* reserve(Buffer buffer, std::size_t bytes) override {
        if (buffer != Buffer::texels) return buffers_.reserve(buffer, bytes);
        if (bytes > buffers_.size(buffer)) texture_.reset();
        std::byte* texels = buffers_.reserve(buffer, bytes);
        if (!texture_) texture_.emplace(texels, buffers_.size(buffer));
        return texels;
    }

    std::size_t memory() const override { return buffers_.total(); }

    Counters* counters() override { return reinterpret_cast<Counters*>(counters_.get()); }

    void upload(void* to, const void* from, std::size_t bytes) override {
        check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream_.get()), "upload the scene");
    }

    void download(void* to, const void* from, std::size_t bytes) override {
        check_cuda(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream_.get()), "read back the frame");
        check_cuda(cudaStreamSynchronize(stream_.get()), "read back the frame");
    }

    void cast(const Job& job, const RunOptions& options, FrameStats& stats) override {
        begin(job, options);
        if (job.casting.screens_bricks()) launch_sampling(job, device_);
        if (job.casting.builds_cells()) {
            launch_strips(job, device_);
            launch_bricks(job, device_);
        }
        end_stage(0, options);
        launch_tiles(job, texture_ ? texture_->get() : 0, device_);
        end_stage(1, options);
        if (job.casting.can_look_again()) look_again(job, options, stats);
        const RayLauncher later = (has_slow_rays(job) ? by_warps : by_threads).doubts;
        trace(job.casting.grid.is_built() && !has_slow_rays(job) ? launch_few_doubts : later, later, 2, job, options,
              stats);
        if (job.casting.can_look_again()) left_open_doubts_ = report_->counters.open_doubts > 0;
    }

    bool light(const Job& job, const RunOptions& options, FrameStats& stats) override {
        const RayKernels& kernels = has_slow_rays(job) ? by_warps : by_threads;
        const auto trace_all = [&](RayLauncher launch) {
            begin(job, options);
            trace(launch, launch, 3, job, options, stats);
            return counters_clear_;
        };
        if (job.studio.needs_formulas && !trace_all(kernels.resolving)) return false;
        if (job.studio.dyes != nullptr && !trace_all(launch_dyeing)) return false;
        if (job.lattice.exact && !trace_all(kernels.exact_light)) return false;

        begin(job, options);
        if (job.lattice.stride > 0 && !job.lattice.exact) launch_world_rays(job, device_);
        for_each_smoothing(job, [&](const Job& round) { launch_smoothing(round, device_); });
        launch_shading(job, rays_, device_);
        finish(3, options, stats);
        counters_clear_ = true;
        return job.out.layers != nullptr && report_->counters.more_layers != 0;
    }

    void find_edges(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) override {
        start_timing(options);
        launch_edges(job, ink, device_);
        if (options.time_stages) finish(3, options, stats);
    }

    void draw_ink(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) override {
        start_timing(options);
        launch_ink(job, ink, device_);
        finish(3, options, stats);
    }

    void stamp(const Stamping& stamping, const RunOptions& options, FrameStats& stats) override {
        start_timing(options);
        launch_stamps(stamping, device_);
        finish(3, options, stats);
    }

    void build_world(const WorldBuild& build, const RunOptions& options, FrameStats& stats) override {
        start_timing(options);
        launch_world(build, device_);
        finish(3, options, stats);
    }

private:
    struct Timestamp {
        Event event = make_event();
        int stage = 0;  // That it ends.
    };

    void begin(const Job& job, const RunOptions& options) {
        const std::size_t slot_bytes = std::size_t(ray_thread_count(device_)) * wide_slot_bytes;
        std::byte* memory = reserve(Buffer::rays, slot_bytes + ray_scratch_bytes(job, device_));
        rays_ = {memory, reinterpret_cast<double*>(memory + slot_bytes), report_.get()};
        if (!counters_clear_)
            check_cuda(cudaMemsetAsync(job.out.counters, 0, sizeof(Counters), stream_.get()), "clear its counters");
        counters_clear_ = false;
        start_timing(options);
    }

    void start_timing(const RunOptions& options) {
        timestamp_count_ = 0;
        end_stage(0, options);
    }

    void end_stage(int stage, const RunOptions& options) {
        if (!options.time_stages) return;
        Timestamp& timestamp = timestamps_[timestamp_count_++];
        timestamp.stage = stage;
        check_cuda(cudaEventRecord(timestamp.event.get(), stream_.get()), "time a stage");
    }

    void add_times(FrameStats& stats) {
        for (int i = 1; i < timestamp_count_; ++i) {
            float milliseconds = 0;
            check_cuda(cudaEventElapsedTime(&milliseconds, timestamps_[i - 1].event.get(), timestamps_[i].event.get()),
                       "time a stage");
            stats.stages[timestamps_[i].stage] += milliseconds;
            stats.longest_launch = std::max(stats.longest_launch, milliseconds);
        }
        timestamp_count_ = 0;
    }

    // If the last frame left something to trace, this one probably will too, and waiting to hear so would only lose
    // time.
    void look_again(const Job& job, const RunOptions& options, FrameStats& stats) {
        if (job.casting.has_charts()) return look_at_charts(job, options, stats);
        if (left_open_doubts_) return launch_brick_rays(job, {}, device_);
        run_rays(launch_brick_rays, 2, job, options, stats);
    }

    void look_at_charts(const Job& job, const RunOptions& options, FrameStats& stats) {
        const Counters& seen = report_->counters;
        do {
            run_rays(launch_chart_rays, 2, job, options, stats);
        } while (seen.ray_turns < divide_up(seen.doubts, 32) && !options.stop.stop_requested());
        check_cuda(cudaMemsetAsync(&job.out.counters->ray_turns, 0, sizeof(int), stream_.get()), "clear a counter");
    }

    void run_rays(RayLauncher launch, int stage, const Job& job, const RunOptions& options, FrameStats& stats) {
        if (timestamp_count_ == 0) end_stage(stage, options);
        launch(job, rays_, device_);
        finish(stage, options, stats);
        counters_clear_ = report_->complete;
    }

    void finish(int stage, const RunOptions& options, FrameStats& stats) {
        end_stage(stage, options);
        check_cuda(cudaStreamSynchronize(stream_.get()), "draw a frame");
        add_times(stats);
    }

    void trace(RayLauncher first, RayLauncher later, int stage, const Job& job, const RunOptions& options,
               FrameStats& stats) {
        for (bool resume = false; !counters_clear_; resume = true) {
            if (resume && options.stop.stop_requested()) return;
            run_rays(resume ? later : first, stage, job, options, stats);
        }
        add_counters(report_->counters, stats);
    }

    std::string name_;
    Stream stream_ = make_stream();
    Device device_;
    Buffers<allocate_on_device> buffers_;
    std::optional<Float4Texture> texture_;
    DeviceMemory counters_ = allocate_on_device(sizeof(Counters));
    bool counters_clear_ = false;
    bool left_open_doubts_ = false;
    RayLaunch rays_{};
    MappedHostMemory<RayReport> report_ = allocate_mapped<RayReport>();
    std::array<Timestamp, 4> timestamps_;
    int timestamp_count_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend() { return std::make_unique<CudaBackend>(find_gpu()); }

}  // namespace zeroset
