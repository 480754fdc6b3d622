#include "app/api/framing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <vector>

#include "app/base/text.hpp"
#include "app/geometry/extent/extent.hpp"
#include "app/scene/transform.hpp"

namespace zeroset {
namespace {

constexpr double margin = 1.04;
constexpr Ball fallback{.radius = 2};

// To a decimal with `digits` significant digits of `scale`, so that saved scenes are pleasant to read.
double rounded(double value, double scale, int digits) {
    const int last_digit = static_cast<int>(std::floor(std::log10(scale))) + 1 - digits;
    const double units = std::round(value / std::pow(10.0, last_digit));
    return std::abs(units) < 1e15 ? parse_number(fmt::format("{:.0f}e{}", units, last_digit)).value_or(value) : value;
}

Vec3 rounded(const Vec3& v, double scale, int digits) {
    return {rounded(v.x, scale, digits), rounded(v.y, scale, digits), rounded(v.z, scale, digits)};
}

Ball around_both(const Ball& a, const Ball& b) {
    const double distance = glm::distance(a.center, b.center);
    Ball both = a.radius >= b.radius ? a : b;
    if (distance > std::abs(a.radius - b.radius)) {
        both.radius = (distance + a.radius + b.radius) / 2;
        both.center = a.center + (b.center - a.center) * ((both.radius - a.radius) / distance);
    }
    both.holds_everything = a.holds_everything && b.holds_everything;
    return both;
}

// A plane has no place of its own and a cone no size, so they follow whatever else the scene holds.
std::optional<Ball> merge(const std::vector<Extent>& extents) {
    std::optional<Ball> ball;
    const auto add = [&](const Ball& next) { ball = ball ? around_both(*ball, next) : next; };
    for (const Extent& extent : extents) {
        if (extent.kind == Extent::Kind::sized) add(extent.ball);
    }
    const bool sized = ball.has_value();
    for (const Extent& extent : extents) {
        if (extent.kind != Extent::Kind::apex) continue;
        add({extent.ball.center, sized ? ball->radius / 4 : extent.ball.radius, extent.ball.holds_everything});
    }
    const bool placed = ball.has_value();
    for (const Extent& extent : extents) {
        if (extent.kind != Extent::Kind::plane) continue;
        if (!placed) add(extent.ball);
        if (ball->holds_everything) ball->radius *= 1.3;  // Room for the plane to show.
        ball->holds_everything = false;
    }
    return ball;
}

Ball into_scene(Ball ball, const Transform& transform) {
    const glm::dmat3 inverse = glm::inverse(transform.matrix);
    ball.center = inverse * (ball.center - transform.offset);
    ball.radius *= greatest_stretch(inverse);
    return ball;
}

Ball around_clip(const Clip& clip) {
    return {clip.center, clip.radius * (clip.shape == Clip::Shape::box ? glm::length(clip.proportions) : 1)};
}

void aim(Camera& camera, const Ball& ball) {
    const Vec3 backward = glm::normalize(camera.position - camera.target);
    const double radius = margin * ball.radius;
    const bool orthographic = camera.projection == Camera::Projection::orthographic;
    const double distance = radius / std::sin(glm::radians(orthographic ? Camera{}.fov : camera.fov) / 2);
    camera.target = ball.center;
    camera.position = rounded(ball.center + distance * backward, distance, 4);
    if (orthographic) camera.height = rounded(2 * radius, radius, 3);
    // Rounding must not turn a steep view into one along `up`.
    if (glm::length(glm::cross(glm::normalize(camera.position - camera.target), glm::normalize(camera.up))) < 1e-3) {
        camera.position = ball.center + distance * backward;
    }
}

Ball recentred(Ball ball, const Vec3& center) {
    ball.radius += glm::distance(center, ball.center);
    ball.center = center;
    return ball;
}

// In the scene's coordinates. Nothing if no real point was found.
std::optional<Ball> find_interesting_ball(const Model& model, const Transform& transform, const std::stop_token& stop) {
    std::vector<const Polynomial*> parts;
    for (const AlgebraicSurface& surface : model.surfaces) {
        for (const Polynomial* part : {&surface.odd.expanded, &surface.even.expanded}) {
            if (part->degree() > 0) parts.push_back(part);
        }
    }
    std::vector<Extent> extents;
    for (const Polynomial* part : parts) {
        const std::optional<Extent> extent = find_extent(*part, 1.0 / static_cast<double>(parts.size()), stop);
        if (extent) extents.push_back(*extent);
    }
    const std::optional<Ball> merged = merge(extents);
    if (!merged) return std::nullopt;
    Ball ball = into_scene(*merged, transform);
    // Doubles cannot tell the pixels of a smaller ball apart.
    ball.radius = std::max(ball.radius, 1e-12 * glm::length(ball.center));
    if (!(ball.radius > 1e-90 && ball.radius < 1e80)) return std::nullopt;
    // The margin around a bounded surface is wider than this rounding.
    ball.center = rounded(ball.center, ball.radius, 3) + 0.0;
    ball.radius = rounded(ball.radius, ball.radius, 3);
    return ball;
}

}  // namespace

bool frame_scene(Study& study, const std::stop_token& stop) {
    Scene& scene = study.scene;
    const std::optional<Ball> ball = find_interesting_ball(study.model(stop), scene.transform, stop);
    scene.clip.center = ball.value_or(fallback).center;
    scene.clip.radius = ball.value_or(fallback).radius;
    aim(scene.camera, ball && ball->holds_everything ? *ball : around_clip(scene.clip));
    return ball.has_value();
}

void frame_animation(Study& study, const Animation& animation, const std::stop_token& stop) {
    Scene& scene = study.scene;
    Study moment = study;
    std::optional<Ball> whole;
    for (const double time : {0.0, 0.5, 1.0}) {
        moment.scene = scene_at(scene, animation, time);
        const std::optional<Ball> ball = find_interesting_ball(moment.model(stop), scene.transform, stop);
        if (ball) whole = whole ? around_both(*whole, *ball) : *ball;
    }
    if (!whole) return;
    scene.clip.center = whole->center;
    scene.clip.radius = whole->radius;
    aim(scene.camera, around_clip(scene.clip));
}

bool frame_what_is_open(LoadedScene& loaded, const Model& model, const std::stop_token& stop) {
    Clip& clip = loaded.scene.clip;
    Camera& camera = loaded.scene.camera;
    const bool needs_height = camera.projection == Camera::Projection::orthographic && !loaded.has_height;
    if (loaded.has_clip && loaded.has_camera && !needs_height) return true;

    const std::optional<Ball> ball = find_interesting_ball(model, loaded.scene.transform, stop);
    if (!loaded.has_clip) {
        const Ball region = !loaded.has_center ? ball.value_or(fallback)
                            : ball             ? recentred(*ball, clip.center)
                                               : Ball{clip.center, fallback.radius};
        clip.center = region.center;
        clip.radius = region.radius;
    }
    // A surface that a roomy clip region holds whole deserves the picture more than the empty space around it.
    const bool roomy = ball && ball->holds_everything && recentred(*ball, clip.center).radius <= clip.radius &&
                       2 * ball->radius < around_clip(clip).radius;
    const Ball view = roomy ? *ball : around_clip(clip);
    Camera aimed = camera;
    aim(aimed, loaded.has_target ? recentred(view, camera.target) : view);
    if (needs_height) camera.height = aimed.height;
    if (!loaded.has_camera) {
        camera.position = aimed.position;
        camera.target = aimed.target;
    }
    return ball || loaded.has_clip;
}

}  // namespace zeroset
