#include "app/api/excerpt.hpp"

#include <algorithm>

#include "app/base/unicode.hpp"

namespace zeroset {
namespace {

const std::string& text_of(const Scene& scene, const FormulaId& id) {
    if (id.role == FormulaId::Role::definition) return scene.definitions.at(id.name).text;
    if (id.role == FormulaId::Role::inequality) {
        return (id.owner < 0 ? scene.clip.inequalities : scene.surfaces.at(id.owner).inequalities).at(id.index).text;
    }
    if (id.role == FormulaId::Role::curve) return scene.curves.at(id.index).equation.text;
    if (id.role == FormulaId::Role::coloring) return scene.surfaces.at(id.index).color_by.text;
    return scene.surfaces.at(id.index).equation.text;
}

// Two lines: the text round the bytes [begin, end), and marks under them.
std::string excerpt(std::string text, std::size_t begin, std::size_t end) {
    constexpr std::size_t reach = 36;
    std::replace_if(
        text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
    begin = std::min(begin, text.size());
    std::size_t first = begin - std::min(begin, reach);
    std::size_t last = std::min(text.size(), begin + reach);
    while (first < begin && is_continuation(text[first])) ++first;
    while (last > begin && is_continuation(text[last])) --last;
    const std::string before = (first > 0 ? "..." : "") + text.substr(first, begin - first);
    const std::string after = text.substr(begin, last - begin);
    const std::size_t marked = std::max<std::size_t>(1, character_count(after.substr(0, end - begin)));
    return "\n    " + before + after + (last < text.size() ? "..." : "") + "\n    " +
           std::string(character_count(before), ' ') + std::string(marked, '^');
}

}  // namespace

InputError with_excerpt(const SceneFormulaError& error, const Scene& scene) {
    const std::string& text = text_of(scene, error.formula);
    return InputError(error.cause() + (text.empty() ? "" : excerpt(text, error.begin, error.end)), error.place());
}

OpenedScene open_with_excerpts(const LoadedScene& loaded, const OpenOptions& options) {
    try {
        return open_scene(loaded, options);
    } catch (const SceneFormulaError& error) {
        LoadedScene overridden = loaded;  // The formula may be one that an option gave.
        apply_overrides(overridden, options.overrides);
        for (const std::string& setting : options.settings) apply_setting(overridden.scene, setting);
        throw with_excerpt(error, overridden.scene);
    }
}

}  // namespace zeroset
