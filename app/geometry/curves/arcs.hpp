#pragma once

#include "app/geometry/curves/elimination.hpp"
#include "app/geometry/curves/grain.hpp"

namespace zeroset::geometry::curves {

// The parts of a graph that lie in its box, each from face to face.
std::vector<Path> arcs_of(const Graph& graph, const std::vector<Patch>& patches, double chord_error);

}  // namespace zeroset::geometry::curves
