#include <fmt/format.h>

#include "app/api/open.hpp"
#include "app/base/paths.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/source.hpp"
#include "app/formats/save.hpp"

namespace zeroset {

void convert_command(const Arguments& arguments) {
    if (arguments.paths.size() != (arguments.formula ? 1 : 2)) {
        throw InputError("convert takes a scene or -e FORMULA, and then OUT.toml");
    }
    const std::string& output = arguments.paths.back();
    const std::string extension = extension_of(output);
    if (!extension.empty() && extension != ".toml") {
        throw InputError("convert writes TOML, so the new name must end in .toml, not in " + extension);
    }
    const Source source{arguments.formula.value_or(arguments.paths.front()), arguments.formula.has_value()};
    const OpenedScene opened = open_surface(source, open_options(arguments));
    if (output == "-") return fmt::print("{}", to_toml(opened.scene, opened.size));

    const Interruption held_off;  // Saving is brief, and Ctrl-C would leave a temporary file.
    if (source.is_formula || !same_file(source.text, output)) return save_scene_as(opened.scene, output, opened.size);
    if (save_scene(opened.scene, output) == SaveResult::needs_new_name) {
        throw InputError("a part of " + output + " would be lost; give the output another name");
    }
}

}  // namespace zeroset
