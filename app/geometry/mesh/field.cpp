#include "app/geometry/mesh/field.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace zeroset::geometry::mesh {

Reading Reading::of(double value, const Vec3& gradient) {
    constexpr double far = 1e30;
    const double slope = glm::length(gradient);
    if (!(slope > 0)) return {value < 0 ? -far : value > 0 ? far : 0.0, Vec3{0}};
    return {std::clamp(value / slope, -far, far), gradient / slope};
}

double Level::clearance(const Vec3& point) const {
    double least = infinity;
    for (const Field& bound : bounds) least = std::min(least, bound(point).distance);
    return least;
}

Vec3 Level::curve_exit(const Vec3& outer, const Vec3& inner, const Field& bound) const {
    const Vec3 start = glm::mix(outer, inner, find_crossing(bound, outer, inner, 0.5, precision).part);
    Vec3 point = onto_curve(start, inner - outer);
    for (int iteration = 0; iteration < 6; ++iteration) {
        const Reading reading = bound(point);
        if (std::abs(reading.distance) <= precision) return point;
        point = onto_curve(point - reading.distance * reading.normal, reading.normal);
    }
    return start;  // The curve grazes the bound.
}

std::optional<Level::Foot> Level::project(const Vec3& start, Rims rims, double reach) const {
    Vec3 point = start;
    for (int iteration = 0; iteration < 30; ++iteration) {
        const Reading reading = field(point);
        double residual = std::abs(reading.distance);
        // The shortest step that meets all conditions: each adds a move across the normals before it.
        std::array<Vec3, 3> taken{reading.normal};
        int count = 1;
        Vec3 step = -reading.distance * reading.normal;
        for (Rims rest = rims; rest != 0 && count < 3; rest &= rest - 1) {
            const Reading bound = bounds[std::countr_zero(rest)](point);
            residual = std::max(residual, std::abs(bound.distance));
            Vec3 across = bound.normal;
            for (int i = 0; i < count; ++i) across -= glm::dot(across, taken[i]) * taken[i];
            const double sine = glm::length(across);
            if (sine < 1e-7) continue;
            taken[count] = across / sine;
            step -= (bound.distance + glm::dot(bound.normal, step)) / sine * taken[count++];
        }
        if (residual <= precision) return Foot{point, reading.normal};
        point += step;
        if (!(glm::distance(point, start) <= reach)) break;
    }
    return std::nullopt;
}

std::optional<Level::Foot> Level::project_facing(const Vec3& start, const Vec3& facing, Rims rims, double reach) const {
    if (const auto foot = project(start, rims, reach); foot && glm::dot(foot->normal, facing) > 0) return foot;
    if (!(glm::length(facing) > 0)) return std::nullopt;
    const Vec3 front = glm::normalize(facing);
    constexpr double least_cosine = 0.7;
    for (int step = -20; step < 0; ++step) {
        const double offset = reach * std::pow(1.5, step);
        for (const Vec3& point : {start + offset * front, start - offset * front}) {
            const Reading reading = field(point);
            if (glm::dot(reading.normal, front) < least_cosine || std::abs(reading.distance) > offset) continue;
            const auto foot = project(point, rims, 2 * offset);
            if (foot && glm::dot(foot->normal, front) > least_cosine) return foot;
        }
    }
    return std::nullopt;
}

Crossing find_crossing(const Field& field, const Vec3& negative, const Vec3& positive, double guess, double precision) {
    const Vec3 way = positive - negative;
    double low = 0, high = 1;
    Crossing crossing{std::clamp(guess, 0.0, 1.0), Vec3{0}};
    for (int iteration = 0; iteration < 60; ++iteration) {
        const Reading reading = field(negative + crossing.part * way);
        crossing.normal = reading.normal;
        if (std::abs(reading.distance) <= precision || (high - low) * glm::length(way) <= precision / 16) break;
        (reading.distance < 0 ? low : high) = crossing.part;
        const double newton = crossing.part - reading.distance / glm::dot(reading.normal, way);
        const bool trusted = newton > low && newton < high && iteration < 20;
        const double step = newton - crossing.part;
        crossing.part = trusted ? newton : (low + high) / 2;
        // Newton's method squares the error, so a step this short needs no check.
        if (trusted && 2 * step * step * glm::length(way) <= precision) break;
    }
    return crossing;
}

}  // namespace zeroset::geometry::mesh
