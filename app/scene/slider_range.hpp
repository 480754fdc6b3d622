#pragma once

#include "app/scene/scene.hpp"

namespace zeroset {

struct SliderRange {
    double least = 0;
    double most = 1;
};

// For a parameter without a `min` and a `max` of its own.
SliderRange range_around(const Parameter& parameter);

// The least of 1, 2, 5, 10, 20 and so on that is at least as much.
double round_number_above(double value);

}  // namespace zeroset
