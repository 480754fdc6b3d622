#pragma once

#include "app/geometry/mesh/sheets.hpp"

namespace zeroset::geometry::mesh {

// A closed body, in clip coordinates.
struct Body {
    Field field;       // Negative inside.
    Span span;         // Around it.
    double thickness;  // Of its thinnest parts, which are rounded with half of this.
    double cell;       // The edge of the lattice's cubes. No diagonal spans the thickness.
    double tolerance;
    // Whether its boundary may come within `reach` of a point.
    std::function<bool(const Vec3& point, double reach)> is_near;
    // Whether such a cube needs halving although it has been halved `extra` times below `cell`.
    std::function<bool(const Vec3& point, double reach, int extra)> is_sharp;
    std::function<std::uint8_t(const Vec3& point)> color;
};

inline constexpr double cell_per_thickness = 0.57;
inline constexpr double triangles_per_cell = 9;  // Of the lattice's contour, on the area of one face of a cube.

// Throws InputError for a thickness that float cannot hold beside the size.
void refuse_proportion(const char* name, double thickness, double size);

// The sheets' rims, singular points and curves, and edges along which they curve with less than this radius.
Shape sharp_parts(const Sheets& sheets, double radius);

// Oriented, and with no open or branching edge and no self-intersection. In millimetres, with its low corner at 0.
MeshResult mesh_body(const Body& body, const Sheets& sheets, const MeshOptions& options, Workers& workers,
                     const Progress& progress);

}  // namespace zeroset::geometry::mesh
