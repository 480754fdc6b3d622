#include "app/scene/validate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <set>

#include "app/algebra/formula.hpp"
#include "app/base/text.hpp"
#include "app/scene/keys.hpp"

namespace zeroset {
namespace {

using rules::least_length;

double largest(const Vec3& v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }

// Holds each key to the rule in its row, and then each table to what its keys must satisfy together.
class Checker {
public:
    explicit Checker(const Scene& scene) { check_keys("", scene); }
    std::optional<SceneFault> fault;

private:
    void require(bool holds, const std::string& key, const std::string& cause) {
        if (!holds && !fault) fault = {key, cause};
    }

    template <HasKeys Owner>
    void check_keys(const std::string& prefix, const Owner& owner) {
        for_each_key<Owner>([&](const auto& key) { check_key(prefix, key, owner); });
        if (!fault) check_together(owner);
    }

    template <class Owner, class Value>
    void check_key(const std::string& prefix, const Key<Owner, Value>& key, const Owner& owner) {
        const Value& value = owner.*key.member;
        if constexpr (requires { value.size(); }) {
            if (value.size() > key.most_elements) {
                require(false, fmt::format("{}{}[{}]", prefix, key.name, key.most_elements),
                        fmt::format("a scene may have at most {} {}, not {}", key.most_elements, key.elements,
                                    value.size()));
            }
        }
        check(prefix + key.name, value, key.rule);
    }

    void check_key(const std::string& prefix, SideKeys, const Surface& surface) {
        check_keys(prefix + "front_", surface.front);
        check_keys(prefix + "back_", surface.back);
    }

    template <class Preset, class Owner>
    void check_key(const std::string&, const PresetKey<Preset>&, const Owner&) {}
    void check_key(const std::string&, SizeKey, const Scene&) {}

    void check(const std::string& key, double value, Rule rule) {
        if (rule.kind == Rule::Kind::anything) return;
        if (rule.kind == Rule::Kind::view_angle) {
            require(value >= rule.least && value < rule.most, key,
                    fmt::format("{} must be above 0 and below {} degrees, not {}", key, rule.most, value));
        }
        if (value >= rule.least && value <= rule.most) return;
        require(rule.kind != Rule::Kind::length || value > 0, key,
                fmt::format("{} must be above 0, not {}", key, value));
        require(false, key, fmt::format("{} must be from {} to {}, not {}", key, rule.least, rule.most, value));
    }

    void check(const std::string& key, int value, Rule rule) { check(key, static_cast<double>(value), rule); }

    void check(const std::string& key, const Vec3& value, Rule rule) {
        for (int i = 0; i < 3; ++i) check(key, value[i], rule);
        if (rule.kind == Rule::Kind::direction) require(largest(value) >= least_length, key, key + " must not be zero");
    }

    void check(const std::string& key, const glm::dmat3& value, Rule rule) {
        for (int i = 0; i < 3; ++i) check(key, value[i], rule);
    }

    void check(const std::string& key, const Sky& sky, Rule rule) { check(key, sky.even, rule); }

    template <class Value>
    void check(const std::string& key, const std::optional<Value>& value, Rule rule) {
        if (value) check(key, *value, rule);
    }

    template <class Element>
    void check(const std::string& key, const std::vector<Element>& list, Rule rule) {
        for (std::size_t i = 0; i < list.size() && !fault; ++i) check(fmt::format("{}[{}]", key, i), list[i], rule);
    }

    // Text, words and switches have no rules.
    template <class Value>
    void check(const std::string& key, const Value& value, Rule) {
        if constexpr (HasKeys<Value>) check_keys(key + ".", value);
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

    template <class Owner>
    void check_together(const Owner&) {}

    void check_together(const Scene& scene) {
        check_names(scene);
        require(!scene.surfaces.empty(), "surface", "a scene needs a surface");
        for (std::size_t i = 0; i < scene.surfaces.size(); ++i)
            check_color_range(fmt::format("surface[{}]", i), scene.surfaces[i]);
        const Rule some_surface = rules::range(0, static_cast<double>(scene.surfaces.size()) - 1);
        for (std::size_t i = 0; i < scene.curves.size(); ++i) {
            check(fmt::format("curve[{}].surface", i), scene.curves[i].surface, some_surface);
        }
    }

    void check_color_range(const std::string& key, const Surface& surface) {
        require(!surface.color_min || surface.color_min != surface.color_max, key + ".color_max",
                key + ".color_max must differ from its color_min");
    }

    void check_together(const Transform& transform) {
        glm::dmat3 unit_columns;
        for (int i = 0; i < 3; ++i) {
            unit_columns[i] = transform.matrix[i] / std::max(largest(transform.matrix[i]), least_length);
        }
        require(std::abs(glm::determinant(unit_columns)) > 1e-14, "transform.matrix",
                "transform.matrix must be invertible");
    }

    void check_together(const Camera& camera) {
        // After the target, because a position that is left to framing follows it.
        check("camera.position", camera.position, rules::coordinate);
        const Vec3 forward = camera.target - camera.position;
        require(largest(forward) >= least_length, "camera.position", "the camera's position is on its target");
        if (fault) return;
        const double sine = glm::length(glm::cross(glm::normalize(forward), glm::normalize(camera.up)));
        require(sine > 1e-12, "camera.up",
                fmt::format("the camera looks along its up direction; set another, such as up = {}",
                            std::abs(camera.up.y) < largest(camera.up) ? "[0, 1, 0]" : "[0, 0, 1]"));
    }

    void check_together(const Lighting& lighting) {
        if (lighting.shading != Lighting::Shading::modern) return;
        for (std::size_t i = 0; i < lighting.lights.size(); ++i) {
            check(fmt::format("lighting.lights[{}].position", i), lighting.lights[i].position, rules::direction);
        }
    }

    void check_together(const DepthCue& cue) {
        check("lighting.depth_cue", Vec3{cue.bright, cue.dark, 0}, rules::coordinate);
        require(cue.bright < cue.dark, "lighting.depth_cue",
                "lighting.depth_cue must be bright nearer than it is dark");
    }
};

}  // namespace

std::optional<SceneFault> find_fault(const Scene& scene) { return Checker(scene).fault; }

void validate(const Scene& scene) {
    if (const std::optional<SceneFault> fault = find_fault(scene)) throw InputError(fault->cause);
}

}  // namespace zeroset
