#pragma once

#include <string>
#include <vector>

#include "app/api/study.hpp"
#include "app/render/renderer.hpp"
#include "tests/exact/audit.hpp"

namespace zeroset::exact {

// A path within the repository. The environment variable ZEROSET_SOURCE_DIR says where that is, for a program that
// runs on another machine than it was built on.
std::string source_path(const std::string& relative);

// The names, without extension and sorted, of the files in a folder of tests/scenes.
std::vector<std::string> scene_names(const std::string& folder);

// A study that can be drawn, and judged against the exact reference. It starts ready to draw, so that threads may
// share it and no timing includes the algebra.
struct Subject : Study {
    explicit Subject(Scene given) : Study{std::move(given)} { geometry(); }
    static Subject from_file(const std::string& name);  // In tests/scenes.

    Picture draw(Renderer& renderer, Size size, const Tuning& tuning = {}) const;
    Audit judge(const Picture& picture, int pixels) const;
};

}  // namespace zeroset::exact
