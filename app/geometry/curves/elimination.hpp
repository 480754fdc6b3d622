#pragma once

#include <array>
#include <vector>

#include "app/geometry/patch.hpp"

namespace zeroset::geometry::curves {

// Two equations whose common zeros in a box are a smooth graph over one axis, in the box's own coordinates.
struct Graph {
    std::array<int, 2> equations{};
    std::array<int, 2> across{};  // The axes that they are solved for.
    int along = 0;
    double drift = 0;  // How far the solved equations' gradients may be from their means.
};

struct BoxVerdict {
    enum class Kind { empty, graph, undecided };
    Kind kind = Kind::undecided;
    Graph graph = {};
};

// Gaussian elimination on the patches of one box, with bounds on all that it neglects.
BoxVerdict eliminate(const std::vector<Patch>& patches);

}  // namespace zeroset::geometry::curves
