#include "app/render/strokes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/render/page_view.hpp"
#include "app/render/studio.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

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
        if (!cut_segment(a, b, [&](const V3d& p) { return p.y + reach - row * stroke_bin_size; }) ||
            !cut_segment(a, b, [&](const V3d& p) { return (row + 1) * stroke_bin_size + reach - p.y; })) {
            continue;
        }
        const int last_column = bin_of(std::max(a.x, b.x) + reach, area.width);
        for (int column = bin_of(std::min(a.x, b.x) - reach, area.width); column <= last_column; ++column) {
            visit(row * divide_up(area.width, stroke_bin_size) + column);
        }
    }
}

}  // namespace

double width_in_pixels(const Mark& mark, const Frame& frame) {
    return mark.in_page_units ? page_width_in_pixels(frame.size, mark.width)
                              : line_width_in_pixels(frame.scene, frame.size, mark.width);
}

void StrokeBins::fill(const Frame& frame, const ViewSpace& space, const PixelRect& area) {
    const View<double>& view = space.view();
    const auto project = [&](const V3d& p) { return V3d{p.x / view.pixel_at(p.z), p.y / view.pixel_at(p.z), p.z}; };
    const Lighting& lighting = frame.scene.lighting;
    const bool in_ink = lighting.shading == Lighting::Shading::blank;
    const PagePoint least(area.x, area.y), most(area.x + area.width, area.y + area.height);
    strokes.clear();
    for (const Mark& mark : frame.marks) {
        V3d from = space.from_scene(mark.from);
        V3d to = space.from_scene(mark.to);
        const double radius = width_in_pixels(mark, frame) / 2;
        if (radius <= 0 || !cut_to_pixels(from, to, space, least - (radius + 1), most + (radius + 1))) continue;
        Stroke stroke{project(from), project(to), working_color(in_ink ? lighting.ink_color : mark.color, lighting),
                      static_cast<float>(radius), mark.unlit || in_ink};
        if (mark.in_front) stroke.from.z = stroke.to.z = std::lerp(space.from_camera(Vec3(0)).z, from.z, 0x1p-10);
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
