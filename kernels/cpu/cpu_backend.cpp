
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "kernels/backend.hpp"
#include "kernels/cpu/page_steps.hpp"
#include "kernels/cpu/pages.hpp"
#include "kernels/cpu/stages.hpp"
#include "kernels/cpu/worker_pool.hpp"

namespace zeroset {
namespace {

// ZEROSET_CPU=baseline or avx2 sets a ceiling, so that the narrower builds can be tested on any machine.
const CpuStages& widest_stages() {
#ifdef __x86_64__
    const char* setting = std::getenv("ZEROSET_CPU");
    const std::string_view ceiling = setting == nullptr ? "" : setting;
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512bw");
    if (has_avx2 && ceiling != "baseline") return has_avx512 && ceiling != "avx2" ? avx512::stages : avx2::stages;
#endif
    return baseline::stages;
}

class CpuBackend final : public Backend {
public:
    std::string name() const override {
        return std::to_string(pool_.size()) + (pool_.size() == 1 ? " thread, " : " threads, ") +
               stages_.instruction_set;
    }

    bool is_gpu() const override { return false; }

    // Blocks mean nothing here, but the same shapes are legal as on a GPU.
    int max_block_threads(int /*working_degree*/) const override { return 1024; }
    std::size_t max_scratch() const override { return SIZE_MAX; }

    std::byte* reserve(Buffer buffer, std::size_t bytes) override { return buffers_.reserve(buffer, bytes); }
    std::size_t memory() const override { return buffers_.total(); }

    Counters* counters() override { return &counters_; }

    void upload(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }
    void download(void* to, const void* from, std::size_t bytes) override { std::memcpy(to, from, bytes); }

    void cast(const Job& job, const RunOptions& options, FrameStats& stats) override {
        counters_ = {};
        if (job.casting.screens_bricks()) run(stages_.sampling, job, options, stats.stages[0]);
        if (job.casting.builds_cells()) {
            run(stages_.strips, job, options, stats.stages[0]);
            run(stages_.bricks, job, options, stats.stages[0]);
        }
        run(stages_.tiles, job, options, stats.stages[1]);
        if (job.casting.looks_again(*job.out.counters))
            run(job.casting.has_charts() ? stages_.chart_look : stages_.second_look, job, options, stats.stages[2]);
        run(stages_.doubts, job, options, stats.stages[2]);
        add_counters(counters_, stats);
    }

    bool light(const Job& job, const RunOptions& options, FrameStats& stats) override {
        counters_ = {};
        float& time = stats.stages[3];
        const LightStages& stages = job.studio.physical ? stages_.physical : stages_.light;
        if (job.studio.needs_formulas) run(stages_.resolving, job, options, time);
        if (job.studio.dyes != nullptr) run(stages_.dyeing, job, options, time);
        if (job.lattice.stride > 0) run(job.lattice.exact ? stages_.exact_rays : stages.world_rays, job, options, time);
        for_each_smoothing(job, [&](const Job& round) { run(stages.smoothing, round, options, time); });
        run(stages.shading, job, options, time);
        add_counters(counters_, stats);
        return counters_.more_layers != 0;
    }

    void find_edges(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) override {
        run(page_steps.edges, {job, ink}, options, stats.stages[3]);
    }

    void draw_ink(const Job& job, const Inking& ink, const RunOptions& options, FrameStats& stats) override {
        for (const auto& step : {page_steps.lines, page_steps.dashes, page_steps.inking})
            run(step, {job, ink}, options, stats.stages[3]);
    }

    void stamp(const Stamping& stamping, const RunOptions& options, FrameStats& stats) override {
        run(page_steps.stamps, stamping, options, stats.stages[3]);
    }

    void build_world(const WorldBuild& build, const RunOptions& options, FrameStats& stats) override {
        const WorldStages& world = stages_.world;
        for (int level = 0; level < build.plan.levels && build.heirs(level) > 0; ++level) {
            for (const auto& step : {world.inherit, world.sample, world.judge})
                run(step, {build, level}, options, stats.stages[3]);
        }
        if (build.counts->overflows == 0) run(world.tables, {build, 0}, options, stats.stages[3]);
    }

private:
    template <class Task>
    void run(const Stage<Task>& stage, const Task& job, const RunOptions& options, float& milliseconds) {
        const auto start = std::chrono::steady_clock::now();
        // Aligned for any table, and with a spare cache line between workers.
        const std::size_t pitch = round_up(stage.scratch_size(job), 8) + 16;
        scratch_.resize(std::max(scratch_.size(), pitch * pool_.size()));
        const auto work = [&](int item, int worker) {
            if (!options.stop.stop_requested()) stage.run(job, item, &scratch_[worker * pitch]);
        };
        pool_.run(stage.items(job), std::cref(work));
        milliseconds += std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    const CpuStages& stages_ = widest_stages();
    WorkerPool pool_;
    Buffers<allocate_pages> buffers_;
    std::vector<double> scratch_;
    Counters counters_{};
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace zeroset
