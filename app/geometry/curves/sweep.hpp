#pragma once

#include <cstddef>
#include <limits>

#include "app/geometry/curves/grain.hpp"
#include "app/geometry/curves/precise_system.hpp"

namespace zeroset::geometry::curves {

// All common zeros in a box lie on the arcs or in the leaves.
struct Sweep {
    enum class End {
        finished,
        too_many,  // Past a limit.
        swamped,   // The rounding of long decimals outweighs an equation over a whole area.
    };
    std::vector<Path> arcs;
    std::vector<Vec3> leaves;  // The centres of the smallest boxes, where nothing was proved.
    End end = End::finished;
};

struct SweepLimits {
    std::size_t leaves = 0;
    std::size_t arcs = std::numeric_limits<std::size_t>::max();
    std::size_t boxes = std::numeric_limits<std::size_t>::max();
};

// Halves a cube until each part is proved empty, or to hold a smooth arc, or is a leaf. Throws OutOfTime or Cancelled,
// and `sweep` then has what was found so far.
void sweep_box(const PreciseSystem& system, const Box& cube, const Grain& grain, SweepLimits limits, Sweep& sweep);

}  // namespace zeroset::geometry::curves
