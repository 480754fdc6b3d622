#pragma once

#include <string>
#include <vector>

#include "app/render/page_view.hpp"

// Axes with their names in type, and with ticks and numbers. They depend on the picture's shape, and keep within it.
namespace zeroset {

// A number or a name, to be set beside a point of an axis.
struct AxisCaption {
    Vec3 anchor;
    std::string text;
    bool is_name;
    std::vector<PagePoint> directions;  // From the anchor, the best first.
    double distance;                    // In pixels.
    bool may_slide = false;             // Along its axis, off a curve that runs through its tick.
};

struct RuledAxes {
    std::vector<Mark> marks;
    std::vector<AxisCaption> captions;  // Those that matter most come first.
};

inline constexpr double number_scale = 0.8;  // Of a label's type.

bool has_ruled_axes(const Scene& scene);  // In place of the plain ones of scene_marks().
RuledAxes ruled_axes(const Scene& scene, Size size);

}  // namespace zeroset
