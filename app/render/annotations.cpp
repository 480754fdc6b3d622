#include "app/render/annotations.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "app/base/cancelled.hpp"
#include "app/render/frame_basis.hpp"
#include "app/render/label_layout.hpp"
#include "app/render/ruled_axes.hpp"
#include "app/render/sightlines.hpp"
#include "app/render/stamp_store.hpp"
#include "app/render/strokes.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

// In page units.
constexpr double point_slack = 14;  // A point given to three digits, on a sheet seen aslant, is still on that sheet.
constexpr double tick_slack_in_depth = 3;
constexpr double line_grain = 5;
constexpr double label_gap = 1;
constexpr double slide_gap = 4;

constexpr std::size_t most_careful_points = 24;  // Keeping a label off the ink can take hundreds of rays.
constexpr double least_dot_pixels = 3;
constexpr double hidden_opacity = 0.62;
constexpr double least_label_contrast = 0.3;  // In lightness. A label that would have less takes the text's colour.

class Annotator {
public:
    Annotator(const Frame& frame, StampStore& store)
        : frame_(frame),
          scene_(frame.scene),
          store_(store),
          view_(scene_, frame.size),
          sightlines_(frame),
          size_(frame.size.width, frame.size.height),
          unit_(pixels_per_page_unit(frame.size)),
          layout_(frame.size, line_grain * unit_) {}

    std::vector<Stamp> run(const std::vector<PageBox>& taken) {
        for (const PageBox& box : taken) layout_.occupy(box);
        for (const MarkedPoint& point : scene_.points) add_point(point, true);
        for (const MarkedPoint& point : frame_.singular_points) add_point(point, scene_.lighting.hidden_lines);
        // Those in sight choose their labels' places first, and their dots go on top.
        std::stable_partition(points_.begin(), points_.end(), std::mem_fn(&Shown::in_sight));

        const std::vector<AxisCaption> captions = ruled_axes(scene_, frame_.size).captions;
        const auto has_label = [](const Shown& shown) { return !shown.point->label.empty(); };
        if (!captions.empty() || std::ranges::any_of(points_, has_label)) add_lines();
        for (const AxisCaption& caption : captions) add_caption(caption);
        for (const Shown& shown : points_) add_label(shown);
        for (auto shown = points_.rbegin(); shown != points_.rend(); ++shown) {
            if (shown->dot.diameter > 0) stamps_.push_back(store_.dot(shown->dot, shown->place));
        }
        return std::move(stamps_);
    }

private:
    struct Shown {
        const MarkedPoint* point;
        PagePoint place;
        bool in_sight;
        DotStyle dot;
    };

    void check_stop() const {
        if (frame_.stop.stop_requested()) throw Cancelled();
    }

    void add_point(const MarkedPoint& point, bool shows_hidden) {
        check_stop();
        const Lighting& lighting = scene_.lighting;
        const bool in_ink = lighting.shading == Lighting::Shading::blank;
        DotStyle dot{.diameter = std::max(point.size * unit_, std::min(point.size, least_dot_pixels)),
                     .color = point.color && !in_ink ? *point.color : text_color(lighting),
                     .halo = lighting.background};
        const auto place = view_.place_of(point.position);
        const double reach = dot_reach(dot);
        if (!place || *place != glm::clamp(*place, PagePoint(-reach), size_ + reach)) return;
        const bool in_sight = sightlines_.sees(point.position, *place, point_slack * unit_);
        if (!in_sight && !shows_hidden) return;
        dot.hollow = !in_sight;
        dot.opacity = in_sight ? 1 : hidden_opacity;
        points_.push_back({&point, *place, in_sight, dot});
        layout_.occupy({*place, PagePoint(0.7 * reach)});  // The square within it, which its own label clears.
    }

    void add_lines() {
        for (Mark mark : frame_.marks) {
            if (!view_.cut(mark.from, mark.to, {0, 0}, size_)) continue;
            const auto from = view_.place_of(mark.from);
            const auto to = view_.place_of(mark.to);
            if (from && to) layout_.add_line(*from, *to, width_in_pixels(mark, frame_));
        }
    }

    Lettering lettering(const std::string& text, double scale, const Color& color, double opacity = 1) {
        return store_.lettering(
            text, {scale * scene_.type_size * unit_, color, scene_.lighting.background, opacity, scene_.font});
    }

    static PagePoint half_of(const Lettering& letters) { return PagePoint(letters.width, letters.height) / 2.0; }

