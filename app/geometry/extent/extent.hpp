#pragma once

#include <optional>

#include "app/geometry/extent/survey.hpp"

// Where a subject is worth looking at. A survey proposes balls, each gets a sketch, and the one that shows most is
// kept.
namespace zeroset::geometry {

// For what looks the same at every scale, like a cone, a plane or a point.
inline constexpr double scale_free_radius = 2;

// A close ball about all the sheets, if they are bounded. Bare lines may go on beyond it.
std::optional<Ball> find_whole(const Subject& subject, const Survey& survey);

struct Wishes {
    std::optional<Vec3> center = {};
    std::optional<Ball> present = {};  // It stays unless another is clearly better.
};

// The ball that shows the most sheets, singular points and shape. Nothing if no real point was found.
std::optional<Ball> find_best_ball(const Subject& subject, const Survey& survey, const Wishes& wishes = {});

}  // namespace zeroset::geometry
