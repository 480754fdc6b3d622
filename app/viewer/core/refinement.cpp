#include "app/viewer/core/refinement.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace zeroset::viewer {
namespace {

constexpr std::array coarseness_levels{1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0};
constexpr int least_side = 64;           // Below this, a picture tells nothing.
constexpr double spare_time = 0.002;     // A moving view may spend this on more samples.
constexpr double sharpening_time = 0.6;  // A slower picture is preceded by one of middling size.
constexpr double batch_time = 0.06;      // Between two showings of a resting view.
constexpr double slice_time = 0.03;
constexpr int slice_unit = 16;  // Rows.

Size shrunk(Size size, double coarseness) {
    const auto side = [coarseness](int pixels) {
        return std::max(1, static_cast<int>(std::round(pixels / coarseness)));
    };
    return {side(size.width), side(size.height)};
}

double pixels_in(Size size) { return static_cast<double>(size.width) * size.height; }

}  // namespace

void Refinement::restart(Size size) {
    size_ = size;
    coarseness_ = 0;
    samples_ = 0;
}

std::optional<RefinementStep> Refinement::next(bool resting) const {
    if (pixels_in(size_) <= 0 || settled()) return std::nullopt;
    if (!has_picture()) return step_at(coarseness_within(frame_budget), spare_time);
    if (!resting) return std::nullopt;
    if (coarseness_ == 1) return step_at(1, batch_time);
    const double sharper = coarseness_within(sharpening_time);
    return step_at(sharper < coarseness_ ? sharper : 1, 0);
}

void Refinement::finish(const RefinementStep& step, double seconds) {
    seconds_per_pixel_ = std::max(seconds, 1e-6) / (pixels_in(step.size) * step.samples);
    coarseness_ = step.coarseness;
    if (coarseness_ == 1) samples_ = step.first_sample + step.samples;
}

void Refinement::abandon(const RefinementStep& step, double seconds) {
    seconds_per_pixel_ = std::max(seconds_per_pixel_, 2 * seconds / (pixels_in(step.size) * step.samples));
}

bool Refinement::can_be_coarser(const RefinementStep& step) const { return step.coarseness < coarseness_within(0); }

double Refinement::coarseness_within(double seconds) const {
    double chosen = 1;
    for (const double level : coarseness_levels) {
        const Size size = shrunk(size_, level);
        if (std::min(size.width, size.height) < least_side) break;
        chosen = level;
        if (pixels_in(size) * seconds_per_pixel_ <= seconds) break;
    }
    return chosen;
}

RefinementStep Refinement::step_at(double coarseness, double seconds) const {
    const Size size = shrunk(size_, coarseness);
    const double pass_time = pixels_in(size) * seconds_per_pixel_;
    const double passes = coarseness == 1 ? std::clamp<double>(seconds / pass_time, 1, sample_count_ - samples_) : 1;
    const double units = std::clamp<double>(size.height * slice_time / pass_time / slice_unit, 1, size.height);
    return {coarseness, size, samples_, static_cast<int>(passes),
            std::min(size.height, static_cast<int>(units) * slice_unit)};
}

}  // namespace zeroset::viewer
