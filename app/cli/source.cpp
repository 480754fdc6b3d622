#include "app/cli/source.hpp"

#include "app/api/excerpt.hpp"
#include "app/api/open.hpp"
#include "app/cli/terminal.hpp"

namespace zeroset {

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

OpenOptions open_options(const Arguments& arguments) {
    return {.settings = arguments.settings, .overrides = arguments.overrides};
}

OpenedScene open_source(const Source& source, const OpenOptions& options) {
    LoadedScene loaded = source.is_formula ? read_formula(source.text) : load_file(source.text);
    // These come first, as a misspelt key may be why the scene does not open.
    for (const Warning& warning : loaded.warnings) tell(warning.to_string());
    loaded.warnings.clear();
    OpenedScene opened = open_with_excerpts(loaded, options);
    for (const Warning& warning : opened.warnings) tell(warning.to_string());
    return opened;
}

OpenedScene open_surface(const Source& source, const OpenOptions& options) {
    OpenedScene opened = open_source(source, options);
    require_nonconstant(opened.scene, opened.model());
    return opened;
}

}  // namespace zeroset
