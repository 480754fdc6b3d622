#pragma once

#include <optional>
#include <string>

#include "app/formats/toml/writer.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

// Writes a new file, or replaces the old one whatever it held. Atomic; throws std::runtime_error.
void save_scene_as(const Scene& scene, const std::string& path, const std::optional<Size>& size = {});

enum class SaveResult { saved, needs_new_name };

// Saves over the file that the scene came from, keeping its comments and unknown keys. If something in it would be
// lost, as with a file of another format, the file is left alone. Atomic; throws std::runtime_error.
[[nodiscard]] SaveResult save_scene(const Scene& scene, const std::string& path);

}  // namespace zeroset
