#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "app/api/overrides.hpp"
#include "app/api/study.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset {

struct OpenOptions {
    std::vector<std::string> settings = {};  // Each "NAME=VALUE", as given to --set.
    Overrides overrides = {};
    bool unknown_names_become_sliders = false;
    bool frame = true;  // Frame what the source leaves open. `check` can do without.
    std::stop_token stop = {};
};

// A study whose model is built, and what else its source had to say.
struct OpenedScene : Study {
    SceneFormat format = SceneFormat::toml;
    std::optional<Size> size = {};  // The picture size that the source asks for.
    bool view_was_open = false;     // The source fixed nothing of the clip region's and the camera's place.
    std::vector<Warning> warnings = {};
    std::vector<std::string> new_sliders = {};
};

// Applies the overrides and the settings, validates, builds the model and frames. Exact algebra, so keep it off the
// interface thread. Warns when framing finds no real point.
OpenedScene open_scene(LoadedScene loaded, const OpenOptions& options = {});

// Sets a parameter from "NAME=VALUE", where VALUE is a constant formula. A new name becomes a new parameter, and a
// definition of that name gives way to it. A slider's range grows to hold the value. Only w may hold x, y and z, and
// then becomes a definition.
void apply_setting(Scene& scene, std::string_view setting);

// The name and the value of "NAME=VALUE", apart from any scene.
Parameter evaluate_setting(std::string_view setting);

}  // namespace zeroset
