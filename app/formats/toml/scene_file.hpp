#pragma once

#include "app/formats/toml/tree.hpp"
#include "app/scene/loaded_scene.hpp"

// What reading, writing and updating scene files share.
namespace zeroset {

inline constexpr int scene_version = 1;

// Checks each value's type, but not whether the values make a picture.
LoadedScene scene_from_toml(const TomlDocument& document);

// The scene with every key spelt out, defaults too.
TomlNode every_key_of(const Scene& scene);
// The same, without the keys that the source left to framing, which have no value yet.
TomlNode every_settled_key_of(const LoadedScene& loaded);

}  // namespace zeroset
