#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset {

// A sheet in the scene's coordinates, or a body in millimetres.
struct Mesh {
    using Triangle = std::array<int, 3>;  // Anticlockwise, seen from the front or from outside.

    struct Vertex {
        Vec3 position{0};
        glm::vec3 normal{0, 0, 1};  // Of length 1.
        std::uint8_t color = 0;     // In the palette.
        bool singular = false;      // Its normal is only that of one of the sheets that meet here.
    };

    std::vector<Color> palette;
    std::vector<Vertex> vertices;
    std::vector<Triangle> faces;
    std::vector<std::array<int, 2>> lines;  // Bare curves.
    std::vector<int> points;                // Bare points.
};

}  // namespace zeroset