    void put(const Lettering& letters, const PageBox& box) {
        const PagePoint corner = glm::round(box.middle - box.half);
        stamps_.push_back(
            {static_cast<int>(corner.x), static_cast<int>(corner.y), letters.width, letters.height, letters.pixels});
        layout_.occupy(box);
    }

    // A number for which there is no room is left out, as its neighbours tell it.
    void add_caption(const AxisCaption& caption) {
        const auto place = view_.place_of(caption.anchor);
        if (!place || !sightlines_.sees(caption.anchor, *place, tick_slack_in_depth * unit_)) return;
        const Lettering letters =
            lettering(caption.text, caption.is_name ? 1 : number_scale, text_color(scene_.lighting));
        if (!letters.pixels) return;
        std::vector<PageBox> places;
        places.reserve(caption.directions.size());
        for (const PagePoint& direction : caption.directions)
            places.push_back(place_beside(*place, half_of(letters), direction, caption.distance - letters.margin));
        for (std::size_t i = 0; caption.may_slide && i < caption.directions.size(); ++i) {
            const PagePoint along{caption.directions[i].y, caption.directions[i].x};
            for (const double way : {1.0, -1.0})
                places.push_back(place_beside(places[i].middle, places[i].half, way * along, slide_gap * unit_));
        }
        const LabelLayout::Choice choice = layout_.choose(places);
        if (caption.is_name || !choice.crowded) put(letters, choice.box);
    }

    void add_label(const Shown& shown) {
        if (shown.point->label.empty()) return;
        check_stop();
        const Lighting& lighting = scene_.lighting;
        const bool reads =
            std::abs(lightness_of(shown.dot.color) - lightness_of(lighting.background)) >= least_label_contrast;
        const Lettering letters =
            lettering(shown.point->label, 1, reads ? shown.dot.color : text_color(lighting), shown.dot.opacity);
        if (!letters.pixels) return;
        const auto has_ink_line = [&](const PageBox& box) {
            return lighting.ink && points_.size() <= most_careful_points &&
                   sightlines_.has_outline_in(box.middle, box.half);
        };
        const double distance = dot_reach(shown.dot) + label_gap * unit_;
        put(letters, layout_.choose(places_around(shown.place, half_of(letters), distance), has_ink_line).box);
    }

    const Frame& frame_;
    const Scene& scene_;
    StampStore& store_;
    PageView view_;
    Sightlines sightlines_;
    PagePoint size_;
    double unit_;
    LabelLayout layout_;
    std::vector<Shown> points_;
    std::vector<Stamp> stamps_;
};

}  // namespace

// All that the annotations follow from.
struct Annotations::Basis {
    FrameBasis shown;
    std::vector<MarkedPoint> singular_points;
    std::vector<PageBox> taken;

    bool holds_for(const Frame& frame, const std::vector<PageBox>& now_taken) const {
        return taken == now_taken && shown.holds_for(frame) &&
               std::ranges::equal(singular_points, frame.singular_points);
    }
};

struct Annotations::Kept {
    std::optional<Basis> basis;
    std::vector<Stamp> stamps;
    StampStore store;
};

void Annotations::add_to(std::vector<Stamp>& stamps, const Frame& frame) {
    if (!has_annotations(frame.scene)) return;
    if (!kept_) kept_ = std::make_shared<Kept>();
    std::vector<PageBox> taken;
    for (const Stamp& stamp : stamps) {
        const PagePoint half = PagePoint(stamp.width, stamp.height) / 2.0;
        taken.push_back({PagePoint(stamp.x, stamp.y) + half, half});
    }
    if (!kept_->basis || !kept_->basis->holds_for(frame, taken)) {
        kept_->store.start_page(frame.scene.font);
        kept_->stamps = Annotator(frame, kept_->store).run(taken);
        kept_->basis = {FrameBasis(frame), {frame.singular_points.begin(), frame.singular_points.end()}, taken};
    }
    stamps.insert(stamps.end(), kept_->stamps.begin(), kept_->stamps.end());
}

bool has_annotations(const Scene& scene) {
    return !scene.points.empty() || scene.singular_points != Scene::SingularPoints::hidden || has_ruled_axes(scene);
}

std::vector<std::string> annotation_texts(const Scene& scene) {
    if (scene.type_size <= 0) return {};
    std::vector<std::string> texts;
    for (const MarkedPoint& point : scene.points) {
        if (!point.label.empty()) texts.push_back(point.label);
    }
    if (has_ruled_axes(scene) || scene.singular_points == Scene::SingularPoints::labelled) texts.emplace_back("x_1");
    return texts;
}

}  // namespace zeroset
