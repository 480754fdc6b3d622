#include "app/geometry/region.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace zeroset::geometry {
namespace {

// A point this close to the region's boundary is inside, wherever rounding has put it.
constexpr double slack = 1e-12;

}  // namespace

Region::Region(const Scene& scene, const std::vector<Form>& inequalities, std::vector<Form> poles)
    : clip_(scene.clip), inequalities_(inequalities), poles_(std::move(poles)) {
    glm::dmat3 rows = glm::transpose(scene.transform.matrix);
    for (int axis = 0; axis < 3; ++axis) {
        origin_[axis] = Rational::shortest_decimal(scene.transform.offset[axis]);
        for (int i = 0; i < 3; ++i) {
            origin_[axis] =
                origin_[axis] + Rational::shortest_decimal(rows[axis][i]) * Rational::shortest_decimal(clip_.center[i]);
        }
        const Vec3 row = glm::abs(rows[axis]);
        const double extent =
            clip_.shape == Clip::Shape::box ? glm::dot(row, clip_.proportions) : std::hypot(row.x, row.y, row.z);
        scale_[axis] = extent * clip_.radius;
        rows[axis] /= extent;
    }
    to_clip_ = glm::inverse(glm::transpose(rows));
}

Vec3 Region::to_scene(const Vec3& point) const {
    // What Newton's method leaves of a coordinate that is 0 would only clutter the output.
    const Vec3 cleaned = point * Vec3{glm::greaterThan(glm::abs(point), Vec3{1e-15})};
    return clip_.center + clip_.radius * (to_clip_ * cleaned);
}

bool Region::is_degenerate() const {
    return !std::isfinite(glm::determinant(to_clip_) + scale_.x + scale_.y + scale_.z);
}

bool Region::has_cubic_symmetry() const {
    if (clip_.shape == Clip::Shape::box && clip_.proportions != Vec3{1}) return false;
    for (int axis = 0; axis < 3; ++axis) {
        if (to_clip_[axis][(axis + 1) % 3] != 0 || to_clip_[axis][(axis + 2) % 3] != 0) {
            // A rotated ball is still a ball.
            const glm::dmat3 gram = glm::transpose(to_clip_) * to_clip_;
            const double skew = std::abs(gram[0][1]) + std::abs(gram[0][2]) + std::abs(gram[1][2]);
            return clip_.shape == Clip::Shape::sphere && skew < slack;
        }
    }
    return true;
}

bool Region::may_meet(const Box& box) const {
    Vec3 gap = glm::abs(to_clip_ * box.center);
    for (int axis = 0; axis < 3; ++axis) gap -= glm::abs(to_clip_[axis]) * box.half[axis];
    gap = glm::max(gap, 0.0);
    if (clip_.shape == Clip::Shape::box) gap /= clip_.proportions;
    return (clip_.shape == Clip::Shape::box ? std::max({gap.x, gap.y, gap.z}) : glm::length(gap)) <= 1 + slack;
}

bool Region::contains(const Vec3& point) const {
    if (!may_meet({point, Vec3{0}})) return false;
    if (clip_.cut &&
        glm::dot(glm::normalize(clip_.cut->normal), to_clip_ * point) > clip_.cut->offset / clip_.radius + slack) {
        return false;
    }
    if (std::ranges::any_of(poles_, [&](const Form& pole) { return is_zero_of(pole.expanded, point); })) return false;
    return std::all_of(inequalities_.begin(), inequalities_.end(),
                       [&](const Form& inequality) { return satisfies(inequality.expanded, point); });
}

Rational Region::value_at(const Polynomial& polynomial, const Vec3& point) const {
    std::array<Rational, 3> exact;
    for (int axis = 0; axis < 3; ++axis) {
        exact[axis] = origin_[axis] + Rational::from_double(scale_[axis] * point[axis]);
    }
    return polynomial.evaluate(exact);
}

// A point is only known to rounding, so this asks whether the pole is far smaller there than a short step away.
bool Region::is_zero_of(const Polynomial& pole, const Vec3& point) const {
    const Vec3 step{0.53e-4, 0.71e-4, 0.97e-4};
    const Rational here = 100 * value_at(pole, point);
    const Rational away = value_at(pole, point + step);
    return here * here < away * away;
}

bool Region::satisfies(const Polynomial& inequality, const Vec3& point) const {
    const auto holds_at = [&](const Vec3& nearby) { return value_at(inequality, nearby).sign() >= 0; };
    const glm::dmat3 nudges{slack};
    for (int axis = 0; axis < 3; ++axis) {
        if (holds_at(point + nudges[axis]) || holds_at(point - nudges[axis])) return true;
    }
    return holds_at(point);
}

}  // namespace zeroset::geometry
