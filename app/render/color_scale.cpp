#include "app/render/color_scale.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "app/compile/geometry.hpp"
#include "app/render/color_maps.hpp"
#include "app/render/type/ticks.hpp"
#include "app/scene/coloring.hpp"

namespace zeroset {
namespace {

struct ValueRange {
    double low, high;
};

// Outwards to round numbers, which also takes in the extremes that fell between the points. A constant gets the middle.
ValueRange usual_range(const ValueSpread& spread) {
    if (spread.low == spread.high) {
        const bool is_zero = std::abs(spread.low) <= spread.noise;
        const double room = is_zero ? round_step(std::max(1e3 * spread.noise, 1.0)) : std::abs(spread.low);
        return {(is_zero ? 0 : spread.low) - room, (is_zero ? 0 : spread.low) + room};
    }
    const double step = round_step((spread.high - spread.low) / 50);
    const double slack = std::min(spread.noise / step, 0.25) + 1e-6;
    return {std::floor(spread.low / step + slack) * step, std::ceil(spread.high / step - slack) * step};
}

}  // namespace

double ColorScale::place_of(double value) const {
    return std::clamp(0.5 + 0.5 * (value - middle) / (value < middle ? middle - low : high - middle), 0.0, 1.0);
}

Color ColorScale::color_at(double place) const {
    const MapColors& colors = colors_of(map);
    const double at = (is_reversed ? 1 - place : place) * dye_intervals;
    const int first = std::min(static_cast<int>(at), dye_intervals - 1);
    return glm::mix(colors[first], colors[first + 1], at - first);
}

ColorScale choose_scale(const Surface& surface, const std::optional<ValueSpread>& spread) {
    const ValueSpread values = spread.value_or(ValueSpread{});
    std::optional<double> min = surface.color_min;
    std::optional<double> max = surface.color_max;
    const bool is_reversed = min && max && *min > *max;
    if (is_reversed) std::swap(min, max);

    const ValueRange usual = usual_range(values);
    double low = min.value_or(usual.low);
    double high = max.value_or(usual.high);
    if (low >= high) {
        const double width = std::max(usual.high - usual.low, std::abs(min ? low : high));
        (min ? high : low) = min ? low + width : high - width;
    }
    const bool takes_both_signs =
        (low < 0 || (!min && values.least < -values.noise)) && (high > 0 || (!max && values.most > values.noise));
    ColorMap map = surface.color_map;
    if (map == ColorMap::automatic) map = takes_both_signs ? ColorMap::balance : ColorMap::ocean;
    if (map == ColorMap::balance) {
        // An end that is open mirrors the other, so that equal sizes are equally strong.
        const double reach = min ? -low : max ? high : std::max(-low, high);
        if (!min && reach > 0) low = -reach;
        if (!max && reach > 0) high = reach;
    }
    const double middle = map == ColorMap::balance && low < 0 && high > 0 ? 0 : low / 2 + high / 2;
    return {map,
            is_reversed,
            low,
            middle,
            high,
            spread && values.least < low - values.noise,
            spread && values.most > high + values.noise};
}

std::optional<ColorScale> scale_of(const Scene& scene, const Geometry& geometry, int surface) {
    const auto coloring = std::ranges::find(geometry.colorings, surface, &Geometry::Coloring::surface);
    if (coloring == geometry.colorings.end() || surface >= std::ssize(scene.surfaces) ||
        !is_colored(scene.surfaces[surface]))
        return std::nullopt;
    return choose_scale(scene.surfaces[surface], coloring->spread);
}

}  // namespace zeroset
