#pragma once

#include <vector>

#include "app/base/size.hpp"
#include "kernels/page/inking.hpp"

namespace zeroset {

using PagePath = std::vector<InkPoint>;

// Strings the edges behind solid sheets together, and takes them out of `cracks`, which cover a picture. A path runs
// straight on where lines cross, and ends at a corner. A closed one ends where it began.
std::vector<PagePath> trace_hidden_edges(std::vector<Cracks>& cracks, Size size);

// In pixels, as is the width. The gaps of a wide line must outlast its round ends, and those of a fine one must show.
double dash_period(double width, Size size);

// Adds a whole number of dashes, about `period` apart along the path. They begin and end with half a dash, so that
// ends and corners show and a loop has no seam.
void add_dashes(const PagePath& path, float period, std::vector<PageSegment>& dashes);

}  // namespace zeroset
