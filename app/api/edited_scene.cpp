#include "app/api/edited_scene.hpp"

#include "app/api/bands.hpp"
#include "app/api/excerpt.hpp"
#include "app/api/framing.hpp"
#include "app/api/staleness.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

bool moves_the_frame(const Scene& a, const Scene& b) {
    return !same_formulas(a, b) || a.transform != b.transform || a.clip != b.clip || a.camera != b.camera;
}

}  // namespace

EditedScene::EditedScene(LoadedScene loaded, OpenOptions options) {
    apply_overrides(loaded, options.overrides);
    options.overrides = {.view = options.overrides.view};
    open(std::move(loaded), options);
    require_nonconstant(opened_.scene, opened_.model());
}

LoadedScene EditedScene::as_source() const {
    LoadedScene loaded = source_;
    loaded.scene = opened_.scene;
    loaded.size = opened_.size;
    loaded.warnings.clear();
    return loaded;
}

void EditedScene::open(LoadedScene loaded, const OpenOptions& options) {
    opened_ = open_with_excerpts(loaded, options);
    source_ = std::move(loaded);
}

void EditedScene::set_key(const std::string& setting, const std::stop_token& stop) {
    const Camera& camera = opened_.scene.camera;
    LoadedScene changed = as_source();
    apply_overrides(changed, {.keys = {setting}});
    OpenOptions options{.stop = stop};
    if (!changed.has_camera) {
        const Vec3 backward = camera.position - camera.target;
        changed.scene.camera.position = camera.position + (changed.scene.camera.target - camera.target);
        if (!changed.scene.flat) options.overrides.view = backward;
    }
    options.frame = moves_the_frame(opened_.scene, changed.scene);
    if (!options.frame) options.overrides = {};
    if (options.frame || !same_model(opened_.scene, changed.scene) || !same_colorings(opened_.scene, changed.scene))
        return open(std::move(changed), options);

    // The results so far are kept.
    validate(changed.scene);
    opened_.scene = changed.scene;
    opened_.size = changed.size;
    opened_.warnings.clear();
    opened_.view_was_open = leaves_view_open(changed);
    source_ = std::move(changed);
}

void EditedScene::set_parameter(const std::string& setting, const std::stop_token& stop) {
    open(as_source(), {.settings = {setting}, .frame = false, .stop = stop});
}

void EditedScene::set_camera(const Camera& camera) {
    Scene changed = opened_.scene;
    changed.camera = camera;
    validate(changed);
    opened_.scene.camera = camera;
    opened_.warnings.clear();
    opened_.view_was_open = false;
    source_.has_camera = source_.has_target = true;
    source_.has_height = source_.has_height || camera.projection == Camera::Projection::orthographic;
}

void EditedScene::fit(const std::stop_token& stop) {
    const Camera& camera = opened_.scene.camera;
    OpenOptions options{.stop = stop};
    if (!opened_.scene.flat) options.overrides.view = camera.position - camera.target;
    open({.scene = opened_.scene, .format = opened_.format, .size = opened_.size}, options);
}

void EditedScene::begin(const Animation& animation, const std::stop_token& stop) {
    OpenedScene first = opened_;
    try {
        first.scene = scene_at(first.scene, animation, 0);
        require_used(first.scene, animation.sweeps);
        check_animation(first.scene, animation, stop);
        if (!animation.sweeps.empty() && first.view_was_open) frame_animation(first, animation, stop);
        // All frames of a turntable share these.
        first.geometry(stop);
        bare_parts_of(first, stop);
        first.curves(stop);
    } catch (const SceneFormulaError& error) {
        throw with_excerpt(error, first.scene);
    }
    first.warnings.clear();
    opened_ = std::move(first);
}

void EditedScene::go_to_frame(const Animation& animation, int frame) {
    opened_.scene = scene_of_frame(opened_.scene, animation, frame);
}

}  // namespace zeroset
