#include "app/api/camera_control.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace zeroset {
namespace {

constexpr double turn_per_picture = 4;  // Radians, for a drag across the shorter side.
constexpr double steepest_view = 1.56;  // Radians from the level, while z stays up.
constexpr double widest_view = 1000;    // Clip radii.

bool is_perspective(const Camera& camera) { return camera.projection == Camera::Projection::perspective; }
double height_per_depth(const Camera& camera) { return 2 * std::tan(glm::radians(camera.fov) / 2); }
double target_distance(const Camera& camera) { return glm::distance(camera.position, camera.target); }
double largest_coordinate(const Vec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }
Pixel middle_of(Size size) { return Pixel{size.width, size.height} / 2.0; }

Vec3 across_view(const Camera& camera, Pixel offset) {
    const CameraAxes axes = axes_of(camera);
    return offset.x * axes.right - offset.y * axes.up;
}

glm::dquat orientation_of(const Camera& camera) {
    const CameraAxes axes = axes_of(camera);
    return glm::quat_cast(glm::dmat3{axes.right, axes.up, -axes.forward});
}

// Near the origin doubles never run out, but the surface's own coefficients do: hence the clip region's share.
double least_pixel_span(const Camera& camera, const Clip& clip) {
    const double magnitude =
        std::max({largest_coordinate(camera.position), largest_coordinate(camera.target), clip.radius / 1024});
    return least_ulps_per_pixel * (std::nextafter(magnitude, std::numeric_limits<double>::infinity()) - magnitude);
}

Camera scaled_about(Camera camera, const Vec3& anchor, double scale) {
    if (is_perspective(camera)) {
        camera.position = anchor + (camera.position - anchor) * scale;
        camera.target = anchor + (camera.target - anchor) * scale;
        return camera;
    }
    const CameraAxes axes = axes_of(camera);
    const Vec3 offset = anchor - camera.target;
    const Vec3 shift = (offset - axes.forward * glm::dot(offset, axes.forward)) * (1 - scale);
    camera.position += shift;
    camera.target += shift;
    camera.height *= scale;
    return camera;
}

Camera with_target_as_deep_as(Camera camera, const Vec3& point) {
    const Vec3 forward = axes_of(camera).forward;
    const double depth = glm::dot(point - camera.position, forward);
    if (depth > target_distance(camera) / 1000) camera.target = camera.position + forward * depth;
    return camera;
}

}  // namespace

Camera uncropped(Camera camera, Size size) {
    if (size.width < size.height) camera.fit_shorter_side = true;
    return camera;
}

CameraAxes axes_of(const Camera& camera) {
    const Vec3 forward = glm::normalize(camera.target - camera.position);
    const Vec3 right = glm::normalize(glm::cross(forward, camera.up));
    return {right, glm::cross(right, forward), forward};
}

double view_height(const Camera& camera) {
    return is_perspective(camera) ? target_distance(camera) * height_per_depth(camera) : camera.height;
}

double pixel_span(const Camera& camera, Size size) {
    const int side = std::min(size.width, size.height);
    return view_height(camera) / std::max(1, camera.centers_on_edge ? side - 1 : side);
}

Vec3 point_at_target_depth(const Camera& camera, Size size, Pixel pixel) {
    return camera.target + across_view(camera, pixel - middle_of(size)) * pixel_span(camera, size);
}

std::optional<Pixel> project(const Camera& camera, Size size, const Vec3& point) {
    const CameraAxes axes = axes_of(camera);
    const Vec3 offset = point - camera.position;
    const double depth = glm::dot(offset, axes.forward);
    if (depth <= 0) return std::nullopt;
    const double span = pixel_span(camera, size) * (is_perspective(camera) ? depth / target_distance(camera) : 1);
    return middle_of(size) + Pixel{glm::dot(offset, axes.right), -glm::dot(offset, axes.up)} / span;
}

Vec3 dragged_direction(const Vec3& direction, const Camera& camera, Size size, Pixel drag) {
    if (drag == Pixel{0}) return direction;
    const Vec3 axis = glm::normalize(glm::cross(across_view(camera, drag), axes_of(camera).forward));
    const double angle = turn_per_picture * glm::length(drag) / std::max(1, std::min(size.width, size.height));
    return glm::angleAxis(angle, axis) * direction;
}

