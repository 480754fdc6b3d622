#pragma once

#include <cstdint>
#include <string>

#include "app/render/renderer.hpp"

namespace zeroset::exact {

struct RandomCase {
    Scene scene;  // Its title says what kind it is.
    Size size;
    Tuning tuning;  // May be one that a back end objects to.
};

// A seed gives the same case whatever the compiler and its library.
RandomCase random_case(std::uint64_t seed);
// The same for surfaces whose gradient is tiny: thin shells, powers that are nearly repeated factors, and flat points.
RandomCase faint_case(std::uint64_t seed);
// The same for dense polynomials just above the highest degree that has cells.
RandomCase charted_case(std::uint64_t seed);

// Every term up to the degree, in the default view. They are of about one size, or `weighted` for many sheets.
Scene dense_scene(int degree, bool weighted);

}  // namespace zeroset::exact
