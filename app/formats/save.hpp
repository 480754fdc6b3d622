#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/scene/loaded_scene.hpp"

namespace zeroset {

inline constexpr int scene_version = 1;

// read_toml() gives back an equal scene.
std::string to_toml(const Scene& scene, const std::optional<SuggestedSize>& size = {});

// `original` changed to describe `scene`, with its comments and unknown keys kept; nothing if that cannot be done.
std::optional<std::string> update_toml(std::string_view original, const Scene& scene);

// Writes a new file, or replaces the old one whatever it held. Atomic; throws std::runtime_error.
void save_scene_as(const Scene& scene, const std::string& path, const std::optional<SuggestedSize>& size = {});

enum class SaveResult { saved, needs_new_name };

// Saves over the file that the scene came from, keeping its comments and unknown keys. If something in it would be
// lost, as with a file of another format, the file is left alone. Atomic; throws std::runtime_error.
[[nodiscard]] SaveResult save_scene(const Scene& scene, const std::string& path);

}  // namespace zeroset
