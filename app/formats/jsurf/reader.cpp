#include "app/formats/jsurf/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <limits>
#include <set>

#include "app/base/text.hpp"
#include "app/formats/jsurf/formula.hpp"
#include "app/formats/jsurf/properties.hpp"
#include "app/scene/transform.hpp"
#include "app/scene/validate.hpp"

namespace zeroset {
namespace {

constexpr std::string_view parameter_prefix = "surface_parameter_";
constexpr int light_count = 8;

// SURFER and FormulaMorph write these, and they have no effect on the picture.
const std::set<std::string> idle_keys{
    "back_material_ambient_intensity",
    "front_material_specular_iIntensity",
    "back_material_specular_iIntensity",
    "nt_material_specular_iIntensity",  // Singular writes it so.
    "surface_title_latex",
    "surface_equation_latex",
    "surface_equation_latex_size",
    "transform",
    "surface_transform",
};

Transform affine_part(const glm::dmat4& matrix) { return {glm::dmat3(matrix), Vec3(matrix[3])}; }

glm::dmat4 camera_at_distance(double distance) {
    glm::dmat4 matrix{1};
    matrix[3].z = -distance;
    return matrix;
}

class JsurfReader {
public:
    JsurfReader(std::string_view text, const std::string& name)
        : properties_(read_properties(text, name)), name_(name) {
        formula_morph_ = properties_.contains("surface_title") || properties_.contains("surface_equation_latex");
    }

    LoadedScene read() {
        LoadedScene loaded{
            .scene = {}, .format = SceneFormat::jsurf, .has_clip = true, .has_camera = true, .has_height = true};
        Scene& scene = loaded.scene;
        scene.parts_without_area = false;
        if (const FormulaText* title = find("surface_title")) scene.title = trimmed(title->text);
        scene.surfaces.push_back(read_surface());
        read_parameters(scene);
        read_lighting(scene.lighting);
        read_view(scene);
        if (const auto fault = find_fault(scene)) throw InputError(fault->cause, {name_});
        loaded.warnings = unknown_keys();
        return loaded;
    }

private:
    const FormulaText* find(const std::string& key) {
        known_.insert(key);
        const auto found = properties_.find(key);
        return found == properties_.end() ? nullptr : &found->second;
    }

    std::optional<std::vector<double>> numbers(const std::string& key, std::size_t count) {
        const FormulaText* value = find(key);
        if (value == nullptr) return std::nullopt;
        const std::string expected = count == 1 ? "a finite number" : fmt::format("{} finite numbers", count);
        const std::string cause =
            fmt::format("{} must be {}, not {}", in_quotes(key), expected, in_quotes(value->text));
        std::vector<double> result;
        for (std::string_view rest = trimmed(value->text); !rest.empty();) {
            const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
            const std::optional<double> parsed = parse_number(word);
            if (!parsed) throw InputError(cause, value->place);
            result.push_back(*parsed);
            rest = trimmed(rest.substr(word.size()));
        }
        if (result.size() != count) throw InputError(cause, value->place);
        return result;
    }

    std::optional<double> number(const std::string& key) {
        const auto values = numbers(key, 1);
        return values ? std::optional(values->front()) : std::nullopt;
    }

    Vec3 vector(const std::string& key, const Vec3& usual) {
        const auto values = numbers(key, 3);
        return values ? glm::make_vec3(values->data()) : usual;
    }

    Color color(const std::string& key, double usual) { return glm::clamp(vector(key, Color{usual}), 0.0, 1.0); }

    std::optional<glm::dmat4> matrix(const std::string& key) {
        const auto values = numbers(key, 16);
        if (!values) return std::nullopt;
        const glm::dmat4 result = glm::transpose(glm::make_mat4(values->data()));
        if (!std::isnormal(glm::determinant(glm::dmat3(result)))) {
            throw InputError(fmt::format("'{}' must be invertible", key), find(key)->place);
        }
        return glm::dmat4(glm::dmat4x3(result));
    }

    bool is_second_of(const std::string& key, const char* first, const char* second) {
        const FormulaText* value = find(key);
        if (value == nullptr) return false;
        const std::string word = lower_case(trimmed(value->text));
        if (word == lower_case(first) || word == lower_case(second)) return word == lower_case(second);
        throw InputError(fmt::format("'{}' must be {} or {}", key, first, second), value->place);
    }

    Material read_material(const std::string& side) {
        return {.color = color(side + "_material_color", 0.5),
                .ambient = number("front_material_ambient_intensity").value_or(0.1),
                .diffuse = number(side + "_material_diffuse_intensity").value_or(0.23232),
                .specular = number(side + "_material_specular_intensity").value_or(0.9),
                .shininess = number(side + "_material_shininess").value_or(1)};
    }

    Surface read_surface() {
        const FormulaText* equation = find("surface_equation");
        if (equation == nullptr) throw InputError("'surface_equation' is missing", {name_, 1, 1});
        Surface surface{*equation, read_material("front"), read_material("back")};
        surface.equation.text = to_plain_syntax(equation->text.substr(0, equation->text.find_last_not_of(" \t") + 1));
        return surface;
    }

    void read_parameters(Scene& scene) {
        for (const auto& [key, value] : properties_) {
            if (!key.starts_with(parameter_prefix)) continue;
            const std::string name = key.substr(parameter_prefix.size());
            const double given = number(key).value_or(0);
            if (std::abs(given) > std::numeric_limits<float>::max()) {
                throw InputError(in_quotes(key) + " is too large", value.place);
            }
            Parameter parameter{name, static_cast<float>(given), number("surface_parametermin_" + name),
                                number("surface_parametermax_" + name)};
            if (!parameter.min && !parameter.max && given >= 0 && given <= 1) {
                parameter.min = 0;  // The range of SURFER's sliders.
                parameter.max = 1;
            }
            if (parameter.min && parameter.max && parameter.min > parameter.max) parameter.min.swap(parameter.max);
            scene.parameters.push_back(parameter);
        }
    }

