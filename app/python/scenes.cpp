// Opening, reading and changing scenes, and their singular points.
#include <cmath>

#include "app/api/camera_control.hpp"
#include "app/api/json.hpp"
#include "app/formats/load.hpp"
#include "app/formats/save.hpp"
#include "app/formats/toml/setting.hpp"
#include "app/geometry/singular/description.hpp"
#include "app/python/bindings.hpp"
#include "app/scene/parameter.hpp"
#include "app/scene/slider_range.hpp"

namespace zeroset::python {
namespace {

using Type = TomlNode::Type;
using Triple = std::array<double, 3>;
using Pair = std::array<double, 2>;

nb::object object_of(const TomlNode& node) {
    if (node.type == Type::unset) return nb::none();
    if (node.type == Type::boolean) return nb::bool_(node.number != 0);
    if (node.type == Type::string) return message_of(node.text);
    if (node.type == Type::number) {
        const bool is_whole = std::abs(node.number) < 1e15 && node.number == std::floor(node.number);
        return is_whole ? nb::cast(static_cast<long>(node.number)) : nb::cast(node.number);
    }
    if (node.type == Type::array) {
        nb::list list;
        for (const TomlNode& item : node.items) list.append(object_of(item));
        return list;
    }
    nb::dict table;
    for (const TomlNode& item : node.items) {
        if (item.type != Type::unset) table[message_of(item.key)] = object_of(item);
    }
    return table;
}

// Of a bool, a float, a str, or a list or a dict of such.
TomlNode node_of(nb::handle value) {
    if (nb::isinstance<nb::bool_>(value)) return {.type = Type::boolean, .number = nb::cast<bool>(value) ? 1.0 : 0.0};
    if (nb::isinstance<nb::float_>(value)) return {.type = Type::number, .number = nb::cast<double>(value)};
    if (nb::isinstance<nb::str>(value)) return {.type = Type::string, .text = nb::cast<std::string>(value)};
    TomlNode node;
    if (nb::isinstance<nb::list>(value)) {
        node.type = Type::array;
        for (const nb::handle item : nb::borrow<nb::list>(value)) node.items.push_back(node_of(item));
    } else {
        for (const auto& [key, item] : nb::cast<nb::dict>(value)) {
            node.items.emplace_back(node_of(item)).key = nb::cast<std::string>(key);
        }
    }
    return node;
}

OpenOptions options_of(const std::vector<std::string>& settings, const std::vector<std::string>& keys,
                       const std::vector<std::string>& more_surfaces, const std::optional<Triple>& view) {
    OpenOptions options{.settings = settings, .overrides = {.keys = keys, .more_surfaces = more_surfaces}};
    if (view) options.overrides.view = Vec3{(*view)[0], (*view)[1], (*view)[2]};
    return options;
}

template <class Load>
EditedScene opened(const Load& load, OpenOptions options, const Stop& stop) {
    options.stop = stop.get_token();
    return without_gil([&] { return EditedScene(load(), options); });
}

template <class Change>
EditedScene changed(EditedScene scene, const Change& change) {
    without_gil([&] { change(scene); });
    return scene;
}

// Drags are in pixels, and `anchor` is the pixel that a zoom keeps in place.
EditedScene moved(EditedScene edited, Sides sides, Pair turn, Pair pan, double zoom, Pair anchor) {
    const Scene& scene = edited.opened().scene;
    const Size size{sides[0], sides[1]};
    Camera camera = panned(turned(scene.camera, size, {turn[0], turn[1]}), size, {pan[0], pan[1]});
    if (zoom != 1) {
        const Vec3 point = point_at_target_depth(camera, size, {anchor[0], anchor[1]});
        camera = zoomed(camera, scene.clip, size, point, zoom).camera;
    }
    edited.set_camera(camera);
    return edited;
}

auto sliders_of(const EditedScene& edited) {
    std::vector<std::tuple<std::string, std::string, double, double, double, bool>> sliders;
    for (const Parameter& parameter : edited.opened().scene.parameters) {
        const SliderRange range = range_around(parameter);
        sliders.emplace_back(parameter.name, value_text(parameter), parameter.value,
                             parameter.min.value_or(range.least), parameter.max.value_or(range.most),
                             parameter.integer);
    }
    return sliders;
}

nb::list warnings_of(const EditedScene& edited) {
    nb::list messages;
    for (const Warning& warning : edited.opened().warnings) {
        messages.append(message_of(InputError(warning.message, warning.place).what()));
    }
    return messages;
}

// The JSON, and why the list is incomplete if it is.
std::tuple<std::string, std::string> singularities_of(EditedScene& edited, bool everywhere, double budget,
                                                      const Stop& stop) {
    return study_without_gil(edited, [&](const Study& study) {
        const std::optional<std::string> left_out = check_listable(study.scene, study.model(stop.get_token()));
        const SingularLocus& locus = study.locus(
            {.budget = std::chrono::duration<double>(budget), .everywhere = everywhere, .stop = stop.get_token()});
        return std::tuple(singularities_json(locus, study.scene.clip),
                          locus.complete ? left_out.value_or("") : std::string(why_incomplete(locus)));
    });
}

void bind_opening(nb::module_& module) {
    const nb::class_<OpenOptions> options_type(module, "OpenOptions");
    module.def("open_options", options_of, nb::arg("settings"), nb::arg("keys"), nb::arg("more_surfaces"),
               nb::arg("view").none());
    module.def("toml_value", [](nb::handle value) { return format_value(node_of(value)); });
    module.def("open_formula", [](const std::string& formula, const OpenOptions& options, const Stop& stop) {
        return opened([&] { return read_formula(formula); }, options, stop);
    });
    module.def("open_text", [](const std::string& text, const OpenOptions& options, const Stop& stop) {
        return opened([&] { return load_bytes(text, "text"); }, options, stop);
    });
    module.def("open_file", [](const nb::bytes& path, const OpenOptions& options, const Stop& stop) {
        return opened([name = path_of(path)] { return load_file(name); }, options, stop);
    });
}

}  // namespace

void bind_scenes(nb::module_& module) {
    nb::class_<EditedScene>(module, "Scene")
        .def("warnings", warnings_of)
        .def("sliders", sliders_of)
        .def("singularities", singularities_of)
        .def("moved", moved)
        .def("key",
             [](const EditedScene& edited, const std::string& path) {
                 return object_of(get_key(edited.opened().scene, edited.opened().size, path));
             })
        .def("toml", [](const EditedScene& edited) { return to_toml(edited.opened().scene, edited.opened().size); })
        .def("save",
             [](const EditedScene& edited, const nb::bytes& path) {
                 save_scene_as(edited.opened().scene, path_of(path), edited.opened().size);
             })
        .def("with_key",
             [](const EditedScene& edited, const std::string& setting, const Stop& stop) {
                 return changed(edited, [&](EditedScene& copy) { copy.set_key(setting, stop.get_token()); });
             })
        .def("with_parameter",
             [](const EditedScene& edited, const std::string& setting, const Stop& stop) {
                 return changed(edited, [&](EditedScene& copy) { copy.set_parameter(setting, stop.get_token()); });
             })
        .def("fitted",
             [](const EditedScene& edited, const Stop& stop) {
                 return changed(edited, [&](EditedScene& copy) { copy.fit(stop.get_token()); });
             })
        .def("beginning",
             [](const EditedScene& edited, const Animation& animation, const Stop& stop) {
                 return changed(edited, [&](EditedScene& copy) { copy.begin(animation, stop.get_token()); });
             })
        .def("at_frame", [](EditedScene edited, const Animation& animation, int frame) {
            edited.go_to_frame(animation, frame);
            return edited;
        });
    bind_opening(module);
}

}  // namespace zeroset::python
