#pragma once

#include <cstddef>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/scene/loaded_scene.hpp"
#include "app/scene/model.hpp"

// From a file or a formula to a scene. Everything here throws InputError for bad input, and prints nothing.
// The usual sequence is open_scene(load_file(path), options).
namespace zeroset {

inline constexpr std::size_t max_file_bytes = std::size_t{8} << 20;  // Pictures may be larger; their scenes may not.
inline constexpr const char* png_scene_keyword = "zeroset-scene";    // Of the iTXt chunk that holds the TOML.

// A file of any kind, told by its content and its extension; "-" is standard input. No algebra, so it is quick.
LoadedScene load_file(const std::string& path);
// The same for a file's bytes. `name` gives the extension, if any, and appears in messages.
LoadedScene load_bytes(std::string_view bytes, const std::string& name);

// One reader each. `text` is UTF-8.
LoadedScene read_formula(std::string_view text, const std::string& name = "formula");
LoadedScene read_toml(std::string_view text, const std::string& name);
LoadedScene read_jsurf(std::string_view text, const std::string& name);
LoadedScene read_pic(std::string_view text, const std::string& name);
LoadedScene read_png(std::string_view bytes, const std::string& name);

}  // namespace zeroset
