#pragma once

#include "app/geometry/deadline.hpp"
#include "app/geometry/region.hpp"
#include "app/geometry/singular/singular_locus.hpp"

namespace zeroset::geometry::singular {

// The search of one surface in one region.
struct SurfaceSearch {
    const Region& region;
    Deadline deadline;
    bool bare_only;
    int index;  // The surface's, in the scene.

    void run(const AlgebraicSurface& surface, SingularLocus& locus) const;  // Adds to the locus.
};

}  // namespace zeroset::geometry::singular
