#pragma once

#include "kernels/field/formula.hpp"
#include "kernels/platform/vector3.hpp"

// How a surface is coloured by a formula. A value has a place on the colour map, from 0 to 1.
namespace zeroset {

inline constexpr int dye_intervals = 64;  // Even, so that the middle of a diverging map is one of the colours.
inline constexpr float no_place = -1;     // Where the formula has no value.

struct Dye {
    int first_step = 0;  // In Studio::dye_steps.
    int step_count = 0;
    bool needs_double = false;  // Float is too coarse for this formula and range.
    // The value at place 1/2, and how fast the place changes on either side of it.
    TwoPrecisions middle, rate_below, rate_above;
    V3f colors[dye_intervals + 1]{};
    V3f neutral{};

    ZS_SHARED bool is_used() const { return step_count > 0; }

    // Stale memory may be passed too, for lanes that are not shown.
    ZS_SHARED V3f color_at(float place) const {
        if (!(place >= 0 && place <= 1)) return neutral;
        const float at = place * dye_intervals;
        const int first = at < dye_intervals ? static_cast<int>(at) : dye_intervals - 1;
        return colors[first] + (colors[first + 1] - colors[first]) * (at - static_cast<float>(first));
    }
};

}  // namespace zeroset
