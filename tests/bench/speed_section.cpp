#include <fmt/format.h>

#include <numeric>

#include "tests/bench/baselines/baselines.hpp"
#include "tests/bench/baselines/launch.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/parallel.hpp"

namespace zeroset::bench {
namespace {

using Measurements = std::vector<std::optional<Measurement>>;

// One scene, with everything that draws it.
class Contest {
public:
    Contest(const std::string& name, [[maybe_unused]] bool on_gpu)
        : subject_{exact::Subject::from_file("speed/" + name + ".toml")} {
#ifdef ZEROSET_HAS_BASELINES
        if (on_gpu) baselines_.emplace(subject_);
#endif
    }

    Row contestants() const {
        Row names{"zeroset"};
#ifdef ZEROSET_HAS_BASELINES
        if (baselines_) names.insert(names.end(), baseline_names.begin(), baseline_names.end());
#endif
        return names;
    }

    Measurements measure(const Bench& bench, Size size) const {
        const TimingPlan plan{.size = size, .budget = std::chrono::milliseconds{250}, .stages = true};
        Measurements results{Measurement{time_frames(bench.renderer, subject_.scene, *subject_.geometry(), plan),
                                         subject_.judge(subject_.draw(bench.renderer, size), bench.judged_pixels)}};
#ifdef ZEROSET_HAS_BASELINES
        if (baselines_) {
            for (auto& result : baselines_->measure(plan, bench.judged_pixels)) results.push_back(std::move(result));
        }
#endif
        return results;
    }

    // zeroset as it is, then with rays from every pixel, and then the per-ray method with those same rays.
    Row measure_lit(const Bench& bench, Size size) const {
        Scene scene = subject_.scene;
        scene.lighting.shadows = scene.lighting.occlusion = true;
        scene.lighting.softness = lamp_softness;
        scene.lighting.lights.clear();
        for (const Float3& place : light_places) scene.lighting.lights.push_back({{place.x, place.y, place.z}});
        const TimingPlan plan{.size = size, .budget = std::chrono::milliseconds{250}, .as_seen = true};
        const auto time = [&](const std::optional<LightSampling>& sampling) {
            const auto draw = [&](const Scene& moved, bool /*time_stages*/) {
                return bench.renderer.draw(
                    {.scene = moved, .geometry = *subject_.geometry(), .size = size, .light_sampling = sampling}, {});
            };
            return figure(time_frames(draw, scene, plan).ms);
        };
        Row row{time({}), time(LightSampling{.stride = 1}), "-"};
#ifdef ZEROSET_HAS_BASELINES
        if (baselines_) row.back() = figure(baselines_->time_lit(plan).ms);
#endif
        return row;
    }

private:
    exact::Subject subject_;
#ifdef ZEROSET_HAS_BASELINES
    std::optional<Baselines> baselines_;
#endif
};

std::string describe(const std::optional<Measurement>& result) {
    if (!result) return "-";
    const auto& stages = result->timing.stats.stages;
    const std::string times =
        fmt::format("{} / {}", figure(result->timing.ms), figure(std::accumulate(stages.begin(), stages.end(), 0.0)));
    return result->audit ? fmt::format("{} ({})", times, result->audit->wrong.size()) : times;
}

void print_stages(Size size, const std::vector<std::string>& names, const std::vector<FrameStats>& frames) {
    Row columns{"Scene"};
    columns.insert(columns.end(), stage_names.begin(), stage_names.end());
    columns.insert(columns.end(), {"Live cells", "Doubtful pixels", "Unsettled pixels", "Open pixels"});
    begin_table("Stages at " + to_string(size), "Milliseconds for each stage of zeroset's frame.", columns);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const FrameStats& stats = frames[index];
        Row row{names[index]};
        for (const float stage : stats.stages) row.push_back(figure(stage));
        for (const int count : {stats.cells, stats.doubtful_pixels, stats.unsettled_pixels, stats.open_pixels}) {
            row.push_back(std::to_string(count));
        }
        print_row(row);
    }
}

}  // namespace

void speed_section(const Bench& bench) {
    const bool on_gpu = bench.renderer.info().cuda;
    const std::vector<std::string> names = exact::scene_names("speed");
    std::vector<std::unique_ptr<Contest>> contests(names.size());
    exact::parallel_for(names.size(),
                        [&](std::size_t index) { contests[index] = std::make_unique<Contest>(names[index], on_gpu); });

    Row columns = contests.at(0)->contestants();
    if (columns.size() == 1) fmt::print(stderr, "No baselines: they need a GPU and CUDA Toolkit 12.8 or newer.\n");
    columns.insert(columns.begin(), "Scene");
    const std::string caption = fmt::format(
        "Milliseconds for the whole frame / for its kernels alone. In brackets: wrong pixels among {} judged, of which "
        "up to half were chosen for looking suspicious.",
        bench.judged_pixels);
    for (const Size size : {small_size, ultra_hd}) {
        begin_table("Speed at " + to_string(size), caption, columns);
        std::vector<FrameStats> frames;
        for (std::size_t index = 0; index < names.size(); ++index) {
            const Measurements results = contests[index]->measure(bench, size);
            Row row{names[index]};
            for (const auto& result : results) row.push_back(describe(result));
            print_row(row);
            frames.push_back(results.front().value_or(Measurement{}).timing.stats);
        }
        print_stages(size, names, frames);
    }
    begin_table("Speed with shadows and occlusion at " + to_string(full_hd),
                "Milliseconds over a full turn, under two lamps and the sky.",
                {"Scene", "zeroset", "zeroset, rays from every pixel", "Per-ray, rays from every pixel"});
    for (std::size_t index = 0; index < names.size(); ++index) {
        Row row = contests[index]->measure_lit(bench, full_hd);
        row.insert(row.begin(), names[index]);
        print_row(row);
    }
}

}  // namespace zeroset::bench
