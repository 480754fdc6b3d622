#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/scene/loaded_scene.hpp"
#include "app/scene/model.hpp"

namespace zeroset {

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
