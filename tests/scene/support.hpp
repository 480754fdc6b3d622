#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <glm/geometric.hpp>
#include <string>

#include "app/api/open.hpp"
#include "app/formats/load.hpp"

namespace zeroset::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

inline const std::string ball_toml = "[[surface]]\nequation = \"x^2 + y^2 + z^2 - 1\"\n";

inline std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

inline OpenedScene open_bytes(const std::string& bytes, const std::string& name = "s.toml") {
    return open_scene(load_bytes(bytes, name));
}

inline std::string refusal(const std::string& bytes, const std::string& name = "s.toml") {
    return refusal([&] { open_bytes(bytes, name); });
}

// Of a scene that is loaded or opened.
std::vector<std::string> warnings(const auto& loaded) {
    std::vector<std::string> lines;
    lines.reserve(loaded.warnings.size());
    for (const Warning& warning : loaded.warnings) lines.push_back(warning.to_string());
    return lines;
}

inline std::string repeated(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

inline std::string expansion(const OpenedScene& opened, int surface = 0) {
    return opened.model().surfaces.at(surface).whole.expanded.to_string();
}

}  // namespace zeroset::test
