#pragma once

#include "kernels/math/terms.hpp"
#include "kernels/platform/vector3.hpp"

// A dense polynomial above max_cell_surface_degree has too many terms to be sampled for every frame, or along every
// ray. So the clip region is cut into equal boxes once, and each box that may hold a zero gets a *chart*: a polynomial
// of low degree, with a bound on how far f is from it.
namespace zeroset {

inline constexpr int chart_degree = 12;
// A chart's coordinates run over [-1, 1]. Its box is only this part of that, so that a root on the box's wall can still
// be bracketed.
inline constexpr double chart_reach = 15.0 / 16;

// Scaled so that its Chebyshev coefficients and its error add up to 1 in size.
struct Chart {
    double terms[term_count(chart_degree)];  // Of powers, in the order of Horner's rule in x, then y, then z.
    double error;
};

struct Atlas {
    static constexpr int empty = -1;      // f has no zero in the box.
    static constexpr int uncharted = -2;  // The box lies outside the clip region.

    int side;          // Boxes along each axis; 0 if there is no atlas.
    const int* boxes;  // [x][y][z]: the number of a chart, or one of the above.
    const Chart* charts;
    Affine to_boxes;  // From view space to where box (i, j, k) has that corner and an edge of 1.
};

}  // namespace zeroset
