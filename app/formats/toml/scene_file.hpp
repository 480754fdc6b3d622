#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/formats/toml/tree.hpp"
#include "app/scene/loaded_scene.hpp"

// What reading, writing and updating scene files share.
namespace zeroset {

// In the order of the enumerations.
inline const std::vector<std::string> shape_names{"sphere", "box"};
inline const std::vector<std::string> projection_names{"perspective", "orthographic"};
inline const std::vector<std::string> shading_names{"modern", "classic"};

// Like "color", each key sets both sides, and has a "front_" and a "back_" form that sets one.
inline constexpr std::array<std::pair<const char*, double Material::*>, 4> material_numbers{{
    {"ambient", &Material::ambient},
    {"diffuse", &Material::diffuse},
    {"specular", &Material::specular},
    {"shininess", &Material::shininess},
}};

// Checks each value's type, but not whether the values make a picture.
LoadedScene scene_from_toml(const TomlDocument& document);

enum class TomlDetail { concise, every_key };
TomlNode toml_from_scene(const Scene& scene, const std::optional<SuggestedSize>& size, TomlDetail detail);

}  // namespace zeroset
