#include <stdexcept>

#include "app/cli/commands.hpp"
#include "app/cli/source.hpp"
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
        const std::size_t equals = setting.find('=');
        Scene trial;  // A mistake is reported before a window opens.
        apply_setting(trial, setting);
        options.parameters.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
    }
#ifdef ZEROSET_HAS_VIEWER
    run_viewer(options);
#else
    throw std::runtime_error("this build has no viewer; see zeroset --help for the commands");
#endif
}

}  // namespace zeroset
