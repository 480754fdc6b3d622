#include "app/api/open.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/api/framing.hpp"
#include "app/base/text.hpp"
#include "app/scene/coloring.hpp"
#include "app/scene/parameter.hpp"
#include "app/scene/pasted.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

void set_parameter(Scene& scene, const std::string& name, std::string_view value) {
    const auto found = std::ranges::find(scene.parameters, name, &Parameter::name);
    Parameter parameter = found != scene.parameters.end() ? *found : Parameter{name};
    assign(parameter, value, environment_of(scene));
    (found != scene.parameters.end() ? *found : scene.parameters.emplace_back()) = parameter;
    scene.definitions.erase(name);
}

// A w that holds x, y or z chooses the chart in which a homogeneous formula is drawn.
bool set_chart(Scene& scene, std::string_view value) {
    if (expand(parse_formula(value, environment_of(scene))).degree() < 1) return false;
    std::erase_if(scene.parameters, [](const Parameter& parameter) { return parameter.name == "w"; });
    scene.definitions["w"] = {std::string(value), {"--set w", 1, 1}};
    return true;
}

std::string name_in(std::string_view setting) { return std::string(trimmed(setting.substr(0, setting.find('=')))); }

void warn_of_idle_settings(OpenedScene& opened, const OpenOptions& options) {
    if (options.settings.empty()) return;
    const NameUse names = find_names(opened.scene, options.stop);
    const std::vector<std::string>& used = names.used;
    for (const std::string& setting : options.settings) {
        const std::string name = name_in(setting);
        if (std::ranges::count(used, name) + std::ranges::count(names.used_definitions, name) > 0) continue;
        opened.warnings.push_back({fmt::format("--set: no formula uses '{}'{}", name, spelling_hint(name, used))});
    }
}

// Keys and flags that do nothing for a curve in its own right.
void warn_of_idle_keys(OpenedScene& opened, const Model& model, const Overrides& overrides) {
    const Scene& scene = opened.scene;
    if (scene.flat && overrides.view) opened.warnings.push_back({"--view: a flat scene is always seen from above"});
    for (int i = 0; i < std::ssize(scene.surfaces); ++i) {
        if (!has_curve(model, i)) continue;
        if (is_colored(scene.surfaces[i]))
            opened.warnings.push_back({fmt::format("surface[{}].color_by does not colour a curve", i)});
        if (!scene.flat && scene.singular_points != Scene::SingularPoints::hidden)
            opened.warnings.push_back(
                {fmt::format("surface[{}] is a space curve, whose singular points are not marked", i)});
    }
}

// A source's own size for the clip region wins over the ranges in its formulas.
void adopt_plot_box(LoadedScene& loaded, const Model& model) {
    if (!model.plot_box || loaded.has_clip) return;
    const Vec3 own_center = loaded.scene.clip.center;
    clip_to(loaded.scene, *model.plot_box);
    if (loaded.has_center) loaded.scene.clip.center = own_center;
    loaded.has_clip = loaded.has_center = true;
}

}  // namespace

void apply_setting(Scene& scene, std::string_view setting) {
    try {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) throw InputError("write it as NAME=VALUE");
        const std::string name = name_in(setting);
        if (!is_valid_name(name)) throw InputError(in_quotes(name) + " cannot be a parameter's name");
        const std::string_view value = trimmed(setting.substr(equals + 1));
        if (name != "w" || !set_chart(scene, value)) set_parameter(scene, name, value);
    } catch (const InputError& error) {
        throw InputError(fmt::format("--set {}: {}", in_quotes(setting), error.cause()));
    }
}

Parameter evaluate_setting(std::string_view setting) {
    Scene blank;
    apply_setting(blank, setting);
    if (blank.parameters.empty()) throw InputError(in_quotes(setting) + ": the value must not hold x, y or z");
    return blank.parameters.front();
}

OpenedScene open_scene(LoadedScene loaded, const OpenOptions& options) {
    Scene& scene = loaded.scene;
    apply_overrides(loaded, options.overrides);
    for (const std::string& setting : options.settings) apply_setting(scene, setting);
    std::vector<std::string> sliders;
    if (options.unknown_names_become_sliders) sliders = find_names(scene, options.stop).unknown;
    for (const std::string& name : sliders) scene.parameters.push_back({name});
    validate(scene);

    OpenedScene opened{scene,           loaded.format,     loaded.size, leaves_view_open(loaded),
                       loaded.warnings, std::move(sliders)};
    const Model& model = opened.model(options.stop);
    warn_of_idle_settings(opened, options);
    warn_of_idle_keys(opened, model, options.overrides);
    for (const std::string& message : curve_warnings(model)) opened.warnings.push_back({message});
    adopt_plot_box(loaded, model);
    const Direction direction = options.overrides.view ? Direction::keep : Direction::choose;
    if (options.frame && !frame_what_is_open(loaded, model, direction, options.stop)) {
        opened.warnings.push_back({"found no real point of the surface, so nothing may be in view"});
    }
    opened.scene = std::move(scene);
    return opened;
}

}  // namespace zeroset
