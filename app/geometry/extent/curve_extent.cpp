#include "app/geometry/extent/curve_extent.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <iterator>

#include "app/geometry/extent/extent.hpp"
#include "app/geometry/singular/neighbourhoods.hpp"
#include "app/scene/transform.hpp"

namespace zeroset::geometry {
namespace {

constexpr double coarse = 0.25;  // The magnification.
constexpr double blur = 0.008;   // What it cannot tell apart, in radii.
// From afar, a curve may be too hard to sketch. A ball that is this many times smaller is then tried.
constexpr double retreat = 32;
constexpr int most_retreats = 2;

// What one ball shows.
struct Glimpse {
    Ball ball;
    std::vector<Vec3> sights = {};  // Ovals, and singular and isolated points.
    std::vector<Vec3> turns = {};
    TracedCurves curves = {};
    bool is_bounded = true;
};

// Where the line turns back along the direction, by more than `least`.
void add_turns(const std::vector<Vec3>& line, const Vec3& direction, double least, std::vector<Vec3>& turns) {
    Vec3 extreme = line[0];
    double heading = 0;
    for (const Vec3& point : line) {
        const double advance = glm::dot(point - extreme, direction);
        if (advance * heading > 0) {
            extreme = point;
        } else if (std::abs(advance) > least) {
            if (heading != 0) turns.push_back(extreme);
            heading = advance;
            extreme = point;
        }
    }
}

Glimpse glimpse_of(const Model& model, Scene scene, const Ball& ball, const std::stop_token& stop) {
    static const std::array<Vec3, 9> directions{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}}};
    scene.clip = {.center = ball.center, .radius = ball.radius};
    Glimpse glimpse{ball};
    glimpse.curves = sketch_curves(model, scene, stop);
    const auto is_on_rim = [&](const Vec3& point) { return glm::distance(point, ball.center) > 0.98 * ball.radius; };
    const auto is_trimmed = [](const CurvePiece& piece) { return !piece.conditions.empty(); };
    const bool may_end = !model.inequalities.empty() || std::ranges::any_of(model.curve_pieces, is_trimmed);
    std::vector<Vec3>& sights = glimpse.sights;
    for (const TracedCurve& curve : glimpse.curves.pieces) {
        sights.insert(sights.end(), curve.points.begin(), curve.points.end());
        sights.insert(sights.end(), curve.junctions.begin(), curve.junctions.end());
        for (const std::vector<Vec3>& line : curve.lines) {
            if (line.front() == line.back()) {
                sights.insert(sights.end(), line.begin(), line.end());
                continue;
            }
            for (const Vec3& end : {line.front(), line.back()}) {
                if (is_on_rim(end)) glimpse.is_bounded = false;
                if (!is_on_rim(end) && may_end) glimpse.turns.push_back(end);
            }
            for (const Vec3& direction : directions) add_turns(line, direction, blur * ball.radius, glimpse.turns);
        }
    }
    return glimpse;
}

std::vector<Vec3> points_of(const Glimpse& glimpse) {
    std::vector<Vec3> points = glimpse.sights;
    points.insert(points.end(), glimpse.turns.begin(), glimpse.turns.end());
    if (!glimpse.is_bounded) return points;
    for (const TracedCurve& curve : glimpse.curves.pieces) {
        for (const std::vector<Vec3>& line : curve.lines) points.insert(points.end(), line.begin(), line.end());
    }
    return points;
}

// A curve without turns is shown where it comes closest to the others, or to `center`.
void add_footholds(const TracedCurves& curves, Vec3 center, std::vector<Vec3>& points) {
    if (!points.empty()) center = middle(points);
    for (const TracedCurve& curve : curves.pieces) {
        std::optional<Vec3> nearest;
        for (const std::vector<Vec3>& line : curve.lines) {
            for (std::size_t i = 1; i < line.size(); ++i) {
                const Vec3 foot = singular::nearest_on_segment(center, line[i - 1], line[i]);
                if (!nearest || glm::distance(foot, center) < glm::distance(*nearest, center)) nearest = foot;
            }
        }
        if (nearest) points.push_back(*nearest);
    }
}

// Where to look first, and how far out there may be more.
struct Proposal {
    Ball near;
    double far_radius = 0;
    double usual_radius = scale_free_radius;
};

