#include <fmt/format.h>

#include <cmath>
#include <glm/matrix.hpp>

#include "app/formats/save.hpp"
#include "app/formats/toml/scene_file.hpp"
#include "app/scene/presets.hpp"

namespace zeroset {
namespace {

using Type = TomlNode::Type;

TomlNode node_of(double value) { return {.type = Type::number, .number = value}; }
TomlNode node_of(int value) { return node_of(static_cast<double>(value)); }
TomlNode node_of(bool value) { return {.type = Type::boolean, .number = value ? 1.0 : 0.0}; }
TomlNode node_of(const std::string& value) { return {.type = Type::string, .text = value}; }
TomlNode node_of(const TomlNode& node) { return node; }
TomlNode array_of(std::vector<TomlNode> items) { return {.type = Type::array, .items = std::move(items)}; }
TomlNode node_of(const Vec3& v) { return array_of({node_of(v.x), node_of(v.y), node_of(v.z)}); }

TomlNode node_of(const glm::dmat3& matrix) {
    const glm::dmat3 rows = glm::transpose(matrix);
    return array_of({node_of(rows[0]), node_of(rows[1]), node_of(rows[2])});
}

TomlNode color_node(const Color& color) {
    const Color bytes = glm::round(glm::clamp(color, 0.0, 1.0) * 255.0);
    if (bytes / 255.0 != color) return node_of(color);
    const glm::ivec3 digits(bytes);
    return node_of(fmt::format("#{:02x}{:02x}{:02x}", digits.r, digits.g, digits.b));
}

// A table in the making, which in a concise file leaves out what has its usual value.
class Table {
public:
    explicit Table(TomlDetail detail) : concise(detail == TomlDetail::concise) {}

    template <class Value>
    void put(const std::string& key, const Value& value) {
        node.items.push_back(node_of(value));
        node.items.back().key = key;
    }

    template <class Value>
    void put(const std::string& key, const Value& value, const Value& usual) {
        if (!concise || !(value == usual)) put(key, value);
    }

    void put_sides(const std::string& key, const std::array<TomlNode, 2>& sides, const std::array<TomlNode, 2>& usual) {
        if (concise && sides[0] == sides[1] && sides != usual) return put(key, sides[0]);
        put("front_" + key, sides[0], usual[0]);
        put("back_" + key, sides[1], usual[1]);
    }

    // Under a header of its own.
    void put_section(const std::string& key, const TomlNode& section) {
        if (concise && section.items.empty()) return;
        put(key, section);
        node.items.back().is_inline = false;
    }

