#pragma once

#include <optional>

namespace zeroset {

// Without a wall or a solid, the mesh is the sheet itself.
struct MeshOptions {
    enum class Side { positive, negative };

    double tolerance = 5e-4;          // In clip radii.
    std::optional<double> wall = {};  // Its thickness in millimetres.
    std::optional<Side> solid = {};   // The sign of f on the side that is filled.
    double strut = 2;                 // A solid's thinnest neck, in millimetres.
    double size = 100;                // A body's longest side, in millimetres.
    bool fill = false;                // Sealed cavities.

    bool is_body() const { return wall || solid; }
};

}  // namespace zeroset
