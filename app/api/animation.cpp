#include "app/api/animation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

void apply_sweep(Scene& scene, const Sweep& sweep, double time) {
    const auto parameter = std::find_if(scene.parameters.begin(), scene.parameters.end(),
                                        [&](const Parameter& each) { return each.name == sweep.parameter; });
    if (parameter == scene.parameters.end()) {
        throw InputError("the scene has no parameter '" + sweep.parameter + "' to sweep");
    }
    const double exact = std::lerp(sweep.from, sweep.to, time);
    const double value = parameter->integer ? std::round(exact) : exact;
    parameter->value = value;
    if (parameter->min > value) parameter->min = value;
    if (parameter->max && parameter->max < value) parameter->max = value;
}

}  // namespace

Scene scene_at(const Scene& scene, const Animation& animation, double time) {
    Scene result = scene;
    for (const Sweep& sweep : animation.sweeps) apply_sweep(result, sweep, time);
    if (animation.turntable && !scene.flat) {
        const double last_angle = 2 * std::numbers::pi * (animation.frames - 1) / std::max(animation.frames, 1);
        result.camera = turned(scene.camera, time * last_angle);
    }
    return result;
}

void check_animation(const Scene& scene, const Animation& animation, const std::stop_token& stop) {
    if (animation.frames < 1 || animation.frames > max_frames) {
        throw InputError(fmt::format("an animation has 1 to {} frames, not {}", max_frames, animation.frames));
    }
    if (animation.frames_per_second < 1 || animation.frames_per_second > max_frames_per_second) {
        throw InputError(fmt::format("a film has 1 to {} frames a second, not {}", max_frames_per_second,
                                     animation.frames_per_second));
    }
    if (scene.flat && animation.sweeps.empty())
        throw InputError("a flat scene does not turn, so its animation needs a parameter to sweep");
    // A sweep that runs past a limit should fail now, not after most of the work.
    const Scene last = scene_at(scene, animation, 1);
    validate(last);
    if (!animation.sweeps.empty()) Study(last).model(stop);
}

Scene scene_of_frame(const Scene& scene, const Animation& animation, int frame) {
    return scene_at(scene, animation, frame / std::max(animation.frames - 1.0, 1.0));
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

}  // namespace zeroset
