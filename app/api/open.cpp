#include "app/api/open.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/api/framing.hpp"
#include "app/base/text.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

double constant_of(std::string_view text, const Scene& scene) {
    if (const std::optional<double> number = parse_number(text)) return *number;
    for (const char* word : {"nan", "inf"}) {
        if (lower_case(text) == word) throw InputError("the value must be a finite number");
    }
    const Polynomial polynomial = expand(parse_formula(text, environment_of(scene)));
    if (polynomial.degree() > 0) throw InputError("the value must not hold x, y or z");
    const Rational exact = polynomial.evaluate({});
    const double value = exact.to_double();
    if (!std::isfinite(value) || (value == 0 && exact.sign() != 0)) throw InputError("the value is out of range");
    return value;
}

void set_parameter(Scene& scene, const std::string& name, double value) {
    scene.definitions.erase(name);
    const auto found = std::find_if(scene.parameters.begin(), scene.parameters.end(),
                                    [&](const Parameter& parameter) { return parameter.name == name; });
    Parameter& parameter = found != scene.parameters.end() ? *found : scene.parameters.emplace_back(Parameter{name});
    if (parameter.integer && value != std::floor(value)) throw InputError(name + " must be a whole number");
    parameter.value = value;
    if (parameter.min) parameter.min = std::min(*parameter.min, value);
    if (parameter.max) parameter.max = std::max(*parameter.max, value);
}

std::string name_in(std::string_view setting) { return std::string(trimmed(setting.substr(0, setting.find('=')))); }

void warn_of_idle_settings(OpenedScene& opened, const OpenOptions& options) {
    if (options.settings.empty()) return;
    const std::vector<std::string> used = find_names(opened.scene, options.stop).used;
    for (const std::string& setting : options.settings) {
        const std::string name = name_in(setting);
        if (std::find(used.begin(), used.end(), name) != used.end()) continue;
        opened.warnings.push_back({fmt::format("--set: no formula uses '{}'{}", name, spelling_hint(name, used))});
    }
}

}  // namespace

void apply_setting(Scene& scene, std::string_view setting) {
    try {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos) throw InputError("write it as NAME=VALUE");
        const std::string name = name_in(setting);
        if (!is_valid_name(name)) throw InputError(in_quotes(name) + " cannot be a parameter's name");
        set_parameter(scene, name, constant_of(trimmed(setting.substr(equals + 1)), scene));
    } catch (const InputError& error) {
        throw InputError(fmt::format("--set {}: {}", in_quotes(setting), error.cause()));
    }
}

OpenedScene open_scene(LoadedScene loaded, const OpenOptions& options) {
    OpenedScene opened{std::move(loaded), {}};
    Scene& scene = opened.scene;
    for (const std::string& setting : options.settings) apply_setting(scene, setting);
    if (options.unknown_names_become_sliders) {
        opened.new_sliders = find_names(scene, options.stop).unknown;
        for (const std::string& name : opened.new_sliders) scene.parameters.push_back({name});
    }
    validate(scene);
    opened.model = build_model(scene, options.stop);
    warn_of_idle_settings(opened, options);
    if (options.frame && !frame_what_is_open(opened, opened.model, options.stop)) {
        opened.warnings.push_back({"found no real point of the surface, so nothing may be in view"});
    }
    return opened;
}

}  // namespace zeroset
