#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// What a user asks for on top of a scene's source. It wins over the source, and framing keeps it.
struct Overrides {
    std::vector<std::string> keys = {};  // Each "KEY=VALUE", as given to --with. The rest is applied after them.
    std::optional<double> radius = {};   // Of the clip region.
    std::optional<Vec3> center = {};
    std::optional<Vec3> view = {};                // The direction from the target to the camera.
    std::vector<std::string> more_surfaces = {};  // Formulas, which are added first.
    Scene::SingularPoints singular_points = Scene::SingularPoints::hidden;  // At least this much is shown.
    bool operator==(const Overrides&) const = default;
};

// Throws InputError.
void apply_overrides(LoadedScene& loaded, const Overrides& overrides);

}  // namespace zeroset
