#pragma once

#include <array>
#include <optional>

#include "app/render/renderer.hpp"

namespace zeroset::viewer {

// Some passes over the picture, drawn in one go and then shown.
struct RefinementStep {
    double coarseness = 1;  // Pixels of the window to a side of one that is drawn.
    Size size;
    bool averaged = false;  // Otherwise it is one pass that stands alone, which the renderer draws much faster.
    int first_sample = 0;
    int samples = 1;
    int slice_rows = 0;  // As many as can be drawn in a launch that the desktop does not feel.
    LightEffort light = LightEffort::full;
};

// Decides what to draw next: a quick picture of a new view, then, while the view rests, the full size and the remaining
// samples. To be quick it gives up shadows first, and only then pixels. It learns their costs from what it is told.
class Refinement {
public:
    static constexpr double frame_budget = 1.0 / 30;  // Seconds.

    Refinement(int sample_count, double seconds_per_pixel);

    void restart(Size size);
    void set_sample_count(int count) { sample_count_ = count; }  // Right after a restart.
    std::optional<RefinementStep> next(bool resting) const;
    void finish(const RefinementStep& step, double seconds);
    // For a first picture that was given up after `seconds`: the next attempt is coarser.
    void abandon(const RefinementStep& step, double seconds);

    bool has_picture() const { return coarseness_ > 0; }
    bool settled() const { return samples_ == sample_count_; }
    bool can_be_coarser(const RefinementStep& step) const;
    int samples() const { return samples_; }
    int sample_count() const { return sample_count_; }

private:
    double cost(LightEffort light) const { return plain_costs_[static_cast<int>(light)]; }
    void set_cost(LightEffort light, double cost);
    void hope_for_cheap_light();
    RefinementStep step_within(double seconds) const;
    RefinementStep plain_step(double coarseness, LightEffort light) const;
    RefinementStep averaged_step(double seconds) const;

    int sample_count_;
    std::array<double, 3> plain_costs_{};  // Seconds a pixel and pass, for each LightEffort.
    std::optional<LightEffort> last_light_;
    double averaged_cost_;
    Size size_;
    double coarseness_ = 0;  // Of the picture so far; 0 before the first.
    int samples_ = 0;        // At the full size.
};

}  // namespace zeroset::viewer