Camera turned(Camera camera, Size size, Pixel drag) {
    if (drag == Pixel{0}) return camera;
    const Vec3 up = dragged_direction(axes_of(camera).up, camera, size, -drag);
    camera.position = camera.target + dragged_direction(camera.position - camera.target, camera, size, -drag);
    camera.up = up;
    return camera;
}

Camera turned_upright(Camera camera, Size size, Pixel drag) {
    const CameraAxes axes = axes_of(camera);
    const Pixel turn = drag * (turn_per_picture / std::max(1, std::min(size.width, size.height)));
    // From above a pole, only the picture's own right says which way the camera faces.
    const double level = std::hypot(axes.forward.x, axes.forward.y);
    const Pixel outward = level > 1e-6 ? -Pixel{axes.forward} : Pixel{axes.right.y, -axes.right.x};
    const double longitude = std::atan2(outward.y, outward.x) - turn.x;
    const double latitude = std::clamp(std::atan2(-axes.forward.z, level) + turn.y, -steepest_view, steepest_view);
    const double across = std::cos(latitude);
    return seen_from(camera, {across * std::cos(longitude), across * std::sin(longitude), std::sin(latitude)});
}

Camera panned(Camera camera, Size size, Pixel drag) {
    const Vec3 shift = across_view(camera, drag) * pixel_span(camera, size);
    camera.position -= shift;
    camera.target -= shift;
    return camera;
}

Zoom zoomed(const Camera& camera, const Clip& clip, Size size, const Vec3& anchor, double factor) {
    if (factor < 1) {
        const double room = std::max(1.0, widest_view * clip.radius / view_height(camera));
        return {room == 1 ? camera : scaled_about(camera, anchor, std::min(1 / factor, room)),
                room < 1 / factor ? Zoom::Limit::distance : Zoom::Limit::none};
    }
    // While the whole surface shows, it should turn about its middle; in a close-up, about what is being looked at.
    const bool close = view_height(camera) < clip.radius;
    const Camera from = close ? with_target_as_deep_as(camera, anchor) : camera;
    const Camera to = scaled_about(from, anchor, 1 / factor);
    if (!(pixel_span(to, size) >= least_pixel_span(to, clip))) return {camera, Zoom::Limit::precision};
    return {to};
}

Camera close_up(Camera camera, const Vec3& point, double height) {
    camera.position = point - axes_of(camera).forward * (height / height_per_depth(camera));
    camera.target = point;
    if (!is_perspective(camera)) camera.height = height;
    return camera;
}

Camera seen_from(Camera camera, const Vec3& direction) {
    camera.position = camera.target + glm::normalize(direction) * target_distance(camera);
    camera.up = direction.x == 0 && direction.y == 0 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    return camera;
}

Camera with_projection(Camera camera, Camera::Projection projection) {
    if (camera.projection == projection) return camera;
    const double height = view_height(camera);
    camera.projection = projection;
    return close_up(camera, camera.target, height);
}

Camera camera_between(const Camera& from, const Camera& to, double time) {
    if (time >= 1) return to;
    const double eased = time * time * (3 - 2 * time);
    const auto geometric = [eased](double a, double b) { return a * std::pow(b / a, eased); };
    const double start = view_height(from);
    const double end = view_height(to);
    const double height = geometric(start, end);
    // The target moves in step with the view's size, so that the nearer end stays in the picture at any zoom.
    const double way = std::abs(end - start) > 0.01 * start ? (height - start) / (end - start) : eased;
    const glm::dquat orientation = glm::slerp(orientation_of(from), orientation_of(to), eased);

    Camera camera = to;
    camera.target = from.target + (to.target - from.target) * way;
    camera.position = camera.target + orientation * Vec3{0, 0, geometric(target_distance(from), target_distance(to))};
    camera.up = orientation * Vec3{0, 1, 0};
    camera.height = height;
    return camera;
}

}  // namespace zeroset
