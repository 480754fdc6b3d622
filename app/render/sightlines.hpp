#pragma once

#include "app/render/page_view.hpp"

namespace zeroset {

// Whether what lies behind the surface shows through it.
bool is_clear(const Surface& surface, const Lighting& lighting);

// Finds out with an exact ray, on the host, whether the camera sees a point. Clear sheets hide nothing.
class Sightlines {
public:
    explicit Sightlines(const Frame& frame);

    // `place` is the point's own in the picture. A sheet less than `slack` pixel widths in front of the point does not
    // count, as it may be the one that the point lies on.
    bool sees(const Vec3& point, PagePoint place, double slack) const;

    // Whether an outline of the opaque sheets seems to run through a box, from a few rays round its edge.
    bool has_outline_in(PagePoint middle, PagePoint half) const;

private:
    // The depth in view space of the first opaque sheet before `end`, or infinity.
    double depth_before(const ViewSpace& space, std::optional<double> end) const;

    const Frame& frame_;
    std::vector<Sheet> opaque_;
};

}  // namespace zeroset
