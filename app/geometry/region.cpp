#include "app/geometry/region.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace zeroset::geometry {
namespace {

// A point this close to the region's boundary is inside, wherever rounding has put it.
constexpr double slack = 1e-12;

}  // namespace

Region::Region(const Scene& scene, const std::vector<Form>& inequalities)
    : clip_(scene.clip), inequalities_(inequalities) {
    glm::dmat3 rows = glm::transpose(scene.transform.matrix);
    for (int axis = 0; axis < 3; ++axis) {
        origin_[axis] = Rational::shortest_decimal(scene.transform.offset[axis]);
        for (int i = 0; i < 3; ++i) {
            origin_[axis] =
                origin_[axis] + Rational::shortest_decimal(rows[axis][i]) * Rational::shortest_decimal(clip_.center[i]);
        }
        const Vec3 row = glm::abs(rows[axis]);
        const double extent = clip_.shape == Clip::Shape::box ? row.x + row.y + row.z : std::hypot(row.x, row.y, row.z);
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
    return (clip_.shape == Clip::Shape::box ? std::max({gap.x, gap.y, gap.z}) : glm::length(gap)) <= 1 + slack;
}

bool Region::contains(const Vec3& point) const {
    if (!may_meet({point, Vec3{0}})) return false;
    if (clip_.cut &&
        glm::dot(glm::normalize(clip_.cut->normal), to_clip_ * point) > clip_.cut->offset / clip_.radius + slack) {
        return false;
    }
    return std::all_of(inequalities_.begin(), inequalities_.end(),
                       [&](const Form& inequality) { return satisfies(inequality.expanded, point); });
}

bool Region::satisfies(const Polynomial& inequality, const Vec3& point) const {
    const auto holds_at = [&](const Vec3& nearby) {
        std::array<Rational, 3> exact;
        for (int axis = 0; axis < 3; ++axis) {
            exact[axis] = origin_[axis] + Rational::from_double(scale_[axis] * nearby[axis]);
        }
        return inequality.evaluate(exact).sign() >= 0;
    };
    const glm::dmat3 nudges{slack};
    for (int axis = 0; axis < 3; ++axis) {
        if (holds_at(point + nudges[axis]) || holds_at(point - nudges[axis])) return true;
    }
    return holds_at(point);
}

}  // namespace zeroset::geometry
