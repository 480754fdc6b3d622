#include "app/scene/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <set>

#include "app/algebra/formula.hpp"
#include "app/formats/toml/scene_file.hpp"

namespace zeroset {
namespace {

// Squares and cubes of lengths between these stay within double's range.
constexpr double least_length = 1e-100;
constexpr double most_length = 1e100;
constexpr double most_factor = 1e6;
constexpr double most_line_width = 1000;

double largest(const Vec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

class Checker {
public:
    explicit Checker(const Scene& scene) {
        check_names(scene);
        check_surfaces(scene);
        check_transform(scene.transform);
        check_clip(scene.clip);
        check_camera(scene.camera);
        check_lighting(scene.lighting);
        within("line_scale", scene.line_scale, 0, most_line_width);
    }
    std::optional<SceneFault> fault;

private:
    void require(bool holds, const std::string& key, const std::string& cause) {
        if (!holds && !fault) fault = {key, cause};
    }

    void within(const std::string& key, double value, double least, double most) {
        if (value >= least && value <= most) return;
        require(false, key, fmt::format("{} must be from {} to {}, not {}", key, least, most, value));
    }

    void within(const std::string& key, const Vec3& value, double least, double most) {
        for (int i = 0; i < 3; ++i) within(key, value[i], least, most);
    }

    void point(const std::string& key, const Vec3& value) { within(key, value, -most_length, most_length); }

    void length(const std::string& key, double value) {
        require(value > 0, key, fmt::format("{} must be above 0, not {}", key, value));
        within(key, value, least_length, most_length);
    }

    void direction(const std::string& key, const Vec3& value) {
        point(key, value);
        require(largest(value) >= least_length, key, key + " must not be zero");
    }

    void at_most(const std::string& key, std::size_t count, std::size_t most, const char* things) {
        require(count <= most, fmt::format("{}[{}]", key, most),
                fmt::format("a scene may have at most {} {}, not {}", most, things, count));
    }

    void name(const std::string& key, const std::string& text) {
        if (is_valid_name(text)) return;
        require(false, key, in_quotes(text) + " cannot be a name: use letters, digits and '_', and not x, y or z");
    }

    void check_parameter(const std::string& key, const Parameter& parameter) {
        const double min = parameter.min.value_or(std::numeric_limits<double>::lowest());
        const double max = parameter.max.value_or(std::numeric_limits<double>::max());
        require(std::isfinite(parameter.value) && std::isfinite(min) && std::isfinite(max), key,
                key + " must be a finite number");
        require(min <= max, key, key + " has a min above its max");
        require(!parameter.integer || parameter.value == std::floor(parameter.value), key,
                fmt::format("{} must be a whole number, not {}", key, parameter.value));
    }

    void check_names(const Scene& scene) {
        std::set<std::string> seen;
        for (const Parameter& parameter : scene.parameters) {
            const std::string key = "parameters." + parameter.name;
            name(key, parameter.name);
            require(seen.insert(parameter.name).second, key, "two parameters are named " + in_quotes(parameter.name));
            check_parameter(key, parameter);
        }
        for (const auto& entry : scene.definitions) {
            name("define." + entry.first, entry.first);
            require(!seen.contains(entry.first), "define." + entry.first,
                    in_quotes(entry.first) + " is both a parameter and a definition");
        }
    }

    void check_material(const std::string& prefix, const Material& material) {
        within(prefix + "color", material.color, 0, 1);
        for (const auto& [key, member] : material_numbers) within(prefix + key, material.*member, 0, most_factor);
    }

    void check_surfaces(const Scene& scene) {
        require(!scene.surfaces.empty(), "surface", "a scene needs a surface");
        at_most("surface", scene.surfaces.size(), max_surfaces, "surfaces");
        at_most("curve", scene.curves.size(), max_curves, "curves");
        for (std::size_t i = 0; i < scene.surfaces.size() && !fault; ++i) {
            const std::string prefix = fmt::format("surface[{}].", i);
            check_material(prefix + "front_", scene.surfaces[i].front);
            check_material(prefix + "back_", scene.surfaces[i].back);
            within(prefix + "opacity", scene.surfaces[i].opacity, 0, 1);
            within(prefix + "thickness", scene.surfaces[i].thickness, 0, most_factor);
        }
        for (std::size_t i = 0; i < scene.curves.size() && !fault; ++i) {
            const std::string prefix = fmt::format("curve[{}].", i);
            within(prefix + "surface", scene.curves[i].surface, 0, static_cast<double>(scene.surfaces.size()) - 1);
            within(prefix + "color", scene.curves[i].color, 0, 1);
            within(prefix + "width", scene.curves[i].width, 0, most_line_width);
        }
    }

    void check_transform(const Transform& transform) {
        glm::dmat3 unit_columns;
        for (int i = 0; i < 3; ++i) {
            point("transform.matrix", transform.matrix[i]);
            unit_columns[i] = transform.matrix[i] / std::max(largest(transform.matrix[i]), least_length);
        }
        require(std::abs(glm::determinant(unit_columns)) > 1e-14, "transform.matrix",
                "transform.matrix must be invertible");
        point("transform.offset", transform.offset);
    }

    void check_clip(const Clip& clip) {
        point("clip.center", clip.center);
        length("clip.radius", clip.radius);
        at_most("clip.inequalities", clip.inequalities.size(), max_inequalities, "inequalities");
        if (!clip.cut) return;
        direction("clip.cut.normal", clip.cut->normal);
        within("clip.cut.offset", clip.cut->offset, -most_length, most_length);
    }

    void check_camera(const Camera& camera) {
        point("camera.target", camera.target);
        point("camera.position", camera.position);
        direction("camera.up", camera.up);
        const Vec3 forward = camera.target - camera.position;
        require(largest(forward) >= least_length, "camera.position", "the camera's position is on its target");
        if (fault) return;
        const double sine = glm::length(glm::cross(glm::normalize(forward), glm::normalize(camera.up)));
        require(sine > 1e-12, "camera.up",
                fmt::format("the camera looks along its up direction; set another, such as up = {}",
                            std::abs(camera.up.y) < largest(camera.up) ? "[0, 1, 0]" : "[0, 0, 1]"));
        require(camera.fov >= least_length && camera.fov < 180, "camera.fov",
                fmt::format("camera.fov must be above 0 and below 180 degrees, not {}", camera.fov));
        length("camera.height", camera.height);
    }

    void check_lighting(const Lighting& lighting) {
        at_most("lighting.lights", lighting.lights.size(), max_lights, "lights");
        for (std::size_t i = 0; i < lighting.lights.size() && !fault; ++i) {
            const std::string prefix = fmt::format("lighting.lights[{}].", i);
            point(prefix + "position", lighting.lights[i].position);
            if (lighting.shading == Lighting::Shading::modern)
                direction(prefix + "position", lighting.lights[i].position);
            within(prefix + "color", lighting.lights[i].color, 0, 1);
            within(prefix + "intensity", lighting.lights[i].intensity, 0, most_factor);
        }
        within("lighting.background", lighting.background, 0, 1);
        within("lighting.softness", lighting.softness, 0, 1.5);
        if (lighting.highlight_eye) point("lighting.highlight_eye", *lighting.highlight_eye);
        if (!lighting.depth_cue) return;
        point("lighting.depth_cue", {lighting.depth_cue->bright, lighting.depth_cue->dark, 0});
        require(lighting.depth_cue->bright < lighting.depth_cue->dark, "lighting.depth_cue",
                "lighting.depth_cue must be bright nearer than it is dark");
    }
};

}  // namespace

std::optional<SceneFault> find_fault(const Scene& scene) { return Checker(scene).fault; }

void validate(const Scene& scene) {
    if (const std::optional<SceneFault> fault = find_fault(scene)) throw InputError(fault->cause);
}

}  // namespace zeroset
