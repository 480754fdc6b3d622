#pragma once

#include <string>
#include <vector>

#include "app/render/renderer.hpp"
#include "tests/exact/audit.hpp"

namespace zeroset::exact {

// A path within the repository. The environment variable ZEROSET_SOURCE_DIR says where that is, for a program that
// runs on another machine than it was built on.
std::string source_path(const std::string& relative);

// The names, without extension and sorted, of the files in a folder of tests/scenes.
std::vector<std::string> scene_names(const std::string& folder);

// A scene that is ready to draw.
struct Subject {
    explicit Subject(Scene given);
    static Subject from_file(const std::string& name);  // In tests/scenes.

    Picture draw(Renderer& renderer, Size size, const Tuning& tuning = {}) const;
    Audit judge(const Picture& picture, int pixels) const;

    Scene scene;
    Model model;
    std::shared_ptr<const Geometry> geometry;
};

}  // namespace zeroset::exact
