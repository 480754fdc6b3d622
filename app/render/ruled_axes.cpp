#include "app/render/ruled_axes.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "app/base/unicode.hpp"
#include "app/render/type/ticks.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

// In page units.
constexpr double rule_width = 1.6;
constexpr double tick_reach = 6;  // To either side.
constexpr double caption_gap = 7;
constexpr double arrow_length = 17;
constexpr double arrow_half_width = 4.2;
constexpr double shortest_axis = 60;  // One that is seen end on is left out.
constexpr double least_tick_spacing = 50;
constexpr double most_tick_spacing = 200;

// In ems of a label. In space, the axes are mostly foreshortened.
constexpr double flat_tick_spacing = 3.3;
constexpr double spatial_tick_spacing = 4.2;
constexpr double digit_width = 0.5 * number_scale;

constexpr double most_ticks_from_target = 40;

struct AxisSpan {
    double least, most;
};

class AxisRuler {
public:
    AxisRuler(const Scene& scene, Size size)
        : scene_(scene),
          view_(scene, size),
          size_(size.width, size.height),
          unit_(pixels_per_page_unit(size)),
          em_(scene.type_size * unit_),
          pixel_length_(view_.pixel_length_at(scene.camera.target)) {}

    RuledAxes run() {
        scene_.flat ? rule_plane() : rule_space();
        std::stable_partition(axes_.captions.begin(), axes_.captions.end(), std::mem_fn(&AxisCaption::is_name));
        return axes_;
    }

private:
    static Vec3 on_axis(Vec3 crossing, int axis, double value) {
        crossing[axis] = value;
        return crossing;
    }

    // Of the line through `point`, the part that is near the clip region, and leaves a margin for its name.
    std::optional<AxisSpan> span_in_view(const Vec3& point, int axis, double left_margin = 0) const {
        const Clip& clip = scene_.clip;
        const bool is_box = clip.shape == Clip::Shape::box;
        const double half = clip.radius * (is_box ? clip.proportions[axis] : 1);
        const double beyond = clip.radius * (is_box && !scene_.flat ? 0.25 : 0.06);
        Vec3 from = on_axis(point, axis, clip.center[axis] - half - (scene_.flat ? 0 : beyond));
        Vec3 to = on_axis(point, axis, clip.center[axis] + half + beyond);
        const double margin = std::min(em_ + (tick_reach + 2 * caption_gap) * unit_, 200 * unit_);
        if (!view_.cut(from, to, {std::max(margin, left_margin), margin}, size_ - margin)) return std::nullopt;
        return AxisSpan{from[axis], to[axis]};
    }

    static double widest_number(const std::vector<Tick>& ticks) {
        std::size_t most = 0;
        for (const Tick& tick : ticks) {
            const bool has_power = tick.text.ends_with('}');
            most = std::max(most, character_count(tick.text) - (has_power ? 3 : 0));
        }
        return static_cast<double>(most) * digit_width;
    }

    // The step follows the zoom but not the turn of the view, so that it holds still on a turntable.
    std::vector<Tick> ticks_of(int axis, AxisSpan span) const {
        if (!scene_.ticks && !scene_.flat) return {};
        const double ems = scene_.flat ? flat_tick_spacing : spatial_tick_spacing;
        const double spacing = std::clamp(ems * em_, least_tick_spacing * unit_, most_tick_spacing * unit_);
        const double reach = most_ticks_from_target * spacing * pixel_length_;
        const double target = scene_.camera.target[axis];
        const auto spaced = [&](double pixels) {
            return round_ticks(std::max(span.least, target - reach), std::min(span.most, target + reach),
                               pixels * pixel_length_);
        };
        const std::vector<Tick> ticks = spaced(spacing);
        const double needed = (widest_number(ticks) + 1) * em_;
        return needed > spacing && !(scene_.flat && axis == 1) ? spaced(needed) : ticks;
    }

