#pragma once

#include <optional>
#include <string>

#include "app/geometry/singular/germ/local_algebra.hpp"
#include "app/geometry/singular/germ/splitting.hpp"

// Arnold's classification, from the rank of the Hessian, the cubic terms and the Milnor number.
namespace zeroset::geometry::singular {

// "A1", "D5" or "E8", also for a plane curve. Empty unless the point is isolated and simple.
std::string simple_type(const Splitting& splitting, const LocalAlgebra& algebra);

struct RealForm {
    std::string formula;  // What f or -f is in suitable real coordinates.
    bool bare = false;    // Its only real zero is the point itself.
};

// Of a surface's point that has a simple type.
RealForm real_form(const Splitting& splitting, const LocalAlgebra& algebra, Evidence& evidence);

// These two are for a point on a singular curve.
bool is_pinch_point(const Splitting& splitting, const LocalAlgebra& algebra);
bool is_ordinary_triple_point(const Splitting& splitting, const LocalAlgebra& algebra, Evidence& evidence);

}  // namespace zeroset::geometry::singular
