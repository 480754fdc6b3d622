#pragma once

#include "app/geometry/deadline.hpp"
#include "app/geometry/singular/singular_locus.hpp"

namespace zeroset::geometry::singular {

// Adds a piece's singular locus in all of real projective space. That is covered by four boxes: in each, one of the
// four homogeneous coordinates is the largest and is set to 1.
void search_everywhere(const Piece& piece, const Scene& scene, const Deadline& deadline, SingularLocus& locus);

}  // namespace zeroset::geometry::singular