    // Through the origin; or, where that is out of sight, along the left and the bottom.
    void rule_plane() {
        const Vec3 middle{scene_.camera.target.x, scene_.camera.target.y, 0};
        const auto upright = span_in_view(middle, 1);
        if (!upright) return;
        const double numbers = widest_number(ticks_of(1, *upright)) * em_ + (tick_reach + 2 * caption_gap) * unit_;
        const auto level = span_in_view(middle, 0, std::min(numbers, size_.x / 3));
        if (!level) return;
        const std::array spans{*level, *upright};
        Vec3 crossing{0};
        for (int axis = 0; axis < 2; ++axis) {
            if (spans[axis].least > 0 || spans[axis].most < 0) crossing[axis] = spans[axis].least;
        }
        const auto is_crossed = [&](int axis) { return crossing[1 - axis] > spans[1 - axis].least; };
        for (int axis = 0; axis < 2; ++axis) rule_axis(crossing, axis, spans[axis], is_crossed(axis));
        if (!is_crossed(0) || !is_crossed(1)) return;
        const double side = std::sqrt(0.5);
        axes_.captions.push_back({crossing,
                                  "0",
                                  false,
                                  {{-side, side}, {side, side}, {-side, -side}, {side, -side}},
                                  1.5 * caption_gap * unit_});
    }

    // Numbered axes cross at the origin if that is well inside, and else at round numbers near the clip's centre.
    void rule_space() {
        const Clip& clip = scene_.clip;
        Vec3 crossing = clip.center;
        if (scene_.ticks) {
            const Vec3 half = clip.radius * (clip.shape == Clip::Shape::box ? clip.proportions : Vec3(1));
            const double step = round_step(std::min({half.x, half.y, half.z}) / 4);
            crossing = glm::length(clip.center / half) <= 0.8 ? Vec3(0) : glm::round(clip.center / step) * step;
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (const auto span = span_in_view(crossing, axis)) rule_axis(crossing, axis, *span, true);
        }
    }

    // `is_crossed`: another axis runs where the number at the crossing would go.
    void rule_axis(const Vec3& crossing, int axis, AxisSpan span, bool is_crossed) {
        const Vec3 tail = on_axis(crossing, axis, span.least);
        const Vec3 tip = on_axis(crossing, axis, span.most);
        const auto tail_place = view_.place_of(tail);
        const auto tip_place = view_.place_of(tip);
        if (!tail_place || !tip_place || glm::distance(*tail_place, *tip_place) < shortest_axis * unit_) return;
        const PagePoint along = glm::normalize(*tip_place - *tail_place);
        PagePoint aside{-along.y, along.x};
        if (aside.y < 0.5 * aside.x) aside = -aside;  // Below, or to the left.

        add_line(tail, tip);
        // A fan of lines makes a solid head.
        for (int i = -3; i <= 3; ++i)
            add_line(view_.moved(tip, (aside * (arrow_half_width * i / 3) - along * arrow_length) * unit_), tip);
        axes_.captions.push_back({tip, std::string(1, "xyz"[axis]), true, {along, -aside, aside}, caption_gap * unit_});

        for (const Tick& tick : ticks_of(axis, span)) {
            const Vec3 point = on_axis(crossing, axis, tick.value);
            const auto place = view_.place_of(point);
            if (!place || glm::distance(*place, *tip_place) < (arrow_length + 2) * unit_) continue;
            if (is_crossed && std::abs(tick.value - crossing[axis]) < 2 * unit_ * pixel_length_) continue;
            const PagePoint reach = aside * tick_reach * unit_;
            add_line(view_.moved(point, reach), view_.moved(point, -reach));
            axes_.captions.push_back(
                {point, tick.text, false, {aside}, (tick_reach + caption_gap) * unit_, scene_.flat});
            if (scene_.flat) axes_.captions.back().directions.push_back(-aside);
        }
    }

    void add_line(const Vec3& from, const Vec3& to) {
        axes_.marks.push_back(
            {.from = from, .to = to, .color = text_color(scene_.lighting), .width = rule_width, .unlit = true});
    }

    const Scene& scene_;
    PageView view_;
    PagePoint size_;
    double unit_, em_;     // In pixels.
    double pixel_length_;  // In scene units, at the target.
    RuledAxes axes_;
};

}  // namespace

bool has_ruled_axes(const Scene& scene) {
    // Letters made of strokes would not suit a figure that has type or ink.
    const bool is_figure =
        scene.lighting.ink || !scene.points.empty() || scene.singular_points != Scene::SingularPoints::hidden;
    return scene.ticks || scene.flat || (scene.axes && is_figure);
}

RuledAxes ruled_axes(const Scene& scene, Size size) {
    return has_ruled_axes(scene) ? AxisRuler(scene, size).run() : RuledAxes{};
}

}  // namespace zeroset
