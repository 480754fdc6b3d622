#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/scene.hpp"

namespace zeroset {

struct Warning {
    std::string message;
    SourcePlace place = {};
    std::string to_string() const;  // "file:line:column: warning: message"
};

inline constexpr std::size_t max_warnings = 50;  // Of unknown keys in one file.

enum class SceneFormat { toml, formula, jsurf, pic, png };

struct SuggestedSize {
    int width = 0;
    int height = 0;
    bool operator==(const SuggestedSize&) const = default;
};

// What a reader found. Its formulas are still text, and its clip region and camera are not yet framed.
struct LoadedScene {
    Scene scene;
    SceneFormat format = SceneFormat::toml;
    bool has_clip = false;                   // The source fixes the clip region's size.
    bool has_camera = false;                 // The source fixes the camera's position.
    bool has_center = false;                 // The source fixes the clip region's centre, even if not its size.
    bool has_target = false;                 // The source fixes the camera's target, even if not its position.
    bool has_height = false;                 // The source fixes the height of an orthographic view.
    std::optional<SuggestedSize> size = {};  // The picture size that the source asks for.
    std::vector<Warning> warnings = {};
};

}  // namespace zeroset
