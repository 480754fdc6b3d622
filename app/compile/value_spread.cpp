#include "app/compile/value_spread.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/base/cancelled.hpp"
#include "kernels/cpu/single_value.hpp"

namespace zeroset {
namespace {

double quantile(const std::vector<double>& sorted, double part) {
    return sorted[std::lround(part * static_cast<double>(sorted.size() - 1))];
}

// How far a range goes beyond the bulk of the values, whose width is 1, given how far the last value does. A short tail
// is taken whole. Of a longer one it takes ever less, and without a jump, since sliders move the values.
double tail_taken(double tail) {
    constexpr double longest = 0.5;
    return tail <= longest ? tail : longest * longest / tail;
}

void set_range(ValueSpread& spread, const std::vector<double>& sorted) {
    spread.low = spread.high = spread.median;
    // Less is left out where the bulk is constant, as on a plane beside a small ball.
    for (const double left_out : {0.05, 0.01, 0.0}) {
        const double low = quantile(sorted, left_out);
        const double high = quantile(sorted, 1 - left_out);
        const double width = high - low;
        if (width <= spread.noise) continue;
        spread.low = low - width * tail_taken((low - spread.least) / width);
        spread.high = high + width * tail_taken((spread.most - high) / width);
        return;
    }
}

void set_ball(ValueSpread& spread, std::span<const SurfacePoint> points) {
    const auto middle = [&](double V3d::*axis) {
        const auto [least, most] =
            std::ranges::minmax(points, {}, [&](const SurfacePoint& point) { return point.place.*axis; });
        return (least.place.*axis + most.place.*axis) / 2;
    };
    spread.center = {middle(&V3d::x), middle(&V3d::y), middle(&V3d::z)};
    for (const SurfacePoint& point : points) {
        const V3d offset = point.place - spread.center;
        spread.radius = std::max(spread.radius, std::sqrt(dot(offset, offset)));
    }
}

}  // namespace

std::optional<ValueSpread> measure_spread(const Field& field, std::span<const FormulaStep> steps,
                                          std::span<const SurfacePoint> points, const std::stop_token& stop) {
    constexpr double largest_value = 1e300;  // Leaves room for sums and differences.
    const Formula formula{steps.data(), static_cast<int>(steps.size())};
    std::vector<double> values, wobbles, float_errors;
    for (const SurfacePoint& point : points) {
        if (stop.stop_requested()) throw Cancelled();
        const HostReading reading = read_on_host(field, formula, point.sheet, point.place);
        if (!(std::abs(reading.value) < largest_value)) continue;
        values.push_back(reading.value);
        wobbles.push_back(reading.wobble);
        float_errors.push_back(reading.float_error + reading.wobble);
    }
    if (values.empty()) return std::nullopt;
    for (std::vector<double>* list : {&values, &wobbles, &float_errors}) std::ranges::sort(*list);

    ValueSpread spread{};
    spread.least = values.front();
    spread.most = values.back();
    spread.median = quantile(values, 0.5);
    spread.noise = quantile(wobbles, 0.5) + 1e-14 * std::abs(spread.median);
    spread.float_error = quantile(float_errors, 0.9);
    set_range(spread, values);
    set_ball(spread, points);
    return spread;
}

}  // namespace zeroset
