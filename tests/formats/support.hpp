#pragma once

#include <glm/geometric.hpp>
#include <string>

#include "app/formats/load.hpp"
#include "app/scene/model.hpp"
#include "tests/support/messages.hpp"

namespace zeroset::test {

inline const std::string ball_toml = "[[surface]]\nequation = \"x^2 + y^2 + z^2 - 1\"\n";

// A scene with its formulas understood, and not framed.
struct ReadScene : LoadedScene {
    Model model;
};

inline ReadScene read_bytes(const std::string& bytes, const std::string& name = "s.toml") {
    const LoadedScene loaded = load_bytes(bytes, name);
    return {loaded, build_model(loaded.scene)};
}

inline std::string refusal(const std::string& bytes, const std::string& name = "s.toml") {
    return refusal([&] { read_bytes(bytes, name); });
}

inline std::string repeated(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

inline std::string expansion(const ReadScene& opened, int surface = 0) {
    return opened.model.surfaces.at(surface).whole.expanded.to_string();
}

}  // namespace zeroset::test
