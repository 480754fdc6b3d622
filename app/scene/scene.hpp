#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/scene/formula_text.hpp"

// The scene as a plain value. Formulas are text here; model.hpp gives them their meaning.
namespace zeroset {

using Vec3 = glm::dvec3;
using Color = glm::dvec3;  // sRGB, 0 to 1.

struct Parameter {
    std::string name;
    double value = 1;
    std::optional<double> min = {};
    std::optional<double> max = {};
    bool integer = false;
    std::string exact = {};  // A constant formula, such as "1/3", that stands for `value` as long as it rounds to it.
    bool operator==(const Parameter&) const = default;
};

struct Material {
    Color color{0.8};
    double ambient = 0.3;
    double diffuse = 0.8;
    double specular = 0.35;
    double shininess = 60;
    double metallic = 0;                   // This and the next two are for physical shading.
    std::optional<double> roughness = {};  // By default, what `shininess` suggests.
    double tint = 1;                       // The power to which the colour's linear channels are taken.
    bool operator==(const Material&) const = default;
};

enum class ColorMap { automatic, ocean, ember, grey, balance, spectrum };

struct Surface {
    FormulaText equation;
    Material front{.color = {0.93, 0.52, 0.18}};  // The side where f > 0.
    Material back{.color = {0.20, 0.50, 0.78}};
    double opacity = 1;
    // Above 0, a sheet passes the fraction (1 - opacity)^min(4, thickness / cosine of the viewing angle).
    double thickness = 0;
    std::vector<FormulaText> inequalities = {};  // Like the clip's, for this surface alone.
    bool hidden = false;
    double transmission = 0;  // Physical shading: the part of the body's light that passes, tinted.
    // In place of the sides' colours: "gaussian_curvature", "mean_curvature" or a formula. Empty for none.
    FormulaText color_by = {};
    ColorMap color_map = ColorMap::automatic;
    std::optional<double> color_min = {};  // The values at the map's ends. By default, from the surface's own.
    std::optional<double> color_max = {};
    bool legend = true;
    double width = 6;  // Of an equation that is a curve, in thousandths of the picture's shorter side.
    bool operator==(const Surface&) const = default;
};

// Painted on a surface where `equation` is 0.
struct Curve {
    int surface = 0;
    FormulaText equation;
    Color color{1};
    double width = 3;  // Pixels, times Scene::line_scale.
    bool hidden = false;
    bool operator==(const Curve&) const = default;
};

// A dot with a label.
struct MarkedPoint {
    Vec3 position{0};
    std::string label = {};
    std::optional<Color> color = {};  // By default, one that stands out from the background.
    double size = 14;                 // The dot's diameter, in thousandths of the picture's shorter side.
    bool operator==(const MarkedPoint&) const = default;
};

// Removes the half-space that `normal` points to: dot(unit(normal), p - clip center) > offset.
struct CuttingPlane {
    Vec3 normal{1, 0, 0};
    double offset = 0;
    bool operator==(const CuttingPlane&) const = default;
};

struct Clip {
    enum class Shape { sphere, box };
    Shape shape = Shape::sphere;
    Vec3 center{0};
    double radius = 2;
    std::vector<FormulaText> inequalities = {};  // Only where each is >= 0. Linear ones cost nothing.
    std::optional<CuttingPlane> cut = {};
    Vec3 proportions{1};  // A box's half edges, as parts of `radius`: above 0, and at most 1.
    bool operator==(const Clip&) const = default;
};

// Formulas are evaluated at matrix * p + offset for the scene's point p. Camera and clip shape are not mapped.
struct Transform {
    glm::dmat3 matrix{1};
    Vec3 offset{0};
    bool operator==(const Transform&) const = default;
};

struct Camera {
    enum class Projection { perspective, orthographic };
    Vec3 position{5.734, 4.107, 3.177};
    Vec3 target{0};
    Vec3 up{0, 0, 1};
    Projection projection = Projection::perspective;
    double fov = 30;                // Degrees, vertical.
    double height = 4;              // Of an orthographic view.
    bool fit_shorter_side = false;  // `fov` and `height` span the picture's shorter side, as in surf.
    bool centers_on_edge = false;   // The outermost pixels' centres lie on the view's edge, as in surf and SURFER.
    bool operator==(const Camera&) const = default;
};

// In camera space: x to the right, y up, z towards the viewer, from the camera's position in scene units.
// Modern shading takes `position` as a direction; classic shading as a point.
struct Light {
    Vec3 position{0, 0, 1};
    Color color{1};
    double intensity = 1;
    bool operator==(const Light&) const = default;
};

// Colours fade from full at distance `bright` along the view's axis to black at distance `dark`.
struct DepthCue {
    double bright = 0;
    double dark = 1;
    bool operator==(const DepthCue&) const = default;
};

// What surrounds the scene under physical shading.
struct Sky {
    enum class Name { studio, softbox, daylight, sunset, night };
    Name name = Name::studio;
    std::optional<Color> even = {};  // This colour in every direction, in place of the named one.
    bool operator==(const Sky&) const = default;
};

struct Lighting {
    enum class Shading { modern, classic, physical, blank };  // Blank sheets have the background's colour.
    Shading shading = Shading::modern;
    std::vector<Light> lights{{{-0.55, 0.65, 0.75}, {1, 0.97, 0.92}, 0.95}, {{0.8, -0.1, 0.5}, {0.85, 0.9, 1}, 0.3}};
    bool shadows = false;
    double softness = 0.12;  // The lights' angular radius, in radians.
    bool occlusion = false;
    Color background{0.09, 0.10, 0.12};
    std::optional<DepthCue> depth_cue = {};
    std::optional<Vec3> highlight_eye = {};  // Classic: highlights are seen from this point of camera space.
    bool flatten_perspective = false;        // Classic: shade the picture's own space, as surf does.

    // For physical shading.
    Sky environment = {};
    double exposure = 0;  // Stops.
    bool floor = false;
    std::optional<double> floor_height = {};  // Its z. By default, that of the surface's lowest point.
    std::optional<Color> floor_color = {};    // Without one, the floor shows only the shadow that it catches.

    bool ink = false;  // Silhouettes, rims and crossings.
    bool hidden_lines = false;
    double ink_width = 3;  // In thousandths of the picture's shorter side.
    Color ink_color{0};
    bool operator==(const Lighting&) const = default;
};

struct Scene {
    enum class SingularPoints { hidden, marked, labelled };
    std::string title;
    std::string description;
    std::vector<Parameter> parameters;
    std::map<std::string, FormulaText> definitions;
    std::vector<Surface> surfaces;
    std::vector<Curve> curves;
    std::vector<MarkedPoint> points;
    Transform transform;
    Clip clip;
    Camera camera;
    Lighting lighting;
    bool axes = false;
    bool parts_without_area = true;        // Draw the zero set's isolated points and bare curves.
    double line_scale = 1;                 // Multiplies the width of every curve, line and dot.
    std::optional<bool> scale_lines = {};  // See scales_lines().
    bool ticks = false;                    // Axes with ticks and numbers.
    bool flat = false;                     // Each equation is a curve in the plane z = 0, seen from above.
    SingularPoints singular_points = SingularPoints::hidden;
    double type_size = 28;  // In thousandths of the picture's shorter side.
    std::string font;       // A family's name. Empty for the usual one.
    bool operator==(const Scene&) const = default;
};

inline constexpr int max_surfaces = 16;
inline constexpr int max_curves = 64;
inline constexpr int max_points = 4096;
inline constexpr int max_inequalities = 24;
inline constexpr int max_lights = 9;
inline constexpr int max_picture_side = 32768;

}  // namespace zeroset
