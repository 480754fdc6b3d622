#include "app/scene/transform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "app/base/text.hpp"

namespace zeroset {
namespace {

// 8 * 0.35 should be saved as 2.8.
double scaled(double value, double scale) {
    return parse_number(fmt::format("{:.15g}", value * scale)).value_or(value * scale);
}
Vec3 scaled(const Vec3& v, double scale) { return {scaled(v.x, scale), scaled(v.y, scale), scaled(v.z, scale)}; }

}  // namespace

double greatest_stretch(const glm::dmat3& matrix) {
    const glm::dmat3 gram = glm::transpose(matrix) * matrix;
    const Vec3 row_sums = glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2]);
    return std::sqrt(std::max({row_sums.x, row_sums.y, row_sums.z}));
}

bool keeps_shapes(const glm::dmat3& matrix) {
    return greatest_stretch(matrix) * greatest_stretch(glm::inverse(matrix)) < 1 + 2e-5;
}

void absorb_transform(Scene& scene) {
    const Transform transform = scene.transform;
    if (!(glm::determinant(transform.matrix) > 0) || !keeps_shapes(transform.matrix)) return;
    const double scale = scaled(1.0, glm::length(transform.matrix[1]));
    for (Vec3* point : {&scene.camera.position, &scene.camera.target, &scene.clip.center}) {
        *point = transform.matrix * *point + transform.offset;
    }
    scene.camera.up = transform.matrix * scene.camera.up / scale;
    const bool orthographic = scene.camera.projection == Camera::Projection::orthographic;
    if (orthographic) scene.camera.height = scaled(scene.camera.height, scale);
    scene.clip.radius = scaled(scene.clip.radius, scale);
    Lighting& lighting = scene.lighting;
    for (Light& light : lighting.lights) light.position = scaled(light.position, scale);
    if (lighting.highlight_eye) lighting.highlight_eye = scaled(*lighting.highlight_eye, scale);
    if (lighting.depth_cue) lighting.depth_cue = {lighting.depth_cue->bright * scale, lighting.depth_cue->dark * scale};
    scene.transform = {};
}

}  // namespace zeroset
