// The sections that time zeroset's frames alone.
#include <fmt/format.h>

#include "app/api/animation.hpp"
#include "app/render/frame_timer.hpp"
#include "tests/bench/report.hpp"
#include "tests/bench/sections.hpp"
#include "tests/exact/harness.hpp"

namespace zeroset::bench {
namespace {

void for_each_scene(std::initializer_list<std::string> folders,
                    const std::function<void(const std::string&, const exact::Subject&)>& visit) {
    for (const std::string& folder : folders) {
        for (const std::string& name : exact::scene_names(folder)) {
            const std::string path = fmt::format("{}/{}", folder, name);
            visit(path, exact::Subject::from_file(path + ".toml"));
        }
    }
}

}  // namespace

void hard_section(const Bench& bench) {
    // Exact rays of degree 64 are dear.
    const int judged_pixels = (bench.judged_pixels + 3) / 4;
    begin_table("Hard scenes at " + to_string(full_hd),
                fmt::format("Times are in milliseconds. Wrong pixels are among {} judged.", judged_pixels),
                {"Scene", "Frame", "Longest launch", "Doubtful pixels", "Unsettled pixels", "Wrong pixels"});
    const TimingPlan plan{.size = full_hd, .frames = 31, .budget = std::chrono::milliseconds{150}, .stages = true};
    for_each_scene({"hard", "reported"}, [&](const std::string& name, const exact::Subject& subject) {
        const FrameTiming timing = time_frames(bench.renderer, subject.scene, *subject.geometry(), plan);
        const exact::Audit audit = subject.judge(subject.draw(bench.renderer, full_hd), judged_pixels);
        print_row({name, figure(timing.ms), figure(timing.stats.longest_launch),
                   std::to_string(timing.stats.doubtful_pixels), std::to_string(timing.stats.unsettled_pixels),
                   std::to_string(audit.wrong.size())});
    });
}

void memory_section(const Bench& bench) {
    begin_table("Memory at " + to_string(ultra_hd),
                "The most that the back end holds, in MiB, after drawing every scene of a folder in turn.",
                {"Scenes", "Plain frame", "With shadows, occlusion and anti-aliasing"});
    for (const std::string folder : {"speed", "hard", "reported"}) {
        Renderer plain_renderer{bench.backend()};
        Renderer lit_renderer{bench.backend()};
        std::size_t plain_bytes = 0;
        std::size_t lit_bytes = 0;
        for_each_scene({folder}, [&](const std::string&, const exact::Subject& subject) {
            Scene scene = subject.scene;
            Frame frame{.scene = scene, .geometry = *subject.geometry(), .size = ultra_hd};
            plain_bytes = std::max(plain_bytes, plain_renderer.draw(frame, {}).memory);
            scene.lighting.shadows = scene.lighting.occlusion = true;
            frame.sample_count = 2;
            lit_bytes = std::max(lit_bytes, lit_renderer.draw(frame, {}).memory);
        });
        print_row({folder, figure(mebibytes(plain_bytes)), figure(mebibytes(lit_bytes))});
    }
}

void latency_section(const Bench& bench) {
    constexpr int calls = 11;
    const Size size = bench.renderer.info().cuda ? ultra_hd : small_size;
    begin_table("Latency at " + to_string(size),
                "Milliseconds from a change to the new picture, and for its two steps of exact algebra.",
                {"Scene", "Changed formula", "Moved slider", "Model", "Geometry"});
    for_each_scene({"speed"}, [&](const std::string& name, const exact::Subject& subject) {
        Scene scene = subject.scene;
        const auto redraw = [&] {
            const exact::Subject changed{scene};
            bench.renderer.draw({.scene = changed.scene, .geometry = *changed.geometry(), .size = size}, {});
        };
        std::string& equation = scene.surfaces.front().equation.text;
        const std::string original = equation;
        int edits = 0;
        const double typed = median_ms(calls, [&] {
            equation = fmt::format("{} + {}/1000", original, ++edits);
            redraw();
        });
        equation = original + " + slider";
        scene.parameters.push_back({.name = "slider", .value = 0});
        const double slid = median_ms(calls, [&] {
            scene.parameters.back().value += 0.001;
            redraw();
        });
        print_row({name, figure(typed), figure(slid), figure(median_ms(calls, [&] { build_model(subject.scene); })),
                   figure(median_ms(calls, [&] { prepare_geometry(subject.model(), subject.scene); }))});
    });
}

}  // namespace zeroset::bench
