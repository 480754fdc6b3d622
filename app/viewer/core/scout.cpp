#include "app/viewer/core/scout.hpp"

#include <glm/geometric.hpp>

#include "app/api/framing.hpp"
#include "app/api/staleness.hpp"
#include "app/base/cancelled.hpp"
#include "app/viewer/core/explorer.hpp"

namespace zeroset::viewer {
namespace {

// Two oblique bundles of rays, so that no plane is edge on to both.
bool rays_meet_region(const Study& study, const std::stop_token& stop) {
    Scene scene = study.scene;
    const Clip& clip = scene.clip;
    for (const Vec3& direction : {Vec3{3, 2.2, 1.7}, Vec3{-1.9, 2.3, -3.1}}) {
        scene.camera = {.position = clip.center + direction * clip.radius,
                        .target = clip.center,
                        .projection = Camera::Projection::orthographic,
                        .height = 2 * clip.radius};
        const auto is_hit = [&stop](const std::optional<Vec3>& hit) {
            if (stop.stop_requested()) throw Cancelled{};
            return hit.has_value();
        };
        if (find_hit(scene, *study.geometry(stop), 13, is_hit)) return true;
    }
    return false;
}

Whereabouts whereabouts_of(Study alone, const std::stop_token& stop) {
    if (!alone.curves(stop).empty() || rays_meet_region(alone, stop)) return Whereabouts::inside;
    const SingularLocus bare = alone.locus({.bare_only = true, .stop = stop});
    if (!bare.points.empty() || !bare.curves.empty()) return Whereabouts::inside;
    const Clip region = alone.scene.clip;
    if (!frame_scene(alone, stop)) return Whereabouts::nowhere;
    const Clip& own = alone.scene.clip;  // A small surface may have slipped between the rays.
    const bool within = glm::distance(own.center, region.center) + own.radius <= region.radius;
    return within ? Whereabouts::inside : Whereabouts::outside;
}

std::vector<Whereabouts> survey(const Study& study, const std::stop_token& stop) {
    const Model& model = study.model(stop);
    std::vector<Whereabouts> found(model.surfaces.size(), Whereabouts::unknown);
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (model.surfaces[i].whole.expanded.degree() < 1 && !has_curve(model, static_cast<int>(i))) continue;
        Study alone = study;
        alone.scene.surfaces = {study.scene.surfaces[i]};
        alone.scene.curves.clear();
        found[i] = whereabouts_of(std::move(alone), stop);
    }
    return found;
}

}  // namespace

void Scout::follow(const Study& built, const Scene& scene, bool wanted) {
    if (!same_locus(scene, basis_)) {
        basis_ = scene;
        found_.reset();
        worker_.cancel();
    }
    worker_.poll();
    if (!wanted || found_ || worker_.busy()) return;
    found_.emplace();
    Study study = built;
    study.scene = scene;
    worker_.start([this, study](const std::stop_token& stop) {
        return [this, found = survey(study, stop)] {
            if (found_) found_ = found;
        };
    });
}

Whereabouts Scout::whereabouts(int surface) const {
    return found_ && surface < std::ssize(*found_) ? (*found_)[surface] : Whereabouts::unknown;
}

}  // namespace zeroset::viewer
