#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"

// A closed mesh's connected pieces: the outsides of bodies, and the insides of cavities.
namespace zeroset::geometry::mesh {

struct ShellCount {
    int bodies = 0;    // That are left.
    int cavities = 0;  // That were found, but for the small ones.
};

// Removes the shells that enclose less than `least_volume`. With `fill`, also every cavity and all within it.
ShellCount sort_out_shells(EditableMesh& mesh, double least_volume, bool fill);

}  // namespace zeroset::geometry::mesh
