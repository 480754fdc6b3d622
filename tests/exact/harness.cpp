#include "tests/exact/harness.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "app/formats/load.hpp"

namespace zeroset::exact {

std::string source_path(const std::string& relative) {
    const char* root = std::getenv("ZEROSET_SOURCE_DIR");
    return std::string{root != nullptr ? root : ZEROSET_SOURCE_DIR} + "/" + relative;
}

std::vector<std::string> scene_names(const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator{source_path("tests/scenes/" + folder)}) {
        names.push_back(entry.path().stem().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

Subject Subject::from_file(const std::string& name) {
    return Subject{load_file(source_path("tests/scenes/" + name)).scene};
}

Picture Subject::draw(Renderer& renderer, Size size, const Tuning& tuning) const {
    Picture picture{size};
    renderer.draw({.scene = scene, .geometry = *geometry(), .size = size, .tuning = tuning},
                  {.depth = picture.depth.data(), .normals = picture.normals.data()});
    return picture;
}

Audit Subject::judge(const Picture& picture, int pixels) const {
    return audit(Reference{scene, model(), picture.size}, picture, pixels);
}

}  // namespace zeroset::exact
