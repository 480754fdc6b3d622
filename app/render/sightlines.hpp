#pragma once

#include "app/render/page_view.hpp"

namespace zeroset {

// Finds out with an exact ray, on the host, whether the camera sees a point. Clear sheets hide nothing.
class Sightlines {
public:
    explicit Sightlines(const Frame& frame);

    // `place` is the point's own in the picture. A sheet less than `slack` pixel widths in front of the point does not
    // count, as it may be the one that the point lies on.
    bool sees(const Vec3& point, PagePoint place, double slack) const;

private:
    const Frame& frame_;
    std::vector<Sheet> opaque_;
};

}  // namespace zeroset
