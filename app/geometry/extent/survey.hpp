#pragma once

#include <optional>
#include <vector>

#include "app/geometry/extent/landmarks.hpp"
#include "app/geometry/extent/subject.hpp"

namespace zeroset::geometry {

// What Newton's method finds of a subject, at any distance and of any size. It tells where looking is worth while.
struct Survey {
    std::vector<Landmark> landmarks;    // Only those that the conditions allow.
    std::vector<Vec3> singular_points;  // Those of them that stand out: not just any point of a singular curve.
    std::vector<Vec3> footholds;        // Where each sheet comes closest to the core's centre.
    Ball core;                          // About half of the bends lie in it.
    std::vector<Vec3> centers;          // The parts' own, then the origin: the places that a view should turn about.
    std::optional<Ball> bound;          // If no part is unbounded: holds them all, even without their conditions.
    bool sheets_may_end = true;         // No part without conditions has a sheet far beyond its smooth landmarks.
};

Survey survey(const Subject& subject);

// Midway between the `trim` and the 1 - `trim` quantile of each coordinate.
Vec3 middle(const std::vector<Vec3>& points, double trim = 0);
// The radius of the ball about `center` that holds `share` of the points.
double reach(const std::vector<Vec3>& points, const Vec3& center, double share = 1);
// Near the least ball that holds the points, but about one of `centers`, or level with it, if that is about as good.
Ball ball_around(const std::vector<Vec3>& points, const std::vector<Vec3>& centers);
Vec3 snapped(Vec3 point, const std::vector<Vec3>& centers, double tolerance);

std::vector<Vec3> positions(const std::vector<Landmark>& landmarks);
std::vector<Vec3> smooth_positions(std::vector<Landmark> landmarks);

}  // namespace zeroset::geometry