    const bool concise;
    TomlNode node;
};

TomlNode parameter_node(const Parameter& parameter) {
    Table table(TomlDetail::concise);
    table.put("value", parameter.value);
    if (parameter.min) table.put("min", *parameter.min);
    if (parameter.max) table.put("max", *parameter.max);
    table.put("integer", parameter.integer, false);
    return table.node.items.size() > 1 ? table.node : node_of(parameter.value);
}

TomlNode surface_node(const Surface& surface, const Surface& usual, TomlDetail detail) {
    Table table(detail);
    table.put("equation", surface.equation.text);
    table.put_sides("color", {color_node(surface.front.color), color_node(surface.back.color)},
                    {color_node(usual.front.color), color_node(usual.back.color)});
    for (const auto& [key, member] : material_numbers) {
        table.put_sides(key, {node_of(surface.front.*member), node_of(surface.back.*member)},
                        {node_of(usual.front.*member), node_of(usual.back.*member)});
    }
    table.put("opacity", surface.opacity, usual.opacity);
    table.put("thickness", surface.thickness, usual.thickness);
    return table.node;
}

TomlNode curve_node(const Curve& curve, TomlDetail detail) {
    const Curve usual;
    Table table(detail);
    table.put("equation", curve.equation.text);
    table.put("surface", curve.surface, usual.surface);
    table.put("color", color_node(curve.color), color_node(usual.color));
    table.put("width", curve.width, usual.width);
    return table.node;
}

TomlNode transform_node(const Transform& transform, TomlDetail detail) {
    const Transform usual;
    Table table(detail);
    table.put("matrix", transform.matrix, usual.matrix);
    table.put("offset", transform.offset, usual.offset);
    return table.node;
}

TomlNode clip_node(const Clip& clip, TomlDetail detail) {
    Table table(detail);
    table.put("shape", shape_names[static_cast<int>(clip.shape)], shape_names[0]);
    table.put("center", clip.center, Clip{}.center);
    table.put("radius", clip.radius);
    TomlNode inequalities = array_of({});
    for (const FormulaText& formula : clip.inequalities) inequalities.items.push_back(node_of(formula.text));
    table.put("inequalities", inequalities, array_of({}));
    if (clip.cut) {
        Table cut(detail);
        cut.put("normal", clip.cut->normal);
        cut.put("offset", clip.cut->offset);
        table.put("cut", cut.node);
    }
    return table.node;
}

TomlNode camera_node(const Camera& camera, TomlDetail detail) {
    const Camera usual;
    Table table(detail);
    table.put("position", camera.position);
    table.put("target", camera.target, usual.target);
    table.put("up", camera.up, usual.up);
    table.put("projection", projection_names[static_cast<int>(camera.projection)], projection_names[0]);
    table.put("fov", camera.fov, usual.fov);
    const bool needs_height = camera.projection == Camera::Projection::orthographic;
    table.put("height", camera.height, needs_height ? 0 : usual.height);
    table.put("fit_shorter_side", camera.fit_shorter_side, usual.fit_shorter_side);
    table.put("centers_on_edge", camera.centers_on_edge, usual.centers_on_edge);
    return table.node;
}

TomlNode lights_node(const std::vector<Light>& lights, TomlDetail detail) {
    TomlNode list = array_of({});
    for (const Light& light : lights) {
        Table table(detail);
        table.put("position", light.position);
        table.put("color", color_node(light.color), color_node(Light{}.color));
        table.put("intensity", light.intensity);
        list.items.push_back(table.node);
    }
    return list;
}

TomlNode lighting_node(const Lighting& lighting, TomlDetail detail) {
    const Lighting usual;
    Table table(detail);
    table.put("shading", shading_names[static_cast<int>(lighting.shading)], shading_names[0]);
    table.put("background", color_node(lighting.background), color_node(usual.background));
    table.put("shadows", lighting.shadows, usual.shadows);
    table.put("softness", lighting.softness, usual.softness);
    table.put("occlusion", lighting.occlusion, usual.occlusion);
    table.put("lights", lights_node(lighting.lights, detail), lights_node(usual.lights, detail));
    if (lighting.depth_cue) {
        Table cue(detail);
        cue.put("bright", lighting.depth_cue->bright);
        cue.put("dark", lighting.depth_cue->dark);
        table.put("depth_cue", cue.node);
    }
    if (lighting.highlight_eye) table.put("highlight_eye", *lighting.highlight_eye);
    table.put("flatten_perspective", lighting.flatten_perspective, usual.flatten_perspective);
    return table.node;
}

void put_formulas(Table& file, const Scene& scene, TomlDetail detail) {
    Table parameters(detail);
    for (const Parameter& parameter : scene.parameters) parameters.put(parameter.name, parameter_node(parameter));
    file.put_section("parameters", parameters.node);
    Table definitions(detail);
    for (const auto& [name, formula] : scene.definitions) definitions.put(name, formula.text);
    file.put_section("define", definitions.node);
    TomlNode surfaces = array_of({});
    for (int i = 0; i < std::ssize(scene.surfaces); ++i) {
        surfaces.items.push_back(surface_node(scene.surfaces[i], default_surface(i), detail));
    }
    file.put_section("surface", surfaces);
    TomlNode curves = array_of({});
    for (const Curve& curve : scene.curves) curves.items.push_back(curve_node(curve, detail));
    file.put_section("curve", curves);
}

void append_table(std::string& text, const TomlNode& table) {
    for (const TomlNode& item : table.items) {
        if (item.is_inline) {
            text += fmt::format("{} = {}\n", format_key(item.key), format_value(item));
        } else if (item.type == Type::table) {
            text += fmt::format("\n[{}]\n", item.key);
            append_table(text, item);
        } else {
            for (const TomlNode& element : item.items) {
                text += fmt::format("\n[[{}]]\n", item.key);
                append_table(text, element);
            }
        }
    }
}

}  // namespace

TomlNode toml_from_scene(const Scene& scene, const std::optional<SuggestedSize>& size, TomlDetail detail) {
    const Scene usual;
    Table file(detail);
    file.put("version", scene_version);
    file.put("title", scene.title, usual.title);
    file.put("description", scene.description, usual.description);
    if (size) file.put("size", array_of({node_of(size->width), node_of(size->height)}));
    file.put("axes", scene.axes, usual.axes);
    file.put("parts_without_area", scene.parts_without_area, usual.parts_without_area);
    file.put("line_scale", scene.line_scale, usual.line_scale);
    put_formulas(file, scene, detail);
    file.put_section("transform", transform_node(scene.transform, detail));
    file.put_section("clip", clip_node(scene.clip, detail));
    file.put_section("camera", camera_node(scene.camera, detail));
    file.put_section("lighting", lighting_node(scene.lighting, detail));
    return file.node;
}

std::string to_toml(const Scene& scene, const std::optional<SuggestedSize>& size) {
    std::string text;
    append_table(text, toml_from_scene(scene, size, TomlDetail::concise));
    return text;
}

}  // namespace zeroset
