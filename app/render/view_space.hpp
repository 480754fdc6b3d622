#pragma once

#include <glm/mat3x3.hpp>

#include "app/compile/geometry.hpp"
#include "app/render/renderer.hpp"
#include "kernels/view/viewport.hpp"

namespace zeroset {

inline V3d to_v3(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 to_vec3(const V3d& v) { return {v.x, v.y, v.z}; }

// The kernels' coordinates for one camera and picture size; see kernels/field/field.hpp.
class ViewSpace {
public:
    // Pixel (i, j)'s ray goes through the picture's point (i + x, j + y).
    ViewSpace(const Scene& scene, Size size, double x = 0.5, double y = 0.5);

    ViewSpace advanced(double z) const;  // The same rays, with the origin moved along the axis to this depth.

    Viewport viewport(const Geometry& geometry, const PixelRect& area) const;
    Affine map_to_program(const ProgramSpace& space) const;

    const View<double>& view() const { return view_; }
    V3d from_scene(const Vec3& point) const;
    Vec3 to_scene(const V3d& point) const;
    Vec3 direction_to_scene(const V3d& direction) const;
    V3d from_camera(const Vec3& point) const;  // In the sense of Light.
    // From the camera, or its plane, to the point at `z` on a pixel's ray.
    double distance_along_ray(int column, int row, double z) const;

private:
    ClipRegion<double> clip_region(const Geometry& geometry, const Affine& to_program) const;

    const Scene& scene_;
    glm::dmat3 axes_{1};         // Right, down and forward.
    double unit_;                // In scene units.
    double lead_ = 0;            // From the camera to the origin, in scene units.
    V3<DoubleDouble> origin_{};  // A deep zoom needs more of its digits than a double has.
    View<double> view_{};
};

}  // namespace zeroset
