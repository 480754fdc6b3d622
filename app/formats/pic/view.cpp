#include "app/formats/pic/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "app/scene/transform.hpp"

namespace zeroset::pic {
namespace {

constexpr double half_view = 10;  // Half the picture's shorter side, in view space at z = 0.

Vec3 vector_of(const Variables& variables, const std::string& name) {
    return {number(variables, name + "_x"), number(variables, name + "_y"), number(variables, name + "_z")};
}

double percent(const Variables& variables, const std::string& name) {
    return std::max(0.0, number(variables, name) / 100);
}

bool is_central(const Variables& variables) { return number(variables, "perspective") == +central; }

Transform step_of(const Variables& variables, const std::string& name) {
    const int step = static_cast<int>(number(variables, name));
    if (step == translate) return {.offset = -vector_of(variables, "origin")};
    if (step == rotate) {
        const Vec3 angles = vector_of(variables, "rot");
        return {rotation(1, angles.y) * rotation(0, -angles.x) * rotation(2, -angles.z)};
    }
    if (step != scale) throw InputError(fmt::format("'{}' must be translate, rotate or scale", name));
    const Vec3 factors = vector_of(variables, "scale");
    if (!std::isnormal(factors.x * factors.y * factors.z))
        throw InputError("scale_x, scale_y and scale_z must not be 0");
    return {{factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z}};
}

// Holds all that a picture of the script's shape, or a wide screen, shows between the front and the back plane.
Clip ball_around_view(const Variables& variables) {
    const Size size = picture_size(variables);
    const double aspect = static_cast<double>(std::max(size.width, size.height)) / std::min(size.width, size.height);
    const double front = number(variables, "clip_front");
    const double back = number(variables, "clip_back");
    const double widening = is_central(variables) ? std::max(1.0, 1 - back / number(variables, "spec_z")) : 1;
    const double half_diagonal = widening * half_view * std::hypot(1, std::max(aspect, 16.0 / 9));
    return {.center = {0, 0, (front + back) / 2}, .radius = std::hypot(half_diagonal, (front - back) / 2)};
}

std::vector<Vec3> with_opposites(std::vector<Vec3> normals) {
    for (std::size_t i = 0, count = normals.size(); i < count; ++i) normals.push_back(-normals[i]);
    return normals;
}

// Scaled so that dot(normal, p - center) is `radius` on each flat face.
std::vector<Vec3> face_normals(int shape) {
    constexpr double phi = std::numbers::phi;
    if (shape == cube) return with_opposites({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    if (shape == cylinder) return with_opposites({{0, 1, 0}});
    std::vector<Vec3> normals{{1, -1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, -1, -1}};
    if (shape == tetrahedron) return normals;
    if (shape == octahedron) return with_opposites(normals);
    if (shape == dodecahedron) normals.clear();
    for (const double side : {-1, 1}) {
        const Vec3 n = shape == dodecahedron ? Vec3{0, side, phi} : Vec3{side / phi, 0, phi};
        normals.insert(normals.end(), {n, {n.y, n.z, n.x}, {n.z, n.x, n.y}});
    }
    // These two have their corners on the sphere of `radius`.
    const double inner_radius = std::sqrt((3 + 4 * phi) / 15);
    for (Vec3& normal : normals) normal = glm::normalize(normal) / inner_radius;
    return with_opposites(normals);
}

void add_solid(ClipRegion& region, const Variables& variables, int shape, Arithmetic& arithmetic) {
    const Vec3 center = vector_of(variables, "center");
    const double radius = number(variables, "radius");
    for (const Vec3& normal : face_normals(shape)) {
        region.inequalities.push_back(arithmetic.linear(-normal, radius + glm::dot(normal, center)).poly);
    }
    if (shape == cylinder) {
        const auto square = [&](const Value& value) { return arithmetic.combine("^", value, integer(2)); };
        const Value across = arithmetic.combine("+", square(arithmetic.linear({1, 0, 0}, -center.x)),
                                                square(arithmetic.linear({0, 0, 1}, -center.z)));
        region.inequalities.push_back(arithmetic.combine("-", real(radius * radius), across).poly);
    }
    const Transform transform = view_to_surface(variables);
    const glm::dmat3 inverse = glm::inverse(transform.matrix);
    const Clip around{.center = inverse * (center - transform.offset),
                      .radius = 1.001 * std::numbers::sqrt3 * radius * greatest_stretch(inverse)};
    if (around.radius < region.ball.radius) region.ball = around;
}

}  // namespace

Size picture_size(const Variables& variables) {
    const Size size{static_cast<int>(number(variables, "width")), static_cast<int>(number(variables, "height"))};
    if (std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= max_picture_side) return size;
    throw InputError(fmt::format("width and height must be from 1 to {}", max_picture_side));
}

Transform view_to_surface(const Variables& variables) {
    Transform whole;
    for (const char* name : {"third", "second", "first"}) {
        const Transform step = step_of(variables, name);
        whole = {step.matrix * whole.matrix, step.matrix * whole.offset + step.offset};
    }
    return whole;
}

Camera camera_of(const Variables& variables, const Clip& clip) {
    Camera camera{.up = {0, 1, 0}, .fit_shorter_side = true, .centers_on_edge = true};
    if (is_central(variables)) {
        camera.position = {0, 0, number(variables, "spec_z")};
        if (camera.position.z <= 0) throw InputError("spec_z must be above 0 for a central perspective");
        camera.fov = glm::degrees(2 * std::atan(half_view / camera.position.z));
    } else {
        camera.position = {0, 0, std::max(4 * half_view, 1.5 * (glm::length(clip.center) + clip.radius))};
        camera.projection = Camera::Projection::orthographic;
        camera.height = 2 * half_view;
    }
    return camera;
}

Color color_of(const Variables& variables, const std::string& name) {
    const Color bytes{number(variables, name + "_red"), number(variables, name + "_green"),
                      number(variables, name + "_blue")};
    return glm::clamp(bytes / 255.0, 0.0, 1.0);
}

Lighting lighting_of(const Variables& variables, const Camera& camera) {
    Lighting lighting{.shading = Lighting::Shading::classic,
                      .lights = {},
                      .background = color_of(variables, "background"),
                      .highlight_eye = Vec3{0, 0, number(variables, "spec_z")} - camera.position,
                      .flatten_perspective = is_central(variables)};
    for (int i = 1; i <= light_count; ++i) {
        const std::string name = fmt::format("light{}", i);
        const Light light{vector_of(variables, name) - camera.position, color_of(variables, name),
                          percent(variables, name + "_vol")};
        if (light.intensity > 0) lighting.lights.push_back(light);
    }
    if (number(variables, "depth_cueing") == +yes) {
        const double dark = camera.position.z - number(variables, "depth");
        lighting.depth_cue = {.bright = dark - 20 / 1.3, .dark = dark};
    }
    return lighting;
}

Surface look_of(const Variables& variables, int surface_number) {
    const int illumination = static_cast<int>(number(variables, "illumination"));
    const bool normalize = number(variables, "normalize_brightness") == +yes;
    const double brightness = normalize ? std::max(0.0, number(variables, "normalize_factor")) : 1;
    const auto own = [&](const std::string& name) { return numbered(name, surface_number); };
    const auto strength = [&](Illumination kind, const std::string& name) {
        return (illumination & kind) != 0 ? brightness * percent(variables, name) : 0;
    };
    Surface surface;
    surface.front = {.color = color_of(variables, own("surface")),
                     .ambient = strength(ambient_light, "ambient"),
                     .diffuse = strength(diffuse_light, own("diffuse")),
                     .specular = strength(reflected_light, own("reflected")),
                     .shininess = std::max(0.0, number(variables, own("smoothness")))};
    surface.back = surface.front;
    surface.back.color = color_of(variables, own("inside"));
    if ((illumination & transmitted_light) != 0) {
        surface.opacity = std::clamp((100 - number(variables, own("transparence"))) / 100, 0.0, 1.0);
        if (surface.opacity < 1) surface.thickness = std::max(0.0, number(variables, own("thickness")) / 30);
    }
    return surface;
}

Value height_above(const Variables& variables, double from, Arithmetic& arithmetic) {
    const Transform transform = view_to_surface(variables);
    const Vec3 row = glm::transpose(glm::inverse(transform.matrix))[2];
    return arithmetic.linear(row, -glm::dot(row, transform.offset) - from);
}

ClipRegion clip_of(const Variables& variables, Arithmetic& arithmetic) {
    const int shape = static_cast<int>(number(variables, "clip"));
    if (shape < sphere || shape > none) throw InputError("'clip' must be one of surf's shapes, such as sphere or none");
    ClipRegion region{ball_around_view(variables)};
    if (shape == user) {
        for (int i = 1; i <= clip_surface_count; ++i) {
            const Poly& poly = variables.at(numbered("clip_surface", i)).value.poly;
            if (!arithmetic.is_constant(poly)) region.inequalities.push_back(poly);
        }
    } else if (shape == sphere) {
        region.ball = {.center = vector_of(variables, "center"), .radius = number(variables, "radius")};
    } else if (shape != none) {
        add_solid(region, variables, shape, arithmetic);
    }
    const double front = number(variables, "clip_front");
    const double back = number(variables, "clip_back");
    if (front < region.ball.center.z + region.ball.radius) {
        region.inequalities.push_back(arithmetic.negate(height_above(variables, front, arithmetic)).poly);
    }
    if (back > region.ball.center.z - region.ball.radius) {
        region.inequalities.push_back(height_above(variables, back, arithmetic).poly);
    }
    return region;
}

}  // namespace zeroset::pic
