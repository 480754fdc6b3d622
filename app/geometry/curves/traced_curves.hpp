#pragma once

#include <chrono>
#include <stop_token>
#include <string_view>
#include <vector>

#include "app/scene/model.hpp"

// Curves in their own right, as polylines; docs/curves.md has the method.
namespace zeroset {

// One of the model's curve pieces, within the clip region and in the scene's coordinates.
struct TracedCurve {
    int surface = 0;
    std::vector<std::vector<Vec3>> lines = {};  // A closed one ends where it starts.
    std::vector<Vec3> points = {};              // The isolated ones.
    std::vector<Vec3> junctions = {};           // The singular points on the lines.
};

struct TracedCurves {
    std::vector<TracedCurve> pieces;
    bool complete = true;  // The search ended in time, and settled every place.

    bool empty() const;  // Of lines and points.
};

inline constexpr std::string_view curves_incomplete =
    "A curve could not be traced everywhere, so parts of it may be missing. A smaller clip region may help.";

// How far lines stray, in clip radii. Near a singular point, branches that are 100 times this apart may merge.
inline constexpr double curve_error = 2e-5;

struct CurveSearch {
    double magnification = 1;           // A power of two, by which the error shrinks.
    std::size_t most_leaves = 400'000;  // Smallest boxes, in which nothing is proved. They are the slow part.
    std::chrono::duration<double> budget{20};
    std::stop_token stop = {};  // Ends the search by throwing Cancelled.
};

TracedCurves trace_curves(const Model& model, const Scene& scene, const CurveSearch& search = {});

}  // namespace zeroset
