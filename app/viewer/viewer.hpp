#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/render/renderer.hpp"

namespace zeroset {

struct ViewerOptions {
    // With neither a file nor a formula, the viewer restores unsaved work, or else shows a built-in scene.
    std::string scene_path;  // "-" is standard input.
    std::optional<std::string> formula = {};
    std::vector<std::pair<std::string, double>> parameters = {};  // Values that replace the scene's own.
    BackendChoice backend = BackendChoice::automatic;
    Tuning tuning = {};                    // What is left at 0 comes from autotune's best, or from the renderer.
    std::optional<Size> window_size = {};  // By default, that of the last run.
    bool kiosk = false;                    // Fullscreen, no access to files, and a tour of the gallery when idle.
};

// Returns when the window is closed. Throws InputError if the scene or the tuning is bad, before a window opens,
// and std::runtime_error if there is no display or no OpenGL 3.3.
void run_viewer(const ViewerOptions& options);

}  // namespace zeroset
