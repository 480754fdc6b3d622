#include "app/viewer/core/explorer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace zeroset::viewer {
namespace {

constexpr double snap_reach = 0.015;  // Of the picture's height.

}  // namespace

void LocusFinder::follow(const std::shared_ptr<const Model>& model, const Scene& scene, Need need) {
    if (Subject subject{model, scene.clip, scene.transform}; subject != subject_) {
        subject_ = std::move(subject);
        locus_ = {};
        found_ = sought_ = Need::nothing;
    }
    if (sought_ != need) worker_.cancel();
    try {
        worker_.poll();
    } catch (...) {
        found_ = std::max(found_, sought_);
        locus_.complete = false;
        throw;
    }
    if (worker_.busy() || !model || need <= found_) return;

    sought_ = need;
    ++searches_;
    worker_.start([this, model, scene, need](const std::stop_token& stop) {
        const LocusSearch search{.bare_only = need == Need::bare_parts, .stop = stop};
        return [this, locus = find_singular_locus(*model, scene, search)] {
            if (sought_ == Need::nothing) return;
            locus_ = locus;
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

Vec3 zoom_anchor(const View& view, const SingularLocus& locus, Pixel pointer) {
    const Camera& camera = view.scene.camera;
    const auto hit = view.geometry ? pick(view.scene, *view.geometry, view.size, pointer.x, pointer.y) : std::nullopt;
    Vec3 anchor = hit ? *hit : point_at_target_depth(camera, view.size, pointer);

    const Vec3 forward = axes_of(camera).forward;
    double nearest = snap_reach * view.size.height;
    for (const SingularPoint& point : locus.points) {
        const auto place = project(camera, view.size, point.position);
        const bool hidden = hit && glm::dot(point.position - *hit, forward) > 5 * snap_reach * view_height(camera);
        if (!place || hidden || glm::distance(*place, pointer) >= nearest) continue;
        nearest = glm::distance(*place, pointer);
        anchor = point.position;
    }
    return anchor;
}

double neighbourhood_of(const SingularLocus& locus, const Vec3& point, const Clip& clip) {
    double height = clip.radius / 3;
    for (const SingularPoint& other : locus.points) {
        const double distance = glm::distance(other.position, point);
        if (distance > 1e-8 * clip.radius) height = std::min(height, 0.6 * distance);
    }
    return height;
}

}  // namespace zeroset::viewer
