#include "app/render/page_view.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace zeroset {
namespace {

// In front of the view space's origin there may be room for marks, but not behind the camera.
double nearest_depth(const ViewSpace& space) { return space.from_camera(Vec3(0)).z + 1e-14; }

}  // namespace

bool cut_to_pixels(V3d& from, V3d& to, const ViewSpace& space, PagePoint least, PagePoint most) {
    const View<double>& view = space.view();
    least += PagePoint{view.shift_x, view.shift_y};
    most += PagePoint{view.shift_x, view.shift_y};
    return cut_segment(from, to, [&](const V3d& p) { return p.z - nearest_depth(space); }) &&
           cut_segment(from, to, [&](const V3d& p) { return p.x - least.x * view.pixel_at(p.z); }) &&
           cut_segment(from, to, [&](const V3d& p) { return most.x * view.pixel_at(p.z) - p.x; }) &&
           cut_segment(from, to, [&](const V3d& p) { return p.y - least.y * view.pixel_at(p.z); }) &&
           cut_segment(from, to, [&](const V3d& p) { return most.y * view.pixel_at(p.z) - p.y; });
}

std::optional<PagePoint> PageView::place_of(const Vec3& point) const {
    const View<double>& view = space_.view();
    const V3d seen = space_.from_scene(point);
    const PagePoint place = PagePoint{seen.x, seen.y} / view.pixel_at(seen.z) - PagePoint{view.shift_x, view.shift_y};
    if (!(seen.z >= nearest_depth(space_)) || !std::isfinite(place.x + place.y)) return std::nullopt;
    return place;
}

Vec3 PageView::moved(const Vec3& point, PagePoint pixels) const {
    return point + space_.direction_to_scene({pixels.x, pixels.y, 0}) * pixel_length_at(point);
}

double PageView::pixel_length_at(const Vec3& point) const {
    return space_.view().pixel_at(space_.from_scene(point).z) * unit_;
}

bool PageView::cut(Vec3& from, Vec3& to, PagePoint least, PagePoint most) const {
    V3d seen_from = space_.from_scene(from);
    V3d seen_to = space_.from_scene(to);
    if (!cut_to_pixels(seen_from, seen_to, space_, least, most)) return false;
    // An end that shows stays exactly as it was, so that lines stay joined.
    const auto follow = [&](Vec3& end, const V3d& seen) {
        if (to_vec3(seen) != to_vec3(space_.from_scene(end))) end = space_.to_scene(seen);
    };
    follow(from, seen_from);
    follow(to, seen_to);
    return true;
}

}  // namespace zeroset
