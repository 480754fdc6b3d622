#include "app/api/flat_view.hpp"

#include <algorithm>

namespace zeroset {

bool looks_from_above(const Camera& camera) {
    return camera.projection == Camera::Projection::orthographic && camera.position.x == camera.target.x &&
           camera.position.y == camera.target.y && camera.position.z > camera.target.z;
}

Camera camera_above(const Clip& clip) {
    constexpr double height_in_radii = 2.35;  // So that the region fills 85% of the shorter side.
    const Vec3 sides = clip.shape == Clip::Shape::box ? clip.proportions : Vec3{1};
    return {.position = clip.center + Vec3{0, 0, 4 * clip.radius},
            .target = clip.center,
            .up = {0, 1, 0},
            .projection = Camera::Projection::orthographic,
            .height = height_in_radii * clip.radius * std::max(sides.x, sides.y),
            .fit_shorter_side = true};
}

Clip carried_along(Clip clip, const Camera& from, const Camera& to) {
    const double factor = to.height / from.height;
    const Vec3 center = to.target + factor * (clip.center - from.target);
    clip.center = {center.x, center.y, factor * clip.center.z};
    clip.radius *= factor;
    return clip;
}

}  // namespace zeroset
