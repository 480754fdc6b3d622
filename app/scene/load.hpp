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

struct OpenOptions {
    std::vector<std::string> settings = {};  // Each "NAME=VALUE", as given to --set.
    bool unknown_names_become_sliders = false;
    bool frame = true;  // Frame what the source leaves open. `check` can do without.
    std::stop_token stop = {};
};

struct OpenedScene : LoadedScene {
    Model model;
    std::vector<std::string> new_sliders = {};
};

// Applies the settings, validates, builds the model and frames. Exact algebra, so keep it off the interface thread.
// Warns when framing finds no real point.
OpenedScene open_scene(LoadedScene loaded, const OpenOptions& options = {});

// Sets a parameter from "NAME=VALUE", where VALUE is a constant formula. A new name becomes a new parameter, and a
// definition of that name gives way to it. A slider's range grows to hold the value.
void apply_setting(Scene& scene, std::string_view setting);

}  // namespace zeroset
