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
constexpr double most_averaging_overhead = 4;
constexpr double slice_time = 0.03;
constexpr int slice_unit = 16;  // Rows.

Size shrunk(Size size, double coarseness) {
    const auto side = [coarseness](int pixels) {
        return std::max(1, static_cast<int>(std::round(pixels / coarseness)));
    };
    return {side(size.width), side(size.height)};
}

double pixels_in(Size size) { return static_cast<double>(size.width) * size.height; }

int slice_rows_for(Size size, double seconds_per_pixel) {
    const double units = std::clamp<double>(slice_time / (seconds_per_pixel * size.width * slice_unit), 1, size.height);
    return std::min(size.height, static_cast<int>(units) * slice_unit);
}

}  // namespace

void Refinement::restart(Size size) {
    size_ = size;
    coarseness_ = 0;
    samples_ = 0;
}

std::optional<RefinementStep> Refinement::next(bool resting) const {
    if (pixels_in(size_) <= 0 || settled()) return std::nullopt;
    if (!has_picture()) {
        const RefinementStep several = averaged_step(spare_time);
        return several.samples > 1 ? several : plain_step(coarseness_within(frame_budget));
    }
    if (!resting) return std::nullopt;
    if (coarseness_ == 1) return averaged_step(batch_time);
    const double sharper = coarseness_within(sharpening_time);
    return plain_step(sharper < coarseness_ ? sharper : 1);
}

void Refinement::finish(const RefinementStep& step, double seconds) {
    const double cost = std::max(seconds, 1e-6) / (pixels_in(step.size) * step.samples);
    plain_cost_ = step.averaged ? std::min(plain_cost_, cost) : cost;
    averaged_cost_ = step.averaged ? cost : std::clamp(averaged_cost_, cost, most_averaging_overhead * cost);
    coarseness_ = step.coarseness;
    if (step.averaged) samples_ = step.first_sample + step.samples;
}

void Refinement::abandon(const RefinementStep& step, double seconds) {
    plain_cost_ = std::max(plain_cost_, 2 * seconds / (pixels_in(step.size) * step.samples));
    averaged_cost_ = std::max(averaged_cost_, plain_cost_);
}

bool Refinement::can_be_coarser(const RefinementStep& step) const { return step.coarseness < coarseness_within(0); }

double Refinement::coarseness_within(double seconds) const {
    double chosen = 1;
    for (const double level : coarseness_levels) {
        const Size size = shrunk(size_, level);
        if (std::min(size.width, size.height) < least_side) break;
        chosen = level;
        if (pixels_in(size) * plain_cost_ <= seconds) break;
    }
    return chosen;
}

RefinementStep Refinement::plain_step(double coarseness) const {
    const Size size = shrunk(size_, coarseness);
    return {.coarseness = coarseness, .size = size, .slice_rows = slice_rows_for(size, plain_cost_)};
}

RefinementStep Refinement::averaged_step(double seconds) const {
    const double passes =
        std::clamp<double>(seconds / (pixels_in(size_) * averaged_cost_), 1, sample_count_ - samples_);
    return {1, size_, true, samples_, static_cast<int>(passes), slice_rows_for(size_, averaged_cost_)};
}

}  // namespace zeroset::viewer
