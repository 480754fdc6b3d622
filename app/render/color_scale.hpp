#pragma once

#include <optional>

#include "app/compile/value_spread.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

struct Geometry;

// Which colour a surface has for each value.
struct ColorScale {
    ColorMap map;  // Never `automatic`.
    bool is_reversed;
    double low, middle, high;      // The values at places 0, 1/2 and 1. In between, the place changes evenly.
    bool goes_lower, goes_higher;  // The surface has values beyond that end.

    double place_of(double value) const;
    Color color_at(double place) const;
    bool operator==(const ColorScale&) const = default;
};

// What the surface's keys leave open follows from the spread of its values.
ColorScale choose_scale(const Surface& surface, const std::optional<ValueSpread>& spread);

// Nothing unless both the scene and the geometry colour that surface. While the viewer waits, they may disagree.
std::optional<ColorScale> scale_of(const Scene& scene, const Geometry& geometry, int surface);

}  // namespace zeroset
