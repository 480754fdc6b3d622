#include "app/cli/source.hpp"

#include <algorithm>

#include "app/api/open.hpp"
#include "app/base/unicode.hpp"
#include "app/cli/terminal.hpp"

namespace zeroset {
namespace {

const std::string& text_of(const Scene& scene, const FormulaId& id) {
    if (id.role == FormulaId::Role::definition) return scene.definitions.at(id.name).text;
    if (id.role == FormulaId::Role::inequality) return scene.clip.inequalities.at(id.index).text;
    if (id.role == FormulaId::Role::curve) return scene.curves.at(id.index).equation.text;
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

std::vector<Source> all_sources(const Arguments& arguments) {
    if (arguments.formula) {
        if (!arguments.paths.empty()) {
            throw InputError("give a scene or -e FORMULA, not both. If '" + arguments.paths.front() +
                             "' is part of the formula, put the formula in quotes");
        }
        return {{*arguments.formula, true}};
    }
    if (arguments.paths.empty()) throw InputError("give a scene's file, or -e FORMULA");
    std::vector<Source> sources;
    sources.reserve(arguments.paths.size());
    for (const std::string& path : arguments.paths) sources.push_back({path});
    return sources;
}

Source only_source(const Arguments& arguments) {
    const std::vector<Source> sources = all_sources(arguments);
    if (sources.size() > 1) {
        throw InputError("give one scene, not both '" + sources[0].text + "' and '" + sources[1].text + "'");
    }
    return sources.front();
}

OpenedScene open_source(const Source& source, const OpenOptions& options) {
    const LoadedScene loaded = source.is_formula ? read_formula(source.text) : load_file(source.text);
    // These come first, as a misspelt key may be why the scene does not open.
    for (const Warning& warning : loaded.warnings) tell(warning.to_string());
    try {
        LoadedScene told = loaded;
        told.warnings.clear();
        OpenedScene opened = open_scene(std::move(told), options);
        for (const Warning& warning : opened.warnings) tell(warning.to_string());
        return opened;
    } catch (const SceneFormulaError& error) {
        const std::string& text = text_of(loaded.scene, error.formula);
        throw InputError(error.cause() + (text.empty() ? "" : excerpt(text, error.begin, error.end)), error.place());
    }
}

OpenedScene open_surface(const Source& source, const OpenOptions& options) {
    OpenedScene opened = open_source(source, options);
    require_nonconstant(opened.scene, opened.model());
    return opened;
}

}  // namespace zeroset
