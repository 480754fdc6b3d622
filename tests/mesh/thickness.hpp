#pragma once

#include "app/formats/mesh/mesh.hpp"

// Measures a wall with none of the mesher's code, for the tests and the benchmark.
namespace zeroset::test {

// Shares are of the sheet's area, and thicknesses in parts of the one asked for.
struct Thickness {
    double measured = 0;  // The share that is away from where sheets meet.
    double within_3_percent = 0;
    double least = 0;
    double most = 0;
};

// From face to face of the wall, along the normals at evenly spread points of its sheet. A point is left out if a
// ball whose radius is the thickness, touching it from either side, meets a sheet again: there walls merge.
Thickness thickness_of(const Mesh& wall, double millimetres, const Mesh& sheet, int samples);

}  // namespace zeroset::test
