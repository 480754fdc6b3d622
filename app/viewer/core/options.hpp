#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/api/overrides.hpp"
#include "app/render/renderer.hpp"

namespace zeroset {

struct ViewerOptions {
    // With neither a file nor a formula, the viewer restores unsaved work, or else shows a built-in scene.
    std::string scene_path;  // "-" is standard input.
    std::optional<std::string> formula = {};
    std::vector<std::pair<std::string, std::string>> parameters = {};  // Values that replace the scene's own.
    Overrides overrides = {};
    BackendChoice backend = BackendChoice::automatic;
    Tuning tuning = {};                    // What is left at 0 comes from autotune's best, or from the renderer.
    std::optional<Size> window_size = {};  // By default, that of the last run.
    bool kiosk = false;                    // For a touch screen: no access to files, and a tour when idle.
};

}  // namespace zeroset
