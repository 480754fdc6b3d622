#pragma once

#include "app/geometry/singular/singular_locus.hpp"

namespace zeroset {

// The singular points of a flat scene's curves. They are the singular lines of the cylinders over them, whose types
// and multiplicities are those of the plane curve. Throws InputError for a search everywhere.
SingularLocus find_plane_singularities(const Model& model, const Scene& scene, const LocusSearch& search);

}  // namespace zeroset
