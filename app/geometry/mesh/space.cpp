#include "app/geometry/mesh/space.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

#include "app/base/input_error.hpp"

namespace zeroset::geometry::mesh {
namespace {

constexpr double overlap = 1.125;

Scene with_larger_clip(const Scene& given) {
    Scene scene;
    scene.surfaces.resize(1);
    scene.transform = given.transform;
    scene.clip = {given.clip.shape, given.clip.center, given.clip.radius * overlap};
    return scene;
}

}  // namespace

Space::Space(const Scene& scene, const std::stop_token& stop)
    : scene_(with_larger_clip(scene)),
      radius_(scene.clip.radius),
      region_(scene_, no_inequalities_),
      deadline_{Deadline::Time::max(), stop},
      // Off centre, so that planes of symmetry are not where boxes meet.
      cube_{{0x1.73a5p-7, 0x1.1937p-6, -0x1.85c9p-8}, Vec3{0x1.08p0}},
      to_clip_(region_.to_clip() * overlap),
      to_region_(glm::inverse(to_clip_)) {
    if (region_.is_degenerate()) throw InputError("the scene's transform flattens space, so there is nothing to mesh");
}

double Space::margin_at(const Vec3& point) const {
    const Vec3 sizes = glm::abs(point);
    const bool is_box = scene_.clip.shape == Clip::Shape::box;
    return overlap - (is_box ? std::max({sizes.x, sizes.y, sizes.z}) : glm::length(point));
}

}  // namespace zeroset::geometry::mesh
