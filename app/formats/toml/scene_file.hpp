#pragma once

#include "app/formats/toml/tree.hpp"
#include "app/scene/loaded_scene.hpp"

// What reading, writing and updating scene files share.
namespace zeroset {

inline constexpr int scene_version = 1;

// Checks each value's type, but not whether the values make a picture.
LoadedScene scene_from_toml(const TomlDocument& document);

// The same onto a scene that is there already. Nothing is required of what exists, and an unknown key is an error.
// In place of a list or a vector, the document may have a table that is not inline, with an entry's index for its key.
void amend_from_toml(const TomlDocument& document, LoadedScene& loaded);

// The scene with every key spelt out, defaults too.
TomlNode every_key_of(const Scene& scene);
// The same, without the keys that the source left to framing, which have no value yet.
TomlNode every_settled_key_of(const LoadedScene& loaded);
// Every key that can be asked for: also presets that fit, keys for both sides, and as `unset` those without a value.
TomlNode every_readable_key_of(const Scene& scene, const std::optional<Size>& size);

}  // namespace zeroset
