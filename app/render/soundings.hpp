#pragma once

#include <vector>

#include "app/render/view_space.hpp"

namespace zeroset {

// Where a camera ray meets the surface, in view space.
struct Sounding {
    V3d point;
    bool needs_more_than_double;
};

// Cells are planned for a view of the whole clip region. A closer view needs finer ones near what it sees, and a few
// rays on the host tell where that is. They come by rising depth, and there are none for an ordinary view.
std::vector<Sounding> take_soundings(const ViewSpace& space, const Geometry& geometry, Size size);

}  // namespace zeroset
