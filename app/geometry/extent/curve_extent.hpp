#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "app/geometry/curves/traced_curves.hpp"

namespace zeroset::geometry {

// What a picture of a scene's curves should hold, in the scene's coordinates.
struct CurveExtent {
    // All of bounded curves. Otherwise their ovals, singular and isolated points and turns, and a point of each.
    std::vector<Vec3> points;
    bool is_bounded = true;
    double margin = 1;        // The room that the points want, as a factor.
    double least_radius = 0;  // For curves that look the same at every scale.
};

// Traces the curves in the clip region coarsely, and with little patience.
TracedCurves sketch_curves(const Model& model, const Scene& scene, const std::stop_token& stop);

// Sketches the curves in balls that a survey of their equations proposes. Nothing if no real point was found.
std::optional<CurveExtent> find_curve_extent(const Model& model, const Scene& scene, const std::stop_token& stop);

}  // namespace zeroset::geometry
