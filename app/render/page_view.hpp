#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "app/render/view_space.hpp"

namespace zeroset {

using PagePoint = glm::dvec2;  // In pixels from the picture's top left corner.

// Cuts the segment down to where the linear function `room` is not negative. Returns false if nothing is left.
template <class Room>
bool cut_segment(V3d& from, V3d& to, Room room) {
    const double at_from = room(from);
    const double at_to = room(to);
    if (!(at_from >= 0 || at_to >= 0)) return false;
    if (at_from < 0) from = to + (from - to) * (at_to / (at_to - at_from));
    if (at_to < 0) to = from + (to - from) * (room(from) / (room(from) - at_to));
    return true;
}

// Cuts a segment of view space to the rays of the pixels from `least` to `most`.
bool cut_to_pixels(V3d& from, V3d& to, const ViewSpace& space, PagePoint least, PagePoint most);

// Where the scene's points lie on the picture.
class PageView {
public:
    PageView(const Scene& scene, Size size) : space_(scene, size, 0, 0), unit_(scene.clip.radius) {}

    std::optional<PagePoint> place_of(const Vec3& point) const;  // Nothing behind the camera.
    Vec3 moved(const Vec3& point, PagePoint pixels) const;       // Across the picture, at its own depth.
    double pixel_length_at(const Vec3& point) const;             // In scene units.
    // Cuts a segment to what shows within a rectangle. Returns false if nothing does.
    bool cut(Vec3& from, Vec3& to, PagePoint least, PagePoint most) const;

private:
    ViewSpace space_;
    double unit_;  // Of view space.
};

}  // namespace zeroset
