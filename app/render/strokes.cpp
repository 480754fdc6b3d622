#include "app/render/strokes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/render/studio.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

// Cuts the segment down to where the linear function `room` is not negative. Returns false if nothing is left.
template <class Room>
bool cut(V3d& from, V3d& to, Room room) {
    const double at_from = room(from);
    const double at_to = room(to);
    if (!(at_from >= 0 || at_to >= 0)) return false;
    if (at_from < 0) from = to + (from - to) * (at_to / (at_to - at_from));
    if (at_to < 0) to = from + (to - from) * (room(from) / (room(from) - at_to));
    return true;
}

// Cuts it to the rays of the area and of a border around it.
bool cut_to_area(V3d& from, V3d& to, const ViewSpace& space, const PixelRect& area, double border) {
    const View<double>& view = space.view();
    const double left = area.x + view.shift_x - border;
    const double right = left + area.width + 2 * border;
    const double top = area.y + view.shift_y - border;
    const double bottom = top + area.height + 2 * border;
    // In front of the view space's origin there may be room for marks, but not behind the camera.
    const double nearest = space.from_camera(Vec3(0)).z + 1e-14;
    return cut(from, to, [&](const V3d& p) { return p.z - nearest; }) &&
           cut(from, to, [&](const V3d& p) { return p.x - left * view.pixel_at(p.z); }) &&
           cut(from, to, [&](const V3d& p) { return right * view.pixel_at(p.z) - p.x; }) &&
           cut(from, to, [&](const V3d& p) { return p.y - top * view.pixel_at(p.z); }) &&
           cut(from, to, [&](const V3d& p) { return bottom * view.pixel_at(p.z) - p.y; });
}

template <class Visit>
void for_each_bin(const Stroke& stroke, const View<double>& view, const PixelRect& area, Visit visit) {
    const auto bin_of = [](double pixel, int pixels) {
        return static_cast<int>(std::clamp(pixel, 0.0, pixels - 1.0)) / stroke_bin_size;
    };
    const V3d corner{area.x + view.shift_x, area.y + view.shift_y, 0};
    const V3d from = stroke.from - corner;
    const V3d to = stroke.to - corner;
    const double reach = stroke.radius + 1.0;
    const int last_row = bin_of(std::max(from.y, to.y) + reach, area.height);
    for (int row = bin_of(std::min(from.y, to.y) - reach, area.height); row <= last_row; ++row) {
        V3d a = from;
        V3d b = to;
        if (!cut(a, b, [&](const V3d& p) { return p.y + reach - row * stroke_bin_size; }) ||
            !cut(a, b, [&](const V3d& p) { return (row + 1) * stroke_bin_size + reach - p.y; })) {
            continue;
        }
        const int last_column = bin_of(std::max(a.x, b.x) + reach, area.width);
        for (int column = bin_of(std::min(a.x, b.x) - reach, area.width); column <= last_column; ++column) {
            visit(row * divide_up(area.width, stroke_bin_size) + column);
        }
    }
}

}  // namespace

void StrokeBins::fill(const Frame& frame, const ViewSpace& space, const PixelRect& area) {
    const View<double>& view = space.view();
    const auto project = [&](const V3d& p) { return V3d{p.x / view.pixel_at(p.z), p.y / view.pixel_at(p.z), p.z}; };
    const Lighting& lighting = frame.scene.lighting;
    const bool in_ink = lighting.shading == Lighting::Shading::blank;
    strokes.clear();
    for (const Mark& mark : frame.marks) {
        V3d from = space.from_scene(mark.from);
        V3d to = space.from_scene(mark.to);
        const double radius = (mark.in_page_units ? page_width_in_pixels(frame.size, mark.width)
                                                  : line_width_in_pixels(frame.scene, frame.size, mark.width)) /
                              2;
        if (radius <= 0 || !cut_to_area(from, to, space, area, radius + 1)) continue;
        const Stroke stroke{project(from), project(to),
                            working_color(in_ink ? lighting.ink_color : mark.color, lighting),
                            static_cast<float>(radius), mark.unlit || in_ink};
        if (std::isfinite(dot(stroke.from, stroke.to))) strokes.push_back(stroke);
    }

    starts.assign(std::size_t(divide_up(area.width, stroke_bin_size)) * divide_up(area.height, stroke_bin_size) + 1, 0);
    for (const Stroke& stroke : strokes) for_each_bin(stroke, view, area, [&](int bin) { ++starts[bin]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    members.resize(starts.back());
    for (int i = 0; i < std::ssize(strokes); ++i)
        for_each_bin(strokes[i], view, area, [&](int bin) { members[--starts[bin]] = i; });
}

}  // namespace zeroset
