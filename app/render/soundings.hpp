#pragma once

#include <vector>

#include "app/render/view_space.hpp"

namespace zeroset {

// A point of view space that the picture probably shows.
using Sounding = V3d;

// Cells are planned for a view of the whole clip region. A closer view needs finer ones near what it sees, and a few
// rays on the host tell where that is. They come by rising depth, and there are none for an ordinary view.
std::vector<Sounding> take_soundings(const Scene& scene, const Geometry& geometry, Size size);

}  // namespace zeroset
