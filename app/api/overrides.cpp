#include "app/api/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/base/text.hpp"
#include "app/formats/toml/setting.hpp"
#include "app/scene/pasted.hpp"

namespace zeroset {
namespace {

// Keeps the camera's distance. Seen along `up`, as from straight above, the picture has y upwards, or else z.
void look_from(Camera& camera, const Vec3& view) {
    const double largest = std::max({std::abs(view.x), std::abs(view.y), std::abs(view.z)});
    if (!(largest > 0)) throw InputError("--view is a direction, so it must not be 0,0,0");
    const Vec3 backward = glm::normalize(view / largest);
    camera.position = camera.target + glm::distance(camera.position, camera.target) * backward;
    if (glm::length(glm::cross(backward, glm::normalize(camera.up))) < 1e-9) {
        camera.up = std::abs(backward.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
    }
}

}  // namespace

void apply_overrides(LoadedScene& loaded, const Overrides& overrides) {
    for (std::size_t i = 0; i < overrides.more_surfaces.size(); ++i) {
        add_listed_surfaces(loaded.scene, {overrides.more_surfaces[i], {fmt::format("formula {}", i + 2), 1, 1}});
    }
    for (const std::string& key : overrides.keys) {
        try {
            set_key(loaded, key);
        } catch (const InputError& error) {
            throw InputError(fmt::format("--with {}: {}", in_quotes(key), error.cause()));
        }
    }
    if (overrides.radius) loaded.scene.clip.radius = *overrides.radius;
    if (overrides.center) loaded.scene.clip.center = *overrides.center;
    loaded.has_clip = loaded.has_clip || overrides.radius;
    loaded.has_center = loaded.has_center || loaded.has_clip || overrides.center;
    loaded.scene.singular_points = std::max(loaded.scene.singular_points, overrides.singular_points);
    if (overrides.view) look_from(loaded.scene.camera, *overrides.view);
}

}  // namespace zeroset