Proposal propose(const Model& model, const Scene& scene, const std::stop_token& stop) {
    Subject subject(stop);
    for (const CurvePiece& piece : model.curve_pieces) {
        for (std::size_t i = 0; i + (scene.flat ? 1 : 0) < piece.equations.size(); ++i) {
            subject.add(piece.equations[i].odd.expanded);
            subject.add(piece.equations[i].even.expanded);
        }
    }
    Survey found = survey(subject);
    std::vector<Vec3> landmarks = positions(found.landmarks), musts = found.singular_points;
    musts.insert(musts.end(), found.footholds.begin(), found.footholds.end());
    Vec3 center = found.core.center;
    if (scene.flat) {
        center.z = 0;
        for (std::vector<Vec3>* points : {&landmarks, &musts}) {
            for (Vec3& point : *points) point.z = 0;
        }
    }
    const auto reach_of = [&](const std::vector<Vec3>& points) { return points.empty() ? 0 : reach(points, center); };
    double near = std::max(6 * found.core.radius, 2 * reach_of(musts));
    double far = 1.5 * reach_of(landmarks);
    if (found.bound) {
        near = 1.2 * (found.bound->radius + glm::distance(found.bound->center, center));
        far = 0;
    } else if (!scene.flat || model.curve_pieces.size() > 1 || model.curve_pieces[0].equations.size() > 2) {
        far = std::max(far, 32 * near);  // Two surfaces can meet far from where either bends.
    }
    const glm::dmat3 inverse = glm::inverse(scene.transform.matrix);
    const double stretch = greatest_stretch(inverse);
    return {{inverse * (center - scene.transform.offset), stretch * near},
            stretch * far,
            stretch * scale_free_radius * found.core.radius};
}

bool is_traceable(const Ball& ball) {
    return ball.radius > 1e-11 * glm::length(ball.center) && ball.radius > 1e-80 && ball.radius < 1e80;
}

}  // namespace

TracedCurves sketch_curves(const Model& model, const Scene& scene, const std::stop_token& stop) {
    return trace_curves(
        model, scene,
        {.magnification = coarse, .most_leaves = 20'000, .budget = std::chrono::seconds{3}, .stop = stop});
}

std::optional<CurveExtent> find_curve_extent(const Model& model, const Scene& scene, const std::stop_token& stop) {
    if (model.curve_pieces.empty()) return std::nullopt;
    const auto [near, far_radius, usual_radius] = propose(model, scene, stop);
    if (!is_traceable(near)) return std::nullopt;
    Glimpse best = glimpse_of(model, scene, near, stop);
    std::vector<Vec3> outliers;
    int retreats = 0;
    for (Ball far{near.center, far_radius}; far.radius > near.radius && is_traceable(far); far.radius /= retreat) {
        Glimpse wide = glimpse_of(model, scene, far, stop);
        const bool is_complete = wide.curves.complete;
        if (best.curves.empty() || (is_complete && wide.is_bounded && !wide.curves.empty() && !best.is_bounded)) {
            best = std::move(wide);
        } else {
            const double beyond = std::max(near.radius, 2 * blur * far.radius);
            std::ranges::copy_if(wide.sights, std::back_inserter(outliers),
                                 [&](const Vec3& point) { return glm::distance(point, far.center) > beyond; });
        }
        if (is_complete || ++retreats > most_retreats) break;
    }
    if (best.curves.empty()) return std::nullopt;

    // Closer looks, while what matters is a small part of the ball.
    const bool is_bounded = best.is_bounded;
    std::vector<Vec3> points = points_of(best);
    for (int round = 0; round < 3 && !points.empty() && outliers.empty(); ++round) {
        const Vec3 center = middle(points);
        const Ball closer{center, 4 * reach(points, center) + 4 * blur * best.ball.radius};
        const bool is_scale_free = !is_bounded && closer.radius < usual_radius / 4;
        if (closer.radius > best.ball.radius / 4 || is_scale_free || !is_traceable(closer)) break;
        Glimpse next = glimpse_of(model, scene, closer, stop);
        if (points_of(next).empty()) break;
        best = std::move(next);
        points = points_of(best);
    }
    points.insert(points.end(), outliers.begin(), outliers.end());

    CurveExtent extent{.points = std::move(points), .is_bounded = is_bounded};
    // A few turns need more of the curve round them than a whole oval does.
    if (!is_bounded) extent.margin = 1.5 + 2.7 / std::max(3.0, static_cast<double>(extent.points.size()));
    add_footholds(best.curves, near.center, extent.points);
    if (reach(extent.points, extent.points[0]) < blur * best.ball.radius) extent.least_radius = usual_radius;
    return extent;
}

}  // namespace zeroset::geometry
