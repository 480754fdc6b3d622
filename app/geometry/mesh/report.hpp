#pragma once

#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset {

struct MeshReport {
    // A ball in the scene's coordinates.
    struct Spot {
        Vec3 center;
        double radius;
    };

    long triangles = 0;

    // Of a sheet, summed over the surfaces and without the bare parts.
    int pieces = 0;
    int rims = 0;
    long euler_number = 0;
    int bare_curves = 0;
    int bare_points = 0;

    // Of a body, in millimetres.
    Vec3 size{0};
    double volume = 0;
    int bodies = 0;
    int cavities = 0;  // Sealed ones, whether or not they were then filled.

    std::vector<Spot> unsettled;    // Where the sheet's topology may be wrong, largest first.
    std::vector<Spot> strays;       // Where triangles are flipped or beyond the tolerance.
    bool locus_is_complete = true;  // The search for singular points ended within its budget.
    bool curves_are_complete = true;
};

}  // namespace zeroset