    void read_lighting(Lighting& lighting) {
        lighting.shading = Lighting::Shading::classic;
        lighting.background = color("background_color", 1);
        lighting.lights.clear();
        bool mentioned = false;
        for (int i = 0; i < light_count; ++i) {
            const auto key = [i](const char* part) { return fmt::format("light_{}_{}", part, i); };
            const Light light{vector(key("position"), Vec3{0}), color(key("color"), 1),
                              number(key("intensity")).value_or(1)};
            if (is_second_of(key("status"), "OFF", "ON")) lighting.lights.push_back(light);
            mentioned = mentioned || find(key("status")) != nullptr;
        }
        // FormulaMorph keeps the usual three lights in a file of its own.
        if (mentioned || !formula_morph_) return;
        lighting.lights = {
            {{-100, 100, 100}, Color{1}, 0.5}, {{100, 100, 100}, Color{1}, 0.7}, {{0, -100, 100}, Color{1}, 0.3}};
    }

    // SURFER 2 saves its view twice, and reads back only `rotation_matrix` and `scale_factor`.
    glm::dmat4 read_turn() {
        const auto duplicate = matrix("transform_matrix");
        return matrix("rotation_matrix").value_or(duplicate.value_or(glm::dmat4{1}));
    }

    glm::dmat4 read_scale() {
        const auto duplicate = matrix("surface_transform_matrix");
        const auto exponent = number("scale_factor");
        if (!exponent) return duplicate.value_or(glm::dmat4(glm::dmat3(formula_morph_ ? 1 / 0.44 : 1)));
        constexpr double most = 50;
        if (std::abs(*exponent) <= most) return {glm::dmat3(std::pow(10, *exponent))};
        throw InputError(fmt::format("'scale_factor' must be from -{0} to {0}", most), find("scale_factor")->place);
    }

    // The scene starts out in jsurf's camera space.
    void read_view(Scene& scene) {
        const bool perspective = is_second_of("camera_type", "ORTHOGRAPHIC_CAMERA", "PERSPECTIVE_CAMERA");
        const double fov = number("camera_fov_y").value_or(60);
        const double height = number("camera_height").value_or(2);
        glm::dmat4 camera = matrix("camera_transform").value_or(camera_at_distance(1));
        if (perspective && fov > 0 && fov < 180) camera = camera_at_distance(1 / std::sin(glm::radians(fov) / 2));
        const glm::dmat4 to_clip = read_turn() * glm::inverse(camera);
        const glm::dmat4 scale = read_scale();
        scene.transform = affine_part(scale * to_clip);
        set_clip(scene.clip, affine_part(glm::inverse(to_clip)), affine_part(glm::inverse(scale)));

        const double middle = scene.clip.center.z;
        scene.camera = {
            .position = Vec3{0}, .target = {0, 0, middle < 0 ? middle : -1}, .up = {0, 1, 0}, .centers_on_edge = true};
        if (perspective) {
            scene.camera.fov = fov;
        } else {
            scene.camera.projection = Camera::Projection::orthographic;
            scene.camera.height = height;
            if (std::abs(middle) >= 0.9999 * scene.clip.radius) step_back(scene);
        }
        absorb_transform(scene);
    }

    // The clip region is the unit ball of jsurf's clip space.
    static void set_clip(Clip& clip, const Transform& clip_to_camera, const Transform& surface_to_clip) {
        clip.center = clip_to_camera.offset;
        clip.radius = glm::length(clip_to_camera.matrix[1]);
        if (keeps_shapes(clip_to_camera.matrix)) return;
        clip.radius = greatest_stretch(clip_to_camera.matrix);
        std::string inside = "1";
        for (int row = 0; row < 3; ++row) {
            const Vec3 r = glm::transpose(surface_to_clip.matrix)[row];
            inside += fmt::format(" - (({})*x + ({})*y + ({})*z + ({}))^2", r.x, r.y, r.z, surface_to_clip.offset[row]);
        }
        clip.inequalities.push_back({inside});
    }

    // A parallel view is the same from further away, where a change to perspective also gives a sensible picture.
    static void step_back(Scene& scene) {
        scene.camera.target.z = scene.clip.center.z;
        scene.camera.position.z = scene.clip.center.z + 4 * scene.clip.radius;
        for (Light& light : scene.lighting.lights) light.position -= scene.camera.position;
    }

    std::vector<Warning> unknown_keys() const {
        constexpr std::size_t most_candidates = 200;
        std::vector<std::string> candidates;
        std::copy_n(known_.begin(), std::min(known_.size(), most_candidates), std::back_inserter(candidates));
        std::vector<Warning> warnings;
        for (const auto& [key, value] : properties_) {
            if (known_.contains(key) || idle_keys.contains(key) || warnings.size() >= max_warnings) continue;
            warnings.push_back(
                {fmt::format("unknown key {} is ignored{}", in_quotes(key), spelling_hint(key, candidates)),
                 {name_, value.place.line, 1}});
        }
        return warnings;
    }

    Properties properties_;
    std::string name_;
    std::set<std::string> known_;
    bool formula_morph_ = false;
};

}  // namespace

LoadedScene read_jsurf(std::string_view text, const std::string& name) { return JsurfReader(text, name).read(); }

}  // namespace zeroset
