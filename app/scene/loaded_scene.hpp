#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/base/size.hpp"
#include "app/scene/scene.hpp"

namespace zeroset {

struct Warning {
    std::string message;
    SourcePlace place = {};
    std::string to_string() const;  // "file:line:column: warning: message"
};

inline constexpr std::size_t max_file_bytes = std::size_t{8} << 20;  // Pictures may be larger; their scenes may not.
inline constexpr std::size_t max_warnings = 50;                      // Of unknown keys in one file.

enum class SceneFormat { toml, formula, jsurf, pic, png };

// What a reader found. Its formulas are still text, and its clip region and camera are not yet framed.
struct LoadedScene {
    Scene scene;
    SceneFormat format = SceneFormat::toml;
    bool has_clip = false;          // The source fixes the clip region's size.
    bool has_camera = false;        // The source fixes the camera's position.
    bool has_center = false;        // The source fixes the clip region's centre, even if not its size.
    bool has_target = false;        // The source fixes the camera's target, even if not its position.
    bool has_height = false;        // The source fixes the height of an orthographic view.
    bool has_shape = false;         // The source fixes the clip region's shape.
    std::optional<Size> size = {};  // The picture size that the source asks for.
    std::vector<Warning> warnings = {};
};

inline bool leaves_view_open(const LoadedScene& loaded) {
    return !(loaded.has_clip || loaded.has_center || loaded.has_camera || loaded.has_target || loaded.has_height);
}

}  // namespace zeroset
