#include "app/scene/slider_range.hpp"

#include <algorithm>
#include <cmath>

namespace zeroset {

SliderRange range_around(const Parameter& parameter) {
    const double size = std::min(std::abs(parameter.value), 1e300);
    if (parameter.integer)
        return {parameter.value < 0 ? -round_number_above(2 * size) : 0, round_number_above(std::max(2 * size, 10.0))};
    const double reach =
        size > 1e-300 && size < 0.02 ? round_number_above(2 * size) : round_number_above(std::max(2 * size, 2.0));
    return {-reach, reach};
}

double round_number_above(double value) {
    const double decade = std::pow(10.0, std::floor(std::log10(value)));
    for (const double step : {1.0, 2.0, 5.0}) {
        if (step * decade >= value) return step * decade;
    }
    return 10 * decade;
}

}  // namespace zeroset
