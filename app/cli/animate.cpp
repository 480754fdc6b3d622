#include "app/api/framing.hpp"
#include "app/api/open.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/drawing.hpp"
#include "app/cli/signals.hpp"
#include "app/cli/source.hpp"
#include "app/cli/terminal.hpp"

namespace zeroset {
namespace {

// The first value is also added to `settings`, so that a sweep can name what a formula leaves open.
Sweep parse_sweep(const std::string& text, std::vector<std::string>& settings) {
    const std::size_t equals = text.find('=');
    const std::size_t colon = text.find(':', equals);
    if (colon == std::string::npos) throw InputError("--sweep takes NAME=FROM:TO, not '" + text + "'");
    settings.push_back(text.substr(0, colon));
    const Parameter from = evaluate_setting(settings.back());
    return {from.name, from.value, evaluate_setting(from.name + "=" + text.substr(colon + 1)).value};
}

}  // namespace

void animate_command(const Arguments& arguments) {
    const Source source = only_source(arguments);
    const std::string& output = arguments.files.picture;
    if (output.empty() || output == "-") throw InputError("animate needs a place to write: -o OUT.mp4, for example");
    Animation animation = arguments.animation;
    OpenOptions opening = open_options(arguments);
    for (const std::string& sweep : arguments.sweeps) animation.sweeps.push_back(parse_sweep(sweep, opening.settings));
    const bool sweeps = !animation.sweeps.empty();
    animation.turntable = animation.turntable || !sweeps;

    // A sweep may start where the polynomial vanishes.
    OpenedScene opened = (sweeps ? open_source : open_surface)(source, opening);
    require_used(opened.scene, animation.sweeps);
    if (sweeps && opened.view_was_open) frame_animation(opened, animation);

    Renderer renderer(arguments.backend);
    const PictureOptions options = picture_options(arguments, opened, announce_backend(renderer, arguments));
    const Interruption interruption;
    const ExportReport report = export_animation(renderer, opened, animation, output, options,
                                                 ProgressBar("animating").progress(interruption.token()));
    tell_outcome(report, options);
}

}  // namespace zeroset
