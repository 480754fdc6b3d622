#include "app/geometry/singular/local_shape.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

#include "app/geometry/singular/descent.hpp"

namespace zeroset::geometry::singular {
namespace {

// Shapes are judged at no smaller scale than this, which is safely above the error of a position.
constexpr double least_radius = 1e-11;

Directions line_along(const Vec3& direction) { return {{glm::normalize(direction), Vec3{0}, Vec3{0}}, 1}; }

// Evenly spread over the unit sphere, circle or pair of points that the directions span.
std::vector<Vec3> compass(const Directions& span) {
    if (span.count == 1) return {span.frame[0], -span.frame[0]};
    const bool flat = span.count == 2;
    const int count = flat ? 12 : 80;
    const double turn = flat ? 2 * std::numbers::pi / count : std::numbers::pi * (3 - std::sqrt(5.0));
    std::vector<Vec3> bearings;
    for (int i = 0; i < count; ++i) {
        const double height = flat ? 0 : 1 - (2 * i + 1.0) / count, width = std::sqrt(1 - height * height);
        const double angle = turn * i + 0.1;
        bearings.push_back(span.frame * Vec3{width * std::cos(angle), width * std::sin(angle), height});
    }
    return bearings;
}

// Whether f is a quadratic form of this rank near the point: 3 at a node, 2 where two sheets cross, real or not.
bool is_ordinary(const PreciseSurface& surface, const Sample& point, int rank) {
    const Eigensystem hessian = eigensystem(point.hessian);
    const double weakest = std::abs(hessian.values[rank - 1]);
    if (!(weakest > 1e-14)) return false;
    // The Hessian must hold steady out to where the quadratic form has risen clear of the tolerance.
    const Magnitude radius = std::max<Magnitude>(least_radius, 4 * sqrt(point.tolerance / (weakest * point.bend)));
    if (radius > 1e-2) return false;
    const Vec3 aslant = hessian.vectors * Vec3{0.53, 0.71, rank == 3 ? 0.83 : 0};
    for (const Vec3& direction : {aslant, hessian.vectors[rank - 1]}) {
        const Sample nearby = surface.sample(point.position + static_cast<double>(radius) * direction);
        const glm::dmat3 change = nearby.hessian * static_cast<double>(nearby.bend / point.bend) - point.hessian;
        for (int i = 0; i < rank; ++i) {
            const double bend_change = glm::dot(hessian.vectors[i], change * hessian.vectors[i]);
            if (!(std::abs(bend_change) < 0.2 * std::abs(hessian.values[i]))) return false;
        }
    }
    return true;
}

// The directions around a point, parted into those along which f is quadratic and the flatter rest.
struct SplitDirections {
    Directions around;
    Directions steep;
    Directions flat;
};

SplitDirections split(const PreciseSurface& surface, const Sample& point, const Directions& around) {
    const glm::dmat3 axes = eigensystem(point.hessian).vectors;
    if (around.count == 3 && is_ordinary(surface, point, 2)) return {around, {axes, 2}, line_along(axes[2])};
    if (!is_ordinary(surface, point, 1)) return {around, {axes, 0}, around};
    if (around.count == 3) return {around, {axes, 1}, plane_normal_to(axes[0])};
    return {around, {axes, 1}, line_along(glm::cross(around.frame[2], axes[0]))};
}

enum class Signs { one, both, too_faint };

// A sheet may be a horn too thin for any sample. So each sample first sinks to the floor of the valley, if there is
// one, and those that are lower than their neighbours then follow f down in every direction but the radial one.
Signs signs_at_distance(const PreciseSurface& surface, const Sample& center, const SplitDirections& directions,
                        double radius) {
    std::array seen{false, false, false};
    const auto shows_both = [&](const Sample& sample) {
        seen[sample.sign() + 1] = true;
        return seen[0] && seen[2];
    };
    for (int i = 0; i < directions.steep.count; ++i) {
        if (shows_both(surface.sample(center.position + radius * directions.steep.frame[i]))) return Signs::both;
    }
    const std::vector<Vec3> bearings = compass(directions.flat);
    std::vector<Sample> floor;
    for (const Vec3& bearing : bearings) {
        floor.push_back(descend(surface, center.position + radius * bearing, {directions.steep, radius}));
        if (shows_both(floor.back())) return Signs::both;
    }
    for (std::size_t i = 0; i < bearings.size() && directions.flat.count > 1; ++i) {
        bool lowest = true;
        for (std::size_t j = 0; j < bearings.size(); ++j) {
            const bool lower = abs(floor[j].value) < 0.999 * abs(floor[i].value);
            lowest = lowest && !(lower && glm::dot(bearings[i], bearings[j]) > 0.85);
        }
        const Directions across = directions.around.count == 3
                                      ? plane_normal_to(bearings[i])
                                      : line_along(glm::cross(directions.around.frame[2], bearings[i]));
        if (lowest && shows_both(descend(surface, floor[i].position, {across, radius}))) return Signs::both;
    }
    return seen[1] ? Signs::too_faint : Signs::one;
}

}  // namespace

// The degree whose Taylor terms dominate just beyond the distance at which f rises clear of the tolerance.
int multiplicity(const PreciseSurface& surface, const Sample& point) {
    const Support& support = surface.support();
    const std::vector<Real> taylor = surface.expansion({point.position, Vec3{1}}, Basis::power);
    std::vector<Magnitude> sizes(support.degree() + 1);
    for (int term = 0; term < support.size(); ++term) {
        sizes[total_degree(support.powers(term))] += magnitude(taylor[term]);
    }
    Magnitude blur = 1;
    for (int degree = 2; degree <= support.degree(); ++degree) {
        if (sizes[degree] > 0) blur = std::min(blur, root(point.tolerance / sizes[degree], degree));
    }
    const Magnitude radius = std::max<Magnitude>(least_radius, 4 * blur);
    for (int degree = 2; degree <= support.degree(); ++degree) sizes[degree] *= power(radius, degree);
    return static_cast<int>(std::max_element(sizes.begin() + 2, sizes.end()) - sizes.begin());
}

bool is_bare(const PreciseSurface& surface, const Sample& point, const Directions& around) {
    if (is_ordinary(surface, point, around.count)) {
        const Vec3 values = eigensystem(point.hessian).values;
        return values[0] * values[1] > 0 && values[0] * values[around.count - 1] > 0;
    }
    const SplitDirections directions = split(surface, point, around);
    Signs signs = Signs::too_faint;
    for (int exponent = -12; exponent < 0 && signs == Signs::too_faint; exponent += 2) {
        signs = signs_at_distance(surface, point, directions, std::ldexp(1.0, exponent));
    }
    return signs != Signs::both;
}

}  // namespace zeroset::geometry::singular
