#include "app/viewer/core/explorer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "app/api/staleness.hpp"

namespace zeroset::viewer {
namespace {

constexpr double snap_reach = 0.015;  // Of the picture's height.

bool hides(const Vec3& hit, const Vec3& point, const Camera& camera) {
    return glm::dot(point - hit, axes_of(camera).forward) > 3 * snap_reach * view_height(camera);
}

double neighbourhood_of(const SingularLocus& locus, const Vec3& point, const Clip& clip) {
    double height = clip.radius / 3;
    for (const SingularPoint& other : locus.points) {
        const double distance = glm::distance(other.position, point);
        if (distance > 1e-8 * clip.radius) height = std::min(height, 0.6 * distance);
    }
    return height;
}

// Whether rays that pass close by the target meet nothing well in front of it.
bool target_is_clear(const Scene& scene, const Geometry& geometry) {
    const Camera& camera = scene.camera;
    const std::array<Pixel, 4> around{{{49, 49}, {51, 49}, {49, 51}, {51, 51}}};
    return std::none_of(around.begin(), around.end(), [&](Pixel pixel) {
        const auto hit = pick(scene, geometry, {100, 100}, pixel.x, pixel.y);
        return hit && hides(*hit, camera.target, camera);
    });
}

}  // namespace

void LocusFinder::follow(const Study& built, const Scene& scene, Need wanted) {
    const auto next_step = [this](Need last) { return has_everything() ? last : std::min(last, Need::everything); };
    if (!same_locus(scene, study_.scene)) {
        study_ = built;
        study_.scene = scene;
        locus_ = projective_locus_ = {};
        found_ = sought_ = Need::nothing;
    }
    if (sought_ != next_step(wanted)) worker_.cancel();
    try {
        worker_.poll();
    } catch (...) {
        found_ = std::max(found_, sought_);
        (sought_ == Need::everywhere ? projective_locus_ : locus_).complete = false;
        throw;
    }
    if (worker_.busy() || wanted <= found_) return;

    const Need need = next_step(wanted);
    sought_ = need;
    ++searches_;
    worker_.start([this, study = study_, need](const std::stop_token& stop) {
        const LocusSearch search{
            .bare_only = need == Need::bare_parts, .everywhere = need == Need::everywhere, .stop = stop};
        return [this, locus = study.locus(search)] {
            if (sought_ == Need::nothing) return;
            (sought_ == Need::everywhere ? projective_locus_ : locus_) = locus;
            found_ = sought_;
        };
    });
}

void HoverProbe::follow(const View& view, std::optional<Pixel> pointer) {
    worker_.poll();
    if (!pointer || !view.geometry) {
        point_.reset();
        asked_at_.reset();
        return;
    }
    if (worker_.busy() || (pointer == asked_at_ && view == asked_)) return;
    asked_ = view;
    asked_at_ = pointer;
    worker_.start([this, view, at = *pointer](const std::stop_token&) {
        return [this, hit = pick(view.scene, *view.geometry, view.size, at.x, at.y)] { point_ = hit; };
    });
}

std::optional<Vec3> find_hit(const Scene& scene, const Geometry& geometry, int side,
                             const std::function<bool(const std::optional<Vec3>&)>& accept) {
    const auto place = [side](int step) { return side / 2.0 + (step % 2 == 0 ? step / 2 : -(step + 1) / 2); };
    for (int i = 0; i < side * side; ++i) {
        const auto hit = pick(scene, geometry, {side, side}, place(i % side), place(i / side));
        if (accept(hit)) return hit;
    }
    return std::nullopt;
}

Vec3 zoom_anchor(const View& view, const SingularLocus& locus, Pixel pointer) {
    const Camera& camera = view.scene.camera;
    const auto hit = view.geometry ? pick(view.scene, *view.geometry, view.size, pointer.x, pointer.y) : std::nullopt;
    Vec3 anchor = hit ? *hit : point_at_target_depth(camera, view.size, pointer);

    double nearest = snap_reach * view.size.height;
    for (const SingularPoint& point : locus.points) {
        const auto place = project(camera, view.size, point.position);
        // The point that the user has flown to is meant even if something is in the way.
        const bool chosen = glm::distance(point.position, camera.target) < snap_reach * view_height(camera);
        const bool hidden = !chosen && hit && hides(*hit, point.position, camera);
        if (!place || hidden || glm::distance(*place, pointer) >= nearest) continue;
        nearest = glm::distance(*place, pointer);
        anchor = point.position;
    }
    return anchor;
}

Camera camera_for_point(const View& view, const SingularLocus& locus, const Vec3& point) {
    const Camera straight = close_up(view.scene.camera, point, neighbourhood_of(locus, point, view.scene.clip));
    if (!view.geometry) return straight;
    Scene scene = view.scene;
    const double deadline = clock_seconds() + 0.05;
    for (const Pixel drag :
         {Pixel{0, 0}, {15, 0}, {-15, 0}, {0, 15}, {0, -15}, {35, 0}, {-35, 0}, {0, 35}, {0, -35}, {78, 0}}) {
        scene.camera = turned(straight, {100, 100}, drag);
        if (target_is_clear(scene, *view.geometry)) return scene.camera;
        if (clock_seconds() > deadline) break;
    }
    return straight;
}

}  // namespace zeroset::viewer
