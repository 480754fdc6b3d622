#include "app/geometry/extent/walker.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>

#include "app/base/cancelled.hpp"
#include "app/geometry/extent/landmarks.hpp"

namespace zeroset::geometry {

// Newton's method along the gradient, to a small part of `scale`.
std::optional<Walker::Step> Walker::land(Vec3 point, double scale) {
    constexpr int iterations = 24;
    const double error = 1e-7 * scale;
    for (int i = 0; i < iterations && work_left_ > 0; ++i) {
        if (stop_.stop_requested()) throw Cancelled();
        const LocalPolynomial& chart = part_.f.nearest(point);
        work_left_ -= static_cast<double>(chart.term_count());
        const LocalPolynomial::ScaledJet jet = chart.at(point - chart.center());
        const double slope = glm::length(jet.gradient);
        const double distance = jet.value / slope;
        if (!std::isfinite(distance)) break;
        if (std::abs(distance) <= std::max(error, 0x1p-50 * glm::length(point))) {
            const bool is_smooth = slope > 100 * std::abs(distance) * jet.bend();
            if (!is_smooth || !allows(part_.conditions, {point, error})) break;
            return Step{point, jet.gradient / slope};
        }
        point -= std::clamp(distance, -scale, scale) / slope * jet.gradient;
    }
    return std::nullopt;
}

std::optional<Walker::Step> Walker::walk(const Vec3& start, const Ball& limit, Way way) {
    constexpr int most_steps = 60;
    const auto distance = [&](const Vec3& point) { return glm::distance(point, limit.center); };
    const double sign = static_cast<int>(way);
    std::optional<Step> at = land(start, distance(start));
    double stride = 0.25;  // Of the distance.
    for (int i = 0; at && i < most_steps && stride > 1e-4 && distance(at->point) < limit.radius; ++i) {
        const Vec3 radial = at->point - limit.center;
        const Vec3 along = radial - glm::dot(radial, at->normal) * at->normal;
        at->faces_center = glm::length(along) < 0.05 * glm::length(radial);
        if (at->faces_center || glm::length(radial) < 1e-3 * distance(start)) break;
        const std::optional<Step> next = land(at->point + sign * stride * along, glm::length(radial));
        const bool gains = next && sign * (distance(next->point) - glm::length(radial)) > 0;
        if (gains) at = next;
        stride = gains ? std::min(2 * stride, 0.7) : stride / 3;
    }
    return at;
}

double Walker::reach_from(const Vec3& start, const Ball& limit) {
    return glm::distance(walk(start, limit, Way::outwards).value_or(Step{start, {}}).point, limit.center);
}

std::optional<Vec3> Walker::foothold_from(const Vec3& start, const Vec3& center) {
    const std::optional<Step> end = walk(start, {center, std::numeric_limits<double>::infinity()}, Way::inwards);
    return end && end->faces_center ? std::optional(end->point) : std::nullopt;
}

}  // namespace zeroset::geometry
