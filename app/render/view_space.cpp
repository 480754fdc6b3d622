#include "app/render/view_space.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

#include "kernels/math/double_double.hpp"

namespace zeroset {
namespace {

V3<DoubleDouble> precise(const Vec3& v) { return {{v.x, 0}, {v.y, 0}, {v.z, 0}}; }
Vec3 rounded(const V3<DoubleDouble>& v) { return {v.x.high, v.y.high, v.z.high}; }

Vec3 direction_of(const Vec3& v) { return v / std::hypot(v.x, v.y, v.z); }

double bounding_radius(const Clip& clip) { return clip.shape == Clip::Shape::box ? glm::length(clip.proportions) : 1; }

// Keeps dot(outward, q) <= offset.
void add_plane(ClipRegion<double>& clip, const V3d& outward, double offset) {
    const double length = std::hypot(outward.x, outward.y, outward.z);
    const double reach = length * clip.radius;
    const double room = offset - dot(outward, clip.center);
    if (room >= 1.001 * reach) return;
    if (room < -reach) {
        clip.radius = 0;
    } else if (clip.plane_count < max_planes) {
        clip.planes[clip.plane_count++] = {outward * (1 / length), offset / length};
    }
}

template <class T>
ClipRegion<T> grown(const ClipRegion<double>& clip, double margin) {
    ClipRegion<T> result{
        clip.center.as<T>(), static_cast<T>(clip.radius > 0 ? clip.radius + margin : 0), clip.plane_count, {}};
    for (int i = 0; i < clip.plane_count; ++i) {
        result.planes[i] = {clip.planes[i].normal.as<T>(), static_cast<T>(clip.planes[i].offset + margin)};
    }
    return result;
}

}  // namespace

ViewSpace::ViewSpace(const Scene& scene, Size size, double x, double y) : scene_(scene), unit_(scene.clip.radius) {
    const Camera& camera = scene.camera;
    const Vec3 forward = direction_of(camera.target - camera.position);
    const Vec3 right = direction_of(glm::cross(forward, camera.up));
    axes_ = {right, glm::cross(forward, right), forward};
    lead_ = std::max(
        0.0, glm::dot(forward, scene.clip.center - camera.position) - 1.05 * bounding_radius(scene.clip) * unit_);
    origin_ = precise(camera.position) + precise(forward) * DoubleDouble{lead_, 0};

    const int side = camera.fit_shorter_side ? std::min(size.width, size.height) : size.height;
    const double pixels = camera.centers_on_edge ? std::max(side - 1, 1) : side;
    if (camera.projection == Camera::Projection::perspective) {
        view_.spread = 2 * std::tan(glm::radians(camera.fov) / 2) / pixels;
        view_.pixel = view_.spread * lead_ / unit_;
    } else {
        view_.pixel = camera.height / pixels / unit_;
    }
    view_.shift_x = x - size.width / 2.0;
    view_.shift_y = y - size.height / 2.0;
}

ViewSpace ViewSpace::advanced(double z) const {
    ViewSpace moved = *this;
    moved.lead_ += z * unit_;
    moved.origin_ = origin_ + precise(axes_[2]) * DoubleDouble{z * unit_, 0};
    moved.view_.pixel = view_.pixel_at(z);
    return moved;
}

V3d ViewSpace::from_scene(const Vec3& point) const { return to_v3(rounded(precise(point) - origin_) * axes_ / unit_); }

Vec3 ViewSpace::direction_to_scene(const V3d& direction) const { return axes_ * to_vec3(direction); }

Vec3 ViewSpace::to_scene(const V3d& point) const {
    return rounded(origin_ + precise(direction_to_scene(point) * unit_));
}

V3d ViewSpace::from_camera(const Vec3& point) const { return V3d{point.x, -point.y, -point.z - lead_} * (1 / unit_); }

double ViewSpace::distance_along_ray(int column, int row, double z) const {
    const double across = (column + view_.shift_x) * view_.spread;
    const double down = (row + view_.shift_y) * view_.spread;
    return (lead_ + z * unit_) * std::sqrt(1 + across * across + down * down);
}

Affine ViewSpace::map_to_program(const ProgramSpace& space) const {
    const glm::dmat3 linear = scene_.transform.matrix * axes_ * unit_;
    const glm::dmat3& matrix = scene_.transform.matrix;
    Vec3 offset =
        rounded(precise(matrix[0]) * origin_.x + precise(matrix[1]) * origin_.y + precise(matrix[2]) * origin_.z +
                precise(scene_.transform.offset) - precise({space.center[0], space.center[1], space.center[2]}));
    Affine map{};
    for (int axis = 0; axis < 3; ++axis) {
        map.row[axis] = V3d{linear[0][axis], linear[1][axis], linear[2][axis]} * std::ldexp(1.0, -space.exponent[axis]);
        offset[axis] = std::ldexp(offset[axis], -space.exponent[axis]);
    }
    map.offset = to_v3(offset);
    return map;
}

ClipRegion<double> ViewSpace::clip_region(const Geometry& geometry, const Affine& to_program) const {
    ClipRegion<double> clip{from_scene(scene_.clip.center), bounding_radius(scene_.clip), 0, {}};
    const auto add_scene_plane = [&](const Vec3& outward, double distance) {
        const V3d normal = to_v3(outward * axes_);
        add_plane(clip, normal, dot(normal, clip.center) + distance);
    };
    if (scene_.clip.shape == Clip::Shape::box) {
        for (int face = 0; face < 6; ++face)
            add_scene_plane(glm::dmat3(face < 3 ? 1 : -1)[face % 3], scene_.clip.proportions[face % 3]);
    }
    if (const auto& cut = scene_.clip.cut) add_scene_plane(direction_of(cut->normal), cut->offset / unit_);
    for (const auto& [gradient, constant] : geometry.linear_inequalities) {
        add_plane(clip, to_program.transposed(gradient) * -1, dot(gradient, to_program.offset) + constant);
    }
    return clip;
}

Viewport ViewSpace::viewport(const Geometry& geometry, const PixelRect& area) const {
    Viewport port{};
    port.area = area;
    const Affine to_program = map_to_program(geometry.space);
    const ClipRegion<double> clip = clip_region(geometry, to_program);

    // Ties go one way for the whole picture: a sheet on the clip boundary is drawn, and one through the camera is not.
    const double slack = std::clamp(1e-4 * view_.pixel_at(std::abs(clip.center.z)), 0x1p-47, 0x1p-36);
    port.clip = grown<double>(clip, slack);
    port.float_clip = grown<float>(clip, clip_margin);
    const V3d& origin = to_program.offset;
    port.view = view_;
    port.view.near = lead_ > 0 ? 0 : 0x1p-44 * (std::hypot(origin.x, origin.y, origin.z) + 1e4 * view_.pixel) + 1e-30;

    const auto narrow = [](double value) { return static_cast<float>(value); };
    port.float_view = {narrow(view_.shift_x), narrow(view_.shift_y), narrow(view_.pixel), narrow(view_.spread),
                       narrow(port.view.near)};
    return port;
}

}  // namespace zeroset
