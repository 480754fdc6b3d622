#include "app/render/legends.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "app/render/view_space.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

// Lengths in ems.
constexpr double edge_margin = 0.8;
constexpr double legend_spacing = 1;
constexpr double usual_bar_length = 9;
constexpr double least_bar_length = 5;
constexpr double bar_extras = 3.5;  // Its points, title and numbers, and the space to the next.

// As parts of the room that the group leaves across and down the picture.
struct Berth {
    bool upright;
    double x, y;
};
// The best first.
constexpr Berth berths[]{{true, 1, 0.5}, {false, 0.5, 1}, {true, 0, 0.5}, {false, 0.5, 0}, {true, 1, 1}, {false, 1, 1},
                         {true, 0, 1},   {false, 0, 1},   {true, 1, 0},   {false, 1, 0},   {true, 0, 0}, {false, 0, 0}};

// In pixels. Its radius is infinite if the camera is inside the ball.
struct Disc {
    glm::dvec2 center;
    double radius;
};

Disc disc_of_surfaces(const Frame& frame) {
    const Clip& clip = frame.scene.clip;
    Vec3 center = clip.center;
    double radius = clip.shape == Clip::Shape::box ? glm::length(clip.proportions) : 1;
    const std::vector<Sheet>& sheets = frame.geometry.sheets;
    const std::optional<ValueSpread>& spread = frame.geometry.colorings.front().spread;
    if (spread && sheets.front().surface == sheets.back().surface) {
        center += to_vec3(spread->center) * clip.radius;
        radius = spread->radius;
    }
    const ViewSpace space(frame.scene, frame.size);
    const V3d seen = space.from_scene(center);
    const double pixel = space.view().pixel_at(seen.z);
    if (!(space.view().pixel_at(seen.z - radius) > 0)) return {{0, 0}, INFINITY};
    return {{frame.size.width / 2.0 + seen.x / pixel, frame.size.height / 2.0 + seen.y / pixel}, radius / pixel};
}

// About the area that it covers, in which what lies deep in the disc counts more. What is off the picture counts most.
double cost_of(const PixelRect& place, const Disc& disc, Size size) {
    constexpr int side = 12;
    double sum = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const glm::dvec2 point{place.x + place.width * (column + 0.5) / side,
                                   place.y + place.height * (row + 0.5) / side};
            sum += std::clamp(4 * (1 - glm::distance(point, disc.center) / disc.radius), 0.0, 1.0);
        }
    }
    const bool fits = place.width <= size.width && place.height <= size.height;
    return (sum / (side * side) + (fits ? 0 : 100)) * place.width * place.height;
}

}  // namespace

std::vector<Legends::Entry> Legends::entries_of(const Frame& frame) {
    std::vector<Entry> entries;
    std::vector<std::string> owners;
    for (const Geometry::Coloring& coloring : frame.geometry.colorings) {
        const std::optional<ColorScale> scale = scale_of(frame.scene, frame.geometry, coloring.surface);
        if (!scale || !frame.scene.surfaces[coloring.surface].legend) continue;
        const Entry entry{legend_title(frame.scene.surfaces[coloring.surface].color_by.text), *scale};
        const auto same = std::ranges::find(entries, entry) - entries.begin();
        if (same < std::ssize(entries)) {
            owners[same] += fmt::format(", {}", coloring.surface + 1);
        } else {
            entries.push_back(entry);
            owners.push_back(std::to_string(coloring.surface + 1));
        }
    }
    // Equal titles are told apart by the numbers of their surfaces.
    const std::vector<Entry> plain = entries;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (std::ranges::count(plain, plain[i].title, &Entry::title) > 1) entries[i].title += " (" + owners[i] + ")";
    }
    return entries;
}

// End to end along an edge, in as many lines as that takes.
LegendPicture Legends::draw_group(bool upright) const {
    const double em = basis_.style.size;
    const int count = static_cast<int>(basis_.entries.size());
    const double edge = (upright ? basis_.size.height : basis_.size.width) / em - 2 * edge_margin;
    const int per_line = std::clamp(static_cast<int>(edge / (least_bar_length + bar_extras)), 1, count);
    const double length = std::clamp(edge / per_line - bar_extras, 1.0, usual_bar_length) * em;
    const auto spacing = static_cast<int>(legend_spacing * em);

    LegendPicture group;
    int along = 0;
    int across = 0;
    for (int i = 0; i < count; ++i) {
        const auto& [title, scale] = basis_.entries[i];
        const LegendPicture own = draw_legend(title, scale, basis_.style, upright, static_cast<int>(std::ceil(length)));
        if (i > 0 && along + (upright ? own.height : own.width) > (edge + edge_margin) * em) {
            along = 0;
            across = (upright ? group.width : group.height) + spacing;
        }
        const int x = upright ? across : along;
        const int y = upright ? along : across;
        for (const Stamp& stamp : own.stamps)
            group.stamps.push_back({stamp.x + x, stamp.y + y, stamp.width, stamp.height, stamp.pixels});
        group.width = std::max(group.width, x + own.width);
        group.height = std::max(group.height, y + own.height);
        along += (upright ? own.height : own.width) + spacing;
    }
    return group;
}

void Legends::add_to(std::vector<Stamp>& stamps, const Frame& frame) {
    if (frame.geometry.colorings.empty() || frame.show_work) return;
    const Scene& scene = frame.scene;
    const double em = scene.type_size * pixels_per_page_unit(frame.size);
    const Color paper = scene.lighting.background;
    const bool is_dark = lightness_of(paper) < 0.5;
    Basis basis{entries_of(frame), {em, Color{is_dark ? 0.94 : 0.0}, paper, 1, scene.font}, frame.size};
    if (basis.entries.empty() || em < 1) return;
    if (basis != basis_) {
        std::swap(basis, basis_);
        try {
            groups_ = {draw_group(false), draw_group(true)};
        } catch (...) {
            basis_ = {};
            throw;
        }
    }

    const Disc disc = disc_of_surfaces(frame);
    const auto place_at = [&](const Berth& berth) {
        const LegendPicture& group = groups_[berth.upright ? 1 : 0];
        const auto start = [&](int room, double part) {
            const double margin = std::min(edge_margin * em, room / 2.0);
            return static_cast<int>(std::lround(std::lerp(margin, room - margin, part)));
        };
        return PixelRect{start(frame.size.width - group.width, berth.x),
                         start(frame.size.height - group.height, berth.y), group.width, group.height};
    };
    // A later berth has to be clearly better, or rounding would choose between mirror images.
    const Berth* best = berths;
    for (const Berth& berth : berths) {
        if (cost_of(place_at(berth), disc, frame.size) < 0.8 * cost_of(place_at(*best), disc, frame.size))
            best = &berth;
    }
    const PixelRect place = place_at(*best);
    for (const Stamp& stamp : groups_[best->upright ? 1 : 0].stamps)
        stamps.push_back({stamp.x + place.x, stamp.y + place.y, stamp.width, stamp.height, stamp.pixels});
}

}  // namespace zeroset
