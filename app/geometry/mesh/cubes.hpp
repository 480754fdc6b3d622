#pragma once

#include "app/base/progress.hpp"
#include "app/geometry/mesh/lattice.hpp"
#include "app/geometry/mesh/patch_field.hpp"
#include "app/geometry/mesh/skeleton.hpp"

namespace zeroset::geometry::mesh {

inline constexpr int block_depth = 3;  // The field has 2^3 blocks a side.

struct Cubes {
    Lattice lattice;
    std::vector<Vec3> undecided;  // The centres of cubes where the lattice may be too coarse for the topology.
};

// Halves space until f, by its error bounds, keeps its sign in each cube, or its gradient keeps one direction so well
// that the sheet there is a disc. It adds patches to the field, and may grow the skeleton's balls.
Cubes settle_cubes(PatchField& field, Skeleton& skeleton, const Level& level, const Space& space, double tolerance,
                   Workers& workers, const Progress& progress);

}  // namespace zeroset::geometry::mesh
