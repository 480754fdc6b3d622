#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "app/base/size.hpp"
#include "app/scene/scene.hpp"

// How gestures move the camera. Places in the picture are in pixels from its top left corner.
namespace zeroset {

using Pixel = glm::dvec2;

struct CameraAxes {
    Vec3 right;
    Vec3 up;
    Vec3 forward;
};

// In a picture that is taller than wide, the view's height spans the width instead, so that nothing is cropped.
Camera uncropped(Camera camera, Size size);

CameraAxes axes_of(const Camera& camera);
double view_height(const Camera& camera);            // In scene units, at the target.
double pixel_span(const Camera& camera, Size size);  // The same for one pixel of an uncropped view.

// The point under `pixel` that is as deep as the target.
Vec3 point_at_target_depth(const Camera& camera, Size size, Pixel pixel);
// Nothing for a point behind the camera.
std::optional<Pixel> project(const Camera& camera, Size size, const Vec3& point);

// A direction turned as if it were on a ball that is dragged by `drag`.
Vec3 dragged_direction(const Vec3& direction, const Camera& camera, Size size, Pixel drag);
// The scene follows the pointer, turning about the target or sliding across the view.
Camera turned(Camera camera, Size size, Pixel drag);
Camera turned_upright(Camera camera, Size size, Pixel drag);  // With z up, and never over a pole.
Camera panned(Camera camera, Size size, Pixel drag);

inline constexpr double least_ulps_per_pixel = 1000;

struct Zoom {
    enum class Limit { none, precision, distance };
    Camera camera;
    Limit limit = Limit::none;  // What stopped it short.
};

// Magnifies by `factor`, keeping `anchor` where it is in the picture.
Zoom zoomed(const Camera& camera, const Clip& clip, Size size, const Vec3& anchor, double factor);

// Looks at `point` from the same direction, with `height` scene units in view.
Camera close_up(Camera camera, const Vec3& point, double height);
// Looks at the same target from `direction`, with z up; or with y up, along z.
Camera seen_from(Camera camera, const Vec3& direction);
// Keeps the size of what is at the target.
Camera with_projection(Camera camera, Camera::Projection projection);
// On a smooth flight, for `time` from 0 to 1. Gives exactly `to` at 1.
Camera camera_between(const Camera& from, const Camera& to, double time);

}  // namespace zeroset
