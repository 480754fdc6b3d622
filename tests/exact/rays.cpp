#include "tests/exact/rays.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace zeroset::exact {
namespace {

// Keeps the distances t with rate * t <= room.
void limit(Span& span, Wide rate, Wide room) {
    if (rate > 0) span.far = std::min(span.far, room / rate);
    if (rate < 0) span.near = std::max(span.near, room / rate);
    if (rate == 0 && room < 0) span.far = -1;
}

}  // namespace

View::View(const Camera& camera, Size size)
    : perspective{camera.projection == Camera::Projection::perspective},
      position{camera.position},
      forward{glm::normalize(WideVector{camera.target} - position)},
      size_{size} {
    const Wide extent = perspective ? 2 * std::tan(camera.fov * std::numbers::pi_v<Wide> / 360) : camera.height;
    const int side = camera.fit_shorter_side ? std::min(size.width, size.height) : size.height;
    pitch = extent / (camera.centers_on_edge && side > 1 ? side - 1 : side);
    const WideVector right = glm::normalize(glm::cross(forward, WideVector{camera.up}));
    across = right * pitch;
    down = glm::cross(forward, right) * pitch;
}

Ray View::ray(double x, double y) const {
    const WideVector offset = (x - size_.width / 2.0L) * across + (y - size_.height / 2.0L) * down;
    return perspective ? Ray{position, glm::normalize(forward + offset)} : Ray{position + offset, forward};
}

std::optional<Span> clip_ray(const Ray& ray, const Clip& clip) {
    const WideVector origin = ray.origin - WideVector{clip.center};
    const Wide radius = clip.radius;
    Span span{0, std::numeric_limits<Wide>::infinity()};
    if (clip.shape == Clip::Shape::sphere) {
        // From the point of closest approach, since the quadratic's discriminant cancels for a far camera.
        const Wide middle = -glm::dot(origin, ray.direction);
        const Wide miss = glm::length(origin + middle * ray.direction);
        if (miss >= radius) return std::nullopt;
        const Wide half = std::sqrt((radius - miss) * (radius + miss));
        span = {std::max(0.0L, middle - half), middle + half};
    } else {
        for (int axis = 0; axis < 3; ++axis) {
            limit(span, ray.direction[axis], radius * clip.proportions[axis] - origin[axis]);
            limit(span, -ray.direction[axis], radius * clip.proportions[axis] + origin[axis]);
        }
    }
    if (clip.cut) {
        const WideVector normal = glm::normalize(WideVector{clip.cut->normal});
        limit(span, glm::dot(normal, ray.direction), clip.cut->offset - glm::dot(normal, origin));
    }
    return span.near < span.far ? std::optional{span} : std::nullopt;
}

}  // namespace zeroset::exact
