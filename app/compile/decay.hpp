#pragma once

#include <vector>

#include "kernels/field/field.hpp"

namespace zeroset {

// How fast a polynomial's Taylor series falls off at a typical point of its surface, along a typical line. Every value
// is divided by the slope there, so it is the distance by which that much would move the surface. All are in clip
// radii.
struct Decay {
    std::vector<double> terms;  // By power. The first two are 0 and about 1.

    // What a Chebyshev series of this degree leaves out, over `reach` to either side.
    double tail(int degree, double reach) const;
    // How large the polynomial gets within `reach`.
    double growth(double reach) const;
};

// From a few chords through the unit ball, which Field::to_program maps to the clip region.
Decay measure_decay(const Field& field, const Program& program);

}  // namespace zeroset
