#include <stdexcept>

#include "app/cli/commands.hpp"
#include "app/cli/source.hpp"
#include "app/scene/parameter.hpp"
#include "app/viewer/viewer.hpp"

namespace zeroset {

void view_command(const Arguments& arguments) {
    ViewerOptions options{.scene_path = "",
                          .formula = arguments.formula,
                          .overrides = arguments.overrides,
                          .backend = arguments.backend,
                          .tuning = arguments.tuning,
                          .window_size = arguments.size,
                          .kiosk = arguments.kiosk};
    if (!arguments.paths.empty()) options.scene_path = only_source(arguments).text;
    for (const std::string& setting : arguments.settings) {
        const Parameter parameter = evaluate_setting(setting);
        options.parameters.emplace_back(parameter.name, value_text(parameter));
    }
#ifdef ZEROSET_HAS_VIEWER
    run_viewer(options);
#else
    throw std::runtime_error("this build has no viewer; see zeroset --help for the commands");
#endif
}

}  // namespace zeroset
