#pragma once

#include <stop_token>
#include <vector>

#include "app/scene/scene.hpp"
#include "kernels/field/field.hpp"

namespace zeroset {

struct Geometry;

struct SurfacePoint {
    V3d place;  // In clip radii from the clip region's centre, which is what Field::to_program must start from.
    int sheet;
};

// A thousand or so points of what the clip region shows of a surface, spread evenly by area, and the same each time.
// There are fewer for a long formula. Throws Cancelled.
std::vector<SurfacePoint> scatter_points(const Geometry& geometry, const Field& field, const Clip& clip, int surface,
                                         const std::stop_token& stop = {});

}  // namespace zeroset
