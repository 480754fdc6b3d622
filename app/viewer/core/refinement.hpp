#pragma once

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
};

// Decides what to draw next: a quick picture of a new view, coarse if need be, then, while the view rests, the
// full size and the remaining samples. It learns the cost of a pixel from what it is told.
class Refinement {
public:
    static constexpr double frame_budget = 1.0 / 30;  // Seconds.

    Refinement(int sample_count, double seconds_per_pixel)
        : sample_count_{sample_count}, plain_cost_{seconds_per_pixel}, averaged_cost_{seconds_per_pixel} {}

    void restart(Size size);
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
    double coarseness_within(double seconds) const;
    RefinementStep plain_step(double coarseness) const;
    RefinementStep averaged_step(double seconds) const;

    int sample_count_;
    double plain_cost_;  // Seconds a pixel and pass.
    double averaged_cost_;
    Size size_;
    double coarseness_ = 0;  // Of the picture so far; 0 before the first.
    int samples_ = 0;        // At the full size.
};

}  // namespace zeroset::viewer
