#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/viewer/core/refinement.hpp"
#include "app/viewer/core/worker.hpp"

namespace zeroset::viewer {

// Everything that decides the picture. It starts afresh whenever this differs.
struct View {
    Scene scene;
    std::shared_ptr<const Geometry> geometry = {};
    Size size = {};
    std::vector<Mark> marks = {};
    std::vector<MarkedPoint> singular_points = {};
    bool show_work = false;
    Tuning tuning = {};
    bool operator==(const View&) const = default;
};

// Where pictures go. Used from the interface thread only; the memory it lends is filled from another.
class Canvas {
public:
    virtual ~Canvas() = default;
    virtual Target lend(Size size) = 0;
    virtual void take_back(bool show) = 0;
    // The GPU is lost, and `cpu` draws from now on: lend nothing but plain host memory. Nothing is on loan.
    virtual void forget_gpu(const BackendInfo& cpu) = 0;
};

// Keeps the canvas showing the view. Drawing runs on its own thread, so no frame, however heavy, holds up the window.
class Painter {
public:
    static constexpr std::size_t remembered_frames = 120;

    Painter(Renderer& renderer, Canvas& canvas, const Wake& wake);

    // Call often. Waits a few milliseconds for the first picture of a new view, so that a quick one shows at once.
    // Throws what the renderer throws, once for each view. After GpuLost, it goes on with the CPU.
    void follow(const View& view);
    void forget_times() { frame_times_.clear(); }
    void pause(bool paused) { paused_ = paused; }

    bool at_rest() const { return !worker_.busy() && (failed_ || !view_->geometry || empty_.has_value()); }
    bool nothing_in_view() const { return empty_.value_or(false); }  // No sheet, that is.
    // A copy for the interface thread, as the renderer's own may change while it draws.
    const BackendInfo& backend() const { return backend_; }
    const Refinement& refinement() const { return refinement_; }
    int pictures_shown() const { return pictures_shown_; }
    // These are of the latest pass through the pixels' centres.
    const FrameStats& stats() const { return stats_; }
    Size drawn_size() const { return drawn_size_; }
    const std::vector<float>& frame_times() const { return frame_times_; }  // Milliseconds, oldest first.

private:
    struct Drawn;
    void collect(double patience);
    void supersede(bool view_changed);
    void go_on_with_cpu();
    void start_drawing(const RefinementStep& step);
    void start_probing();
    void deliver(const Drawn& drawn);

    Renderer& renderer_;
    Canvas& canvas_;
    BackendInfo backend_;
    Refinement refinement_;
    std::shared_ptr<const View> view_ = std::make_shared<View>();
    double changed_at_ = 0;
    std::optional<RefinementStep> drawing_;  // While the canvas is lent.
    std::optional<bool> empty_;              // Found out last of all.
    bool failed_ = false;
    bool paused_ = false;
    int pictures_shown_ = 0;
    FrameStats stats_;
    Size drawn_size_;
    std::vector<float> frame_times_;
    Worker worker_;
};

}  // namespace zeroset::viewer
