#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>
#include <tuple>

#include "app/formats/load.hpp"
#include "app/formats/save.hpp"
#include "app/formats/toml/scene_file.hpp"
#include "app/formats/toml/table.hpp"
#include "app/scene/presets.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

using Type = TomlNode::Type;

template <class Enum>
void read_enum(TomlTable& table, const std::string& key, const std::vector<std::string>& names, Enum& value) {
    if (const auto index = table.choice(key, names)) value = static_cast<Enum>(*index);
}

template <class Preset>
const Preset* read_preset(TomlTable& table, const std::string& key, std::span<const Preset> presets) {
    std::vector<std::string> names;
    for (const Preset& preset : presets) names.emplace_back(preset.name);
    const auto index = table.choice(key, names);
    return index ? &presets[*index] : nullptr;
}

FormulaText read_equation(TomlTable& table) {
    table.require("equation");
    return table.formula(*table.find("equation"), "equation");
}

void check_version(TomlTable& file) {
    const TomlNode* node = file.find("version");
    if (node == nullptr) return;
    const double version = node->type == Type::string ? parse_number(node->text).value_or(0) : node->number;
    if (version == scene_version && node->type != Type::boolean) return;
    const std::string newer = fmt::format(": this file has version {}, and needs a newer zeroset", version);
    file.refuse(*node, "version", fmt::format("{}{}", scene_version, version > scene_version ? newer : ""));
}

Parameter read_parameter(const TomlTable& parameters, const TomlNode& node) {
    Parameter parameter{.name = node.key};
    if (node.type == Type::string)
        parameters.refuse(node, node.key, "a number, without quotes; a formula belongs under [define]");
    if (node.type != Type::table) {
        parameter.value = parameters.number(node, node.key);
        return parameter;
    }
    parameters.open(node, [&](TomlTable& table) {
        table.require("value");
        table.read("value", parameter.value);
        table.read("min", parameter.min);
        table.read("max", parameter.max);
        table.read("integer", parameter.integer);
    });
    return parameter;
}

void read_material(TomlTable& table, const std::string& prefix, Material& material) {
    table.read_color(prefix + "color", material.color);
    for (const auto& [key, member] : material_numbers) table.read(prefix + key, material.*member);
}

Surface read_surface(TomlTable& table, int index) {
    Surface surface = default_surface(index);
    surface.equation = read_equation(table);
    if (const auto* preset = read_preset(table, "material", material_presets())) apply_preset(surface, *preset);
    table.read("opacity", surface.opacity);
    table.read("thickness", surface.thickness);
    read_material(table, "", surface.front);
    read_material(table, "", surface.back);
    read_material(table, "front_", surface.front);
    read_material(table, "back_", surface.back);
    return surface;
}

Curve read_curve(TomlTable& table) {
    Curve curve{.equation = read_equation(table)};
    table.read("surface", curve.surface);
    table.read_color("color", curve.color);
    table.read("width", curve.width);
    return curve;
}

void read_transform(TomlTable& table, Transform& transform) {
    if (const TomlNode* rows = table.find("matrix")) {
        if (rows->type != Type::array || rows->items.size() != 3 || rows->items[0].type != Type::array) {
            table.refuse(*rows, "matrix", "three rows of three numbers");
        }
        for (int row = 0; row < 3; ++row) transform.matrix[row] = table.vector(rows->items[row], "matrix");
        transform.matrix = glm::transpose(transform.matrix);
    }
    table.read("offset", transform.offset);
}

void read_clip(TomlTable& table, LoadedScene& loaded) {
    Clip& clip = loaded.scene.clip;
    read_enum(table, "shape", shape_names, clip.shape);
    loaded.has_clip = table.read("radius", clip.radius);
    loaded.has_center = table.read("center", clip.center) || loaded.has_clip;
    if (const TomlNode* list = table.find("inequalities")) {
        if (list->type != Type::array) table.refuse(*list, "inequalities", R"(a list of formulas, such as ["1 - z"])");
        for (const TomlNode& item : list->items) clip.inequalities.push_back(table.formula(item, "inequalities"));
    }
    table.table("cut", [&](TomlTable& plane) {
        CuttingPlane& cut = clip.cut.emplace();
        plane.read("normal", cut.normal);
        plane.read("offset", cut.offset);
    });
}

void read_camera(TomlTable& table, LoadedScene& loaded) {
    Camera& camera = loaded.scene.camera;
    loaded.has_camera = table.read("position", camera.position);
    loaded.has_target = table.read("target", camera.target) || loaded.has_camera;
    table.read("up", camera.up);
    read_enum(table, "projection", projection_names, camera.projection);
    table.read("fov", camera.fov);
    loaded.has_height = table.read("height", camera.height);
    table.read("fit_shorter_side", camera.fit_shorter_side);
    table.read("centers_on_edge", camera.centers_on_edge);
}

