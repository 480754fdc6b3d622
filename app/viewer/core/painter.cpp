#include "app/viewer/core/painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/base/cancelled.hpp"
#include "app/scene/page.hpp"

namespace zeroset::viewer {
namespace {

constexpr double rest_delay = 0.06;  // Longer than the gaps between a moving mouse's reports.
constexpr double patience_time = 0.012;
constexpr double give_up_time = 0.25;  // On a first picture, for a coarser one.

// Light that bounces takes longer to come clean, which only a GPU has time for.
int samples_at_rest(const BackendInfo& backend, const Lighting& lighting) {
    return !backend.cuda ? 16 : lighting.shading == Lighting::Shading::physical ? 256 : 64;
}

Refinement refinement_for(const BackendInfo& backend) {
    return {samples_at_rest(backend, {}), backend.cuda ? 1e-9 : 3e-7};
}

void add_slice(FrameStats& whole, const FrameStats& slice) {
    whole.used = slice.used;
    for (std::size_t i = 0; i < whole.stages.size(); ++i) whole.stages[i] += slice.stages[i];
    whole.longest_launch = std::max(whole.longest_launch, slice.longest_launch);
    whole.cells += slice.cells;
    whole.world_cells = slice.world_cells;
    whole.doubtful_pixels += slice.doubtful_pixels;
    whole.open_pixels += slice.open_pixels;
    whole.unsettled_pixels += slice.unsettled_pixels;
    whole.memory = slice.memory;
}

FrameStats draw_pass(Renderer& renderer, Frame frame, const Target& target, int slice_rows) {
    // Only a GPU is shared with the desktop. The CPU back end can be stopped at any time, and does best in one piece.
    if (!renderer.info().cuda || slice_rows >= frame.size.height) return renderer.draw(frame, target);
    FrameStats stats;
    for (int row = 0; row < frame.size.height; row += slice_rows) {
        if (frame.stop.stop_requested()) throw Cancelled{};
        frame.slice = Rows{row, std::min(slice_rows, frame.size.height - row)};
        add_slice(stats, renderer.draw(frame, target));
    }
    return stats;
}

bool any_ray_hits(Renderer& renderer, const View& view, int coarseness, const std::stop_token& stop) {
    const Size size{std::max(1, view.size.width / coarseness), std::max(1, view.size.height / coarseness)};
    std::vector<double> depth(static_cast<std::size_t>(size.width) * size.height);
    const Frame frame{
        .scene = view.scene, .geometry = *view.geometry, .size = size, .light_effort = LightEffort::none, .stop = stop};
    renderer.draw(frame, {.depth = depth.data()});
    return std::any_of(depth.begin(), depth.end(), [](double distance) { return std::isfinite(distance); });
}

}  // namespace

struct Painter::Drawn {
    RefinementStep step;
    FrameStats stats = {};  // Of the step's first pass.
    double first_pass_seconds = 0;
    double seconds = 0;
};

Painter::Painter(Renderer& renderer, Canvas& canvas, const Wake& wake)
    : renderer_{renderer},
      canvas_{canvas},
      backend_{renderer.info()},
      refinement_{refinement_for(backend_)},
      worker_{wake} {}

void Painter::follow(const View& view) {
    const bool changed = view != *view_;
    if (changed) changed_at_ = clock_seconds();
    supersede(changed);
    collect(changed && refinement_.has_picture() ? patience_time : 0);
    if (worker_.busy() || paused_) return;

    if (changed) {
        view_ = std::make_shared<View>(view);
        refinement_.restart(view.size);
        refinement_.set_sample_count(samples_at_rest(backend_, view.scene.lighting));
        empty_.reset();
        failed_ = false;
    }
    if (at_rest()) return;
    if (const auto step = refinement_.next(clock_seconds() - changed_at_ >= rest_delay)) {
        start_drawing(*step);
        if (changed) collect(patience_time);
    } else if (refinement_.settled()) {
        start_probing();
    }
}

// A first picture is left to finish even when it is out of date, or a moving view would never show.
void Painter::supersede(bool view_changed) {
    if (!worker_.busy()) return;
    if (refinement_.has_picture()) {
        if (view_changed) worker_.cancel();
    } else if (drawing_ && worker_.age() > give_up_time) {
        refinement_.abandon(*drawing_, worker_.age());
        const bool long_outdated = view_changed && worker_.age() > 4 * give_up_time;
        if (refinement_.can_be_coarser(*drawing_) || long_outdated) worker_.cancel();
    }
}

void Painter::collect(double patience) {
    const auto return_canvas = [this](bool show) {
        if (std::exchange(drawing_, std::nullopt)) canvas_.take_back(show);
    };
    Worker::Outcome outcome{};
    try {
        outcome = worker_.poll(patience);
    } catch (const GpuLost&) {
        return_canvas(false);
        go_on_with_cpu();
        throw;
    } catch (...) {
        failed_ = true;
        return_canvas(false);
        throw;
    }
    if (outcome == Worker::Outcome::none) return;
    if (outcome == Worker::Outcome::cancelled) refinement_.restart(view_->size);  // The average is now spoilt.
    return_canvas(outcome == Worker::Outcome::delivered);
}

void Painter::go_on_with_cpu() {
    backend_ = renderer_.info();
    canvas_.forget_gpu(backend_);
    refinement_ = refinement_for(backend_);
    refinement_.restart(view_->size);
}

void Painter::start_drawing(const RefinementStep& step) {
    failed_ = true;  // Stays so if the canvas throws.
    const Target target = canvas_.lend(step.size);
    failed_ = false;
    drawing_ = step;
    const int count = step.averaged ? refinement_.sample_count() : 1;
    worker_.start([this, view = view_, step, target, count](const std::stop_token& stop) {
        Scene scene = view->scene;
        magnify_pixel_widths(scene, 1.0 / step.coarseness);
        Frame frame{.scene = scene, .geometry = *view->geometry, .size = step.size, .sample_count = count};
        frame.marks = view->marks;
        frame.singular_points = view->singular_points;
        frame.show_work = view->show_work;
        frame.tuning = view->tuning;
        frame.light_effort = step.light;
        frame.stop = stop;

        Drawn drawn{step};
        const double start = clock_seconds();
        for (int pass = 0; pass < step.samples; ++pass) {
            if (stop.stop_requested()) throw Cancelled{};
            frame.sample = step.first_sample + pass;
            frame.time_stages = frame.sample == 0;
            const FrameStats stats = draw_pass(renderer_, frame, target, step.slice_rows);
            drawn.seconds = clock_seconds() - start;
            if (pass > 0) continue;
            drawn.stats = stats;
            drawn.first_pass_seconds = drawn.seconds;
        }
        return [this, drawn] { deliver(drawn); };
    });
}

void Painter::deliver(const Drawn& drawn) {
    const bool only_refines = drawn.step.averaged && refinement_.has_picture();
    refinement_.finish(drawn.step, drawn.seconds);
    ++pictures_shown_;
    if (only_refines) return;
    stats_ = drawn.stats;
    drawn_size_ = drawn.step.size;
    if (frame_times_.size() == remembered_frames) frame_times_.erase(frame_times_.begin());
    frame_times_.push_back(static_cast<float>(drawn.first_pass_seconds * 1000));
}

void Painter::start_probing() {
    worker_.start([this, view = view_](const std::stop_token& stop) {
        const bool hit = any_ray_hits(renderer_, *view, 16, stop) || any_ray_hits(renderer_, *view, 1, stop);
        return [this, hit] { empty_ = !hit; };
    });
}

}  // namespace zeroset::viewer
