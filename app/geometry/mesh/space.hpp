#pragma once

#include "app/geometry/deadline.hpp"
#include "app/geometry/region.hpp"

namespace zeroset::geometry::mesh {

// Where a scene is meshed: a Region that overlaps the clip's, so that rims can be cut from a sheet that goes on.
class Space {
public:
    Space(const Scene& scene, const std::stop_token& stop);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;
    ~Space() = default;

    const Scene& scene() const { return scene_; }  // With the larger clip, uncut, and one surface.
    const Region& region() const { return region_; }
    const Deadline& deadline() const { return deadline_; }
    const Box& cube() const { return cube_; }               // In the region's coordinates, and around it.
    const glm::dmat3& to_clip() const { return to_clip_; }  // From the region's coordinates.
    const glm::dmat3& to_region() const { return to_region_; }
    double radius() const { return radius_; }  // Of the scene's own clip.
    Vec3 from_scene(const Vec3& point) const { return (point - scene_.clip.center) / radius_; }
    Vec3 to_scene(const Vec3& point) const { return scene_.clip.center + radius_ * point; }
    double margin_at(const Vec3& point) const;  // To the edge of the larger clip.

private:
    Scene scene_;
    std::vector<Form> no_inequalities_;
    double radius_;
    Region region_;
    Deadline deadline_;
    Box cube_;
    glm::dmat3 to_clip_;
    glm::dmat3 to_region_;
};

}  // namespace zeroset::geometry::mesh
