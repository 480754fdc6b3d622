#pragma once

#include <optional>
#include <stop_token>

#include "app/geometry/extent/subject.hpp"

namespace zeroset::geometry {

// Walks on a part's sheets, so it can follow one that is too thin for any sketch. It keeps to what the conditions
// allow, and off parts without area. Once it has evaluated `work` terms, it gets no further.
class Walker {
public:
    Walker(const Subject::Part& part, double work, std::stop_token stop)
        : part_(part), work_left_(work), stop_(std::move(stop)) {}

    // The farthest from the ball's centre that it gets from `start`, going outwards. It stops outside the ball.
    double reach_from(const Vec3& start, const Ball& limit);
    // Going inwards from the sheet near `start`: the point where that sheet faces `center`, and comes no closer.
    std::optional<Vec3> foothold_from(const Vec3& start, const Vec3& center);

private:
    struct Step {
        Vec3 point;
        Vec3 normal;
        bool faces_center = false;
    };
    enum class Way { inwards = -1, outwards = 1 };

    std::optional<Step> land(Vec3 point, double scale);
    std::optional<Step> walk(const Vec3& start, const Ball& limit, Way way);

    const Subject::Part& part_;
    double work_left_;
    std::stop_token stop_;
};

}  // namespace zeroset::geometry
