#include <glm/geometric.hpp>

#include <algorithm>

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

void require_used(const Scene& scene, const std::vector<Sweep>& sweeps) {
    if (sweeps.empty()) return;
    const std::vector<std::string> used = find_names(scene).used;
    for (const Sweep& sweep : sweeps) {
        if (std::find(used.begin(), used.end(), sweep.parameter) == used.end()) {
            throw InputError("no formula depends on '" + sweep.parameter + "', so there is nothing to sweep");
        }
    }
}

// A surface that grows or moves should stay in view.
void frame_whole_sweep(Scene& scene, const Animation& animation) {
    std::optional<Ball> whole;
    for (const double time : {0.0, 0.5, 1.0}) {
        const auto ball = find_interesting_ball(build_model(scene_at(scene, animation, time)), scene.transform);
        if (!ball) continue;
        const double distance = whole ? glm::distance(whole->center, ball->center) : 0;
        if (!whole || distance + whole->radius <= ball->radius) {
            whole = ball;
        } else if (distance + ball->radius > whole->radius) {
            const double radius = (distance + whole->radius + ball->radius) / 2;
            whole = {whole->center + (ball->center - whole->center) * ((radius - whole->radius) / distance), radius};
        }
    }
    if (!whole) return;
    scene.clip.center = whole->center;
    scene.clip.radius = whole->radius;
    aim_camera_at_clip(scene);
}

bool leaves_view_open(const LoadedScene& loaded) {
    return !(loaded.has_clip || loaded.has_center || loaded.has_camera || loaded.has_target || loaded.has_height);
}

}  // namespace

void animate_command(const Arguments& arguments) {
    const Source source = only_source(arguments);
    const std::string& output = arguments.files.png;
    if (output.empty() || output == "-") throw InputError("animate needs a place to write: -o OUT.mp4, for example");
    Animation animation = arguments.animation;
    std::vector<std::string> settings = arguments.settings;
    for (const std::string& sweep : arguments.sweeps) animation.sweeps.push_back(parse_sweep(sweep, settings));
    const bool sweeps = !animation.sweeps.empty();
    animation.turntable = animation.turntable || !sweeps;

    // A sweep may start where the polynomial vanishes.
    OpenedScene opened = (sweeps ? open_source : open_surface)(source, {.settings = settings});
    require_used(opened.scene, animation.sweeps);
    if (sweeps && leaves_view_open(opened)) frame_whole_sweep(opened.scene, animation);

    Renderer renderer(arguments.backend);
    const PictureOptions options = picture_options(arguments, opened, announce_backend(renderer, arguments));
    const Interruption interruption;
    const ExportReport report = export_animation(renderer, opened.scene, animation, output, options,
                                                 ProgressBar("animating").progress(interruption.token()));
    tell_outcome(report, options);
}

}  // namespace zeroset
