#pragma once

#include <chrono>
#include <functional>

#include "app/render/renderer.hpp"

namespace zeroset {

struct TimingPlan {
    Size size{1920, 1080};
    Tuning tuning = {};
    int frames = 101;  // At most; a slow scene gets as many as fit the budget, and at least 3.
    std::chrono::duration<double> budget{2};
    bool stages = false;  // Also fill FrameTiming::stats.stages, from frames of their own.
    // With the scene's own shadows and occlusion and these marks, over a full turn of the camera.
    bool as_seen = false;
    std::vector<Mark> marks = {};
    std::vector<MarkedPoint> singular_points = {};
    int sample = 0;  // The pass that is timed.
    std::stop_token stop = {};
};

struct FrameTiming {
    double ms = 0;  // The median frame.
    int frames = 0;
    FrameStats stats;  // Medians of the stages; the greatest launch, counts and memory of any frame.
};

// The benchmark's frame: wall time from a new camera to finished pixels in the back end, at one sample a pixel,
// without shadows, occlusion or marks. The camera sways about the scene's own, so that no two frames are alike.
// TimingPlan::as_seen times what users see instead.
FrameTiming time_frames(Renderer& renderer, const Scene& scene, const Geometry& geometry, const TimingPlan& plan);

// The same frames, drawn by anything: `draw` gets the scene with its camera moved, and whether to time stages.
using FrameDrawer = std::function<FrameStats(const Scene& scene, bool time_stages)>;
FrameTiming time_frames(const FrameDrawer& draw, const Scene& scene, const TimingPlan& plan);

}  // namespace zeroset
