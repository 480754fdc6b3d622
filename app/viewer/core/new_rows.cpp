#include "app/viewer/core/new_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/viewer/core/explorer.hpp"

namespace zeroset::viewer {
namespace {

constexpr double search_time = 0.05;  // Seconds: this runs on the interface thread.
constexpr double room_for_plane = 1.25;

Rational value_of(const Polynomial& polynomial, const Vec3& p) {
    return polynomial.evaluate({Rational::from_double(p.x), Rational::from_double(p.y), Rational::from_double(p.z)});
}

// Whether a sheet passes between p - step and p + step.
bool passes_between(const AlgebraicSurface& surface, const Vec3& p, const Vec3& step) {
    const auto changes_sign = [&](const Form& form) {
        return value_of(form.expanded, p - step).sign() != value_of(form.expanded, p + step).sign();
    };
    return changes_sign(surface.odd) || changes_sign(surface.even);
}

bool is_plane_across(const Polynomial& polynomial, int axis) {
    const auto depends_on = [&polynomial](int other) {
        return value_of(polynomial, glm::dmat3{1}[other % 3]) != value_of(polynomial, Vec3{0});
    };
    return polynomial.degree() == 1 && !depends_on(axis + 1) && !depends_on(axis + 2);
}

// "z = 0.4", to a tenth of `scale` or better.
std::string plane_text(int axis, const Vec3& point, double scale) {
    const double unit = std::pow(10.0, std::floor(std::log10(scale)) - 1);
    return fmt::format("{} = {:.14g}", "xyz"[axis], std::round(point[axis] / unit) * unit + 0.0);
}

// A plane through the scene's point `place` that is not yet in the list, and is not `avoided`.
std::optional<std::string> new_plane_through(const Scene& scene, const Vec3& place, const Polynomial* avoided) {
    const Vec3 point = scene.transform.matrix * place + scene.transform.offset;
    const double scale =
        std::min(scene.clip.radius, view_height(scene.camera)) * glm::length(scene.transform.matrix[0]);
    for (const int axis : {2, 0, 1}) {
        const std::string text = plane_text(axis, point, scale);
        const auto is_same = [&text](const auto& row) { return row.equation.text == text; };
        const bool listed = std::ranges::any_of(scene.surfaces, is_same) || std::ranges::any_of(scene.curves, is_same);
        if (!listed && !(avoided && is_plane_across(*avoided, axis))) return text;
    }
    return std::nullopt;
}

std::string visible_plane(const Scene& scene, const Built* shown, int surface) {
    std::optional<std::string> plane;
    if (shown && surface < std::ssize(shown->study.scene.surfaces)) {
        const AlgebraicSurface& cut = shown->study.model().surfaces[surface];
        const Transform& transform = scene.transform;
        const Vec3 step = transform.matrix * axes_of(scene.camera).forward * (1e-3 * view_height(scene.camera));
        const double deadline = clock_seconds() + search_time;
        find_hit(with_formulas_of(scene, shown->study.scene), *shown->study.geometry(), 9, [&](const auto& hit) {
            if (hit && passes_between(cut, transform.matrix * *hit + transform.offset, step)) {
                plane = new_plane_through(scene, *hit, &cut.whole.expanded);
            }
            return plane || clock_seconds() > deadline;
        });
    }
    return plane ? *plane : new_plane_through(scene, scene.clip.center, nullptr).value_or("x = y");
}

}  // namespace

void add_visible_surface(Document& document, const Built* shown, int surface) {
    Scene& scene = document.scene;
    add_surface(scene, visible_plane(scene, shown, surface));
    // A fitted region hugs its surface, and a ball would hide the plane. A frame that follows makes room by itself.
    const bool hugs = document.following == Following::everything && scene.clip.radius == document.home_clip.radius;
    if (hugs && !frame_follows(document)) scene.clip.radius *= room_for_plane;
}

void add_visible_curve(Document& document, const Built* shown, int surface) {
    Scene& scene = document.scene;
    if (scene.surfaces.at(surface).hidden) {
        const auto other = std::ranges::find(scene.surfaces, false, &Surface::hidden);
        if (other != scene.surfaces.end()) surface = static_cast<int>(other - scene.surfaces.begin());
        scene.surfaces[surface].hidden = false;
    }
    const bool on_paper = glm::dot(scene.surfaces.at(surface).front.color, Color{0.3, 0.6, 0.1}) > 0.8;
    scene.curves.push_back({.surface = surface, .equation = {visible_plane(scene, shown, surface)}});
    if (on_paper) scene.curves.back().color = Color{0.1};
}

}  // namespace zeroset::viewer