void read_lighting(TomlTable& table, Lighting& lighting) {
    if (const auto* preset = read_preset(table, "preset", lighting_presets())) lighting = preset->lighting;
    read_enum(table, "shading", shading_names, lighting.shading);
    table.read_color("background", lighting.background);
    table.read("shadows", lighting.shadows);
    table.read("softness", lighting.softness);
    table.read("occlusion", lighting.occlusion);
    std::vector<Light> lights;
    const auto read_light = [&](TomlTable& entry) {
        Light& light = lights.emplace_back();
        entry.read("position", light.position);
        entry.read_color("color", light.color);
        entry.read("intensity", light.intensity);
    };
    if (table.tables("lights", read_light)) lighting.lights = lights;
    table.table("depth_cue", [&](TomlTable& entry) {
        DepthCue& cue = lighting.depth_cue.emplace();
        entry.read("bright", cue.bright);
        entry.read("dark", cue.dark);
    });
    table.read("highlight_eye", lighting.highlight_eye);
    table.read("flatten_perspective", lighting.flatten_perspective);
}

std::optional<SuggestedSize> read_size(TomlTable& file) {
    const TomlNode* node = file.find("size");
    if (node == nullptr) return std::nullopt;
    if (node->type != Type::array || node->items.size() != 2) file.refuse(*node, "size", "[width, height]");
    const SuggestedSize size{file.whole_number(node->items[0], "size"), file.whole_number(node->items[1], "size")};
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_picture_side) {
        file.refuse(*node, "size", fmt::format("from 1 to {} pixels a side", max_picture_side));
    }
    return size;
}

void read_file(TomlTable& file, LoadedScene& loaded) {
    Scene& scene = loaded.scene;
    check_version(file);
    file.require("surface");
    file.read("title", scene.title);
    file.read("description", scene.description);
    file.read("axes", scene.axes);
    file.read("parts_without_area", scene.parts_without_area);
    file.read("line_scale", scene.line_scale);
    loaded.size = read_size(file);
    file.table("parameters", [&](TomlTable& table) {
        for (const TomlNode& node : table.members()) scene.parameters.push_back(read_parameter(table, node));
    });
    file.table("define", [&](TomlTable& table) {
        for (const TomlNode& node : table.members()) scene.definitions[node.key] = table.formula(node, node.key);
    });
    file.tables("surface", [&](TomlTable& table) {
        scene.surfaces.push_back(read_surface(table, static_cast<int>(scene.surfaces.size())));
    });
    file.tables("curve", [&](TomlTable& table) { scene.curves.push_back(read_curve(table)); });
    file.table("transform", [&](TomlTable& table) { read_transform(table, scene.transform); });
    file.table("clip", [&](TomlTable& table) { read_clip(table, loaded); });
    file.table("camera", [&](TomlTable& table) { read_camera(table, loaded); });
    file.table("lighting", [&](TomlTable& table) { read_lighting(table, scene.lighting); });
}

// The node at a path such as "surface[1].opacity", or the last one on the way there that exists.
const TomlNode& nearest_node(const TomlNode& node, std::string_view path) {
    const std::string_view step = path.substr(0, path.find_first_of(".["));
    const TomlNode* next = node.find(step);
    if (step.ends_with(']')) {
        const auto index = static_cast<std::size_t>(parse_number(step.substr(0, step.size() - 1)).value_or(0));
        next = node.type == Type::array && index < node.items.size() ? &node.items[index] : &node;
    } else if (next == nullptr) {
        next = node.find(step.substr(step.find('_') + 1));  // "front_ambient" may be written "ambient".
    }
    if (next == nullptr) return node;
    return step.size() == path.size() ? *next : nearest_node(*next, path.substr(step.size() + 1));
}

}  // namespace

LoadedScene scene_from_toml(const TomlDocument& document) {
    LoadedScene loaded;
    TomlTable::open(document, document.root, loaded.warnings, [&](TomlTable& file) { read_file(file, loaded); });
    std::sort(loaded.warnings.begin(), loaded.warnings.end(), [](const Warning& a, const Warning& b) {
        return std::tie(a.place.line, a.place.column) < std::tie(b.place.line, b.place.column);
    });
    return loaded;
}

LoadedScene read_toml(std::string_view text, const std::string& name) {
    const TomlDocument document(text, name);
    LoadedScene loaded = scene_from_toml(document);
    Camera& camera = loaded.scene.camera;
    if (!loaded.has_camera) camera.position = camera.target + camera.position * (1 + 1e-6 * glm::length(camera.target));
    if (const std::optional<SceneFault> fault = find_fault(loaded.scene)) {
        throw InputError(fault->cause, document.index.place(nearest_node(document.root, fault->key).begin));
    }
    return loaded;
}

}  // namespace zeroset
