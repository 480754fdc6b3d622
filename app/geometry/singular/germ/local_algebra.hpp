#pragma once

#include <vector>

#include "app/geometry/singular/germ/taylor.hpp"

namespace zeroset::geometry::singular {

// The power series modulo a function's partial derivatives, as far as its truncated series shows.
struct LocalAlgebra {
    std::vector<int> sizes{1};  // The dimension that each degree adds.
    // A degree adds nothing, and so by Nakayama's lemma does no later one. The critical point is then isolated, also
    // among complex points, and the sizes add up to its Milnor number.
    bool finite = false;
    // If so: each monomial of that degree is a combination of the derivatives plus higher terms, and up to this
    // distance those terms are the smaller. So no other critical point is nearer.
    Magnitude isolation = 0;

    int milnor() const;
    int size(int degree) const { return degree < static_cast<int>(sizes.size()) ? sizes[degree] : 0; }
};

// Gaussian elimination, degree by degree, on the multiples of the derivatives. Going on for `further` degrees after
// the algebra has ended gives a sharper `isolation`.
LocalAlgebra local_algebra(const Taylor& series, const Axes& axes, int order, int further, Evidence& evidence);

}  // namespace zeroset::geometry::singular
