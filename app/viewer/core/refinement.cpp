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
constexpr int slice_unit = 16;                           // Rows.
constexpr std::array usual_light_costs{1.0, 0.75, 0.4};  // For each LightEffort, until they are measured.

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

Refinement::Refinement(int sample_count, double seconds_per_pixel)
    : sample_count_{sample_count}, averaged_cost_{seconds_per_pixel} {
    std::ranges::transform(usual_light_costs, plain_costs_.begin(),
                           [&](double part) { return part * seconds_per_pixel; });
}

void Refinement::restart(Size size) {
    if (samples_ > 0) hope_for_cheap_light();
    size_ = size;
    coarseness_ = 0;
    samples_ = 0;
}

std::optional<RefinementStep> Refinement::next(bool resting) const {
    if (pixels_in(size_) <= 0 || settled()) return std::nullopt;
    if (!has_picture()) {
        const RefinementStep several = averaged_step(spare_time);
        return several.samples > 1 ? several : step_within(frame_budget);
    }
    if (!resting) return std::nullopt;
    if (coarseness_ == 1) return averaged_step(batch_time);
    const double sharper = step_within(sharpening_time).coarseness;
    return plain_step(sharper < coarseness_ ? sharper : 1, last_light_.value_or(LightEffort::full));
}

void Refinement::finish(const RefinementStep& step, double seconds) {
    const double spent = std::max(seconds, 1e-6) / (pixels_in(step.size) * step.samples);
    if (step.averaged) {
        set_cost(step.light, std::min(cost(step.light), spent));
    } else if (step.light == last_light_ || !last_light_) {
        // The view has changed and the effort has not, so the other efforts' costs will have changed alike.
        const double change = spent / cost(step.light);
        for (double& each : plain_costs_) each *= change;
    } else {
        set_cost(step.light, spent);
    }
    const double lit = cost(LightEffort::full);
    averaged_cost_ = step.averaged ? spent : std::clamp(averaged_cost_, lit, most_averaging_overhead * lit);
    last_light_ = step.light;
    coarseness_ = step.coarseness;
    if (step.averaged) samples_ = step.first_sample + step.samples;
}

void Refinement::abandon(const RefinementStep& step, double seconds) {
    const double spent = 2 * seconds / (pixels_in(step.size) * step.samples);
    const LightEffort light = step.light == LightEffort::full ? LightEffort::reduced : step.light;
    set_cost(light, std::max(cost(light), spent));
    last_light_ = step.light;
    averaged_cost_ = std::max(averaged_cost_, cost(LightEffort::full));
}

bool Refinement::can_be_coarser(const RefinementStep& step) const {
    return step.light != LightEffort::none || step.coarseness < step_within(0).coarseness;
}

// More light never costs less.
void Refinement::set_cost(LightEffort light, double cost) {
    for (int other = 0; other < std::ssize(plain_costs_); ++other) {
        double& known = plain_costs_[other];
        const int less = other - static_cast<int>(light);
        known = less == 0 ? cost : less > 0 ? std::min(known, cost) : std::max(known, cost);
    }
}

// Light is dear while a slider moves, as its cells are built for each picture. The next movement may be the camera's.
void Refinement::hope_for_cheap_light() {
    const double lit = cost(LightEffort::none) / usual_light_costs.back();
    for (std::size_t i = 0; i < plain_costs_.size(); ++i)
        plain_costs_[i] = std::min(plain_costs_[i], lit * usual_light_costs[i]);
}

RefinementStep Refinement::step_within(double seconds) const {
    for (const LightEffort light : {LightEffort::full, LightEffort::reduced}) {
        if (pixels_in(size_) * cost(light) <= seconds) return plain_step(1, light);
    }
    double chosen = 1;
    for (const double level : coarseness_levels) {
        const Size size = shrunk(size_, level);
        if (std::min(size.width, size.height) < least_side) break;
        chosen = level;
        if (pixels_in(size) * cost(LightEffort::none) <= seconds) break;
    }
    return plain_step(chosen, LightEffort::none);
}

RefinementStep Refinement::plain_step(double coarseness, LightEffort light) const {
    const Size size = shrunk(size_, coarseness);
    return {.coarseness = coarseness, .size = size, .slice_rows = slice_rows_for(size, cost(light)), .light = light};
}

RefinementStep Refinement::averaged_step(double seconds) const {
    const double passes =
        std::clamp<double>(seconds / (pixels_in(size_) * averaged_cost_), 1, sample_count_ - samples_);
    return {1, size_, true, samples_, static_cast<int>(passes), slice_rows_for(size_, averaged_cost_)};
}

}  // namespace zeroset::viewer
