#include "app/render/frame_timer.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/base/cancelled.hpp"
#include "app/scene/camera.hpp"

namespace zeroset {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double sway_radians = 0.03;
constexpr double golden_angle = 2.399963229728653;  // Any number of these steps covers a full turn evenly.
constexpr int least_frames = 3;
constexpr int warm_up_frames = 20;

struct TimedFrame {
    double ms;
    FrameStats stats;
};

template <class Measure>
double median(const std::vector<TimedFrame>& frames, Measure measure) {
    std::vector<double> values(frames.size());
    std::transform(frames.begin(), frames.end(), values.begin(), measure);
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

class Stopwatch {
public:
    Stopwatch(const FrameDrawer& draw, const Scene& scene, const TimingPlan& plan)
        : draw_(draw), scene_(scene), camera_(scene.camera), as_seen_(plan.as_seen), stop_(plan.stop) {
        if (as_seen_) return;
        scene_.lighting.shadows = false;
        scene_.lighting.occlusion = false;
    }

    std::vector<TimedFrame> run(int least, int most, Seconds budget, bool stages) {
        std::vector<TimedFrame> frames;
        const auto start = Clock::now();
        while (std::ssize(frames) < least || (std::ssize(frames) < most && Clock::now() - start < budget)) {
            frames.push_back(time_one(stages));
        }
        return frames;
    }

private:
    TimedFrame time_one(bool stages) {
        if (stop_.stop_requested()) throw Cancelled{};
        ++frames_drawn_;
        scene_.camera =
            turned(camera_, as_seen_ ? golden_angle * frames_drawn_ : sway_radians * std::sin(frames_drawn_));
        const auto start = Clock::now();
        const FrameStats stats = draw_(scene_, stages);
        return {std::chrono::duration<double, std::milli>(Clock::now() - start).count(), stats};
    }

    const FrameDrawer& draw_;
    Scene scene_;
    Camera camera_;
    bool as_seen_;
    std::stop_token stop_;
    int frames_drawn_ = 0;
};

FrameStats summarise(const std::vector<TimedFrame>& frames) {
    FrameStats summary = frames.back().stats;
    for (std::size_t stage = 0; stage < summary.stages.size(); ++stage) {
        summary.stages[stage] = median(frames, [&](const TimedFrame& frame) { return frame.stats.stages[stage]; });
    }
    for (const TimedFrame& frame : frames) {
        summary.longest_launch = std::max(summary.longest_launch, frame.stats.longest_launch);
        summary.cells = std::max(summary.cells, frame.stats.cells);
        summary.doubtful_pixels = std::max(summary.doubtful_pixels, frame.stats.doubtful_pixels);
        summary.open_pixels = std::max(summary.open_pixels, frame.stats.open_pixels);
        summary.unsettled_pixels = std::max(summary.unsettled_pixels, frame.stats.unsettled_pixels);
        summary.memory = std::max(summary.memory, frame.stats.memory);
    }
    return summary;
}

}  // namespace

FrameTiming time_frames(Renderer& renderer, const Scene& scene, const Geometry& geometry, const TimingPlan& plan) {
    const auto draw = [&](const Scene& moved, bool time_stages) {
        const Frame frame{.scene = moved,
                          .geometry = geometry,
                          .size = plan.size,
                          .sample = plan.sample,
                          .sample_count = plan.sample + 1,
                          .marks = plan.marks,
                          .singular_points = plan.singular_points,
                          .time_stages = time_stages,
                          .tuning = plan.tuning,
                          .stop = plan.stop};
        return renderer.draw(frame, {});
    };
    if (plan.sample > 0) {  // A later pass adds to the first.
        renderer.draw({.scene = scene, .geometry = geometry, .size = plan.size, .sample_count = 2}, {});
    }
    return time_frames(draw, scene, plan);
}

FrameTiming time_frames(const FrameDrawer& draw, const Scene& scene, const TimingPlan& plan) {
    Stopwatch stopwatch(draw, scene, plan);
    stopwatch.run(1, warm_up_frames, plan.budget / 5, false);
    const auto frames = stopwatch.run(least_frames, plan.frames, plan.budget, false);
    return {.ms = median(frames, [](const TimedFrame& frame) { return frame.ms; }),
            .frames = static_cast<int>(frames.size()),
            .stats = summarise(plan.stages ? stopwatch.run(least_frames, plan.frames, plan.budget / 2, true) : frames)};
}

}  // namespace zeroset
