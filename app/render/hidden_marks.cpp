#include "app/render/hidden_marks.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "app/base/cancelled.hpp"
#include "app/render/dashes.hpp"
#include "app/render/ink.hpp"
#include "app/render/sightlines.hpp"
#include "app/render/strokes.hpp"
#include "app/scene/page.hpp"

namespace zeroset {
namespace {

// Strings marks together, and cuts them into dashes of equal length on the page.
class MarkDasher {
public:
    explicit MarkDasher(const Frame& frame) : frame_(frame), view_(frame.scene, frame.size), sightlines_(frame) {}

    std::vector<Mark> run() {
        for (Mark mark : frame_.marks) {
            if (!view_.cut(mark.from, mark.to, {0, 0}, PagePoint(frame_.size.width, frame_.size.height))) continue;
            const auto from = view_.place_of(mark.from), to = view_.place_of(mark.to);
            if (!from || !to) continue;
            if (mark.from == mark.to) {
                if (is_hidden(mark, mark.from)) dashes_.push_back(as_dash(mark, mark.from, mark.to));
                continue;
            }
            if (!links_.empty() && links_.back().mark.to != mark.from) end_line();
            const double start = links_.empty() ? 0 : links_.back().end;
            if (*from != *to) links_.push_back({mark, start, start + glm::distance(*from, *to)});
        }
        end_line();
        return std::move(dashes_);
    }

private:
    // A mark, and the pixels along its line at which it starts and ends.
    struct Link {
        Mark mark;
        double start, end;
    };

    static Mark as_dash(Mark mark, const Vec3& from, const Vec3& to) {
        mark.from = from;
        mark.to = to;
        mark.width *= hidden_ink_part;
        mark.unlit = mark.in_front = true;
        return mark;
    }

    bool is_hidden(const Mark& mark, const Vec3& point) const {
        if (frame_.stop.stop_requested()) throw Cancelled();
        const auto place = view_.place_of(point);
        return place && !sightlines_.sees(point, *place, width_in_pixels(mark, frame_));
    }

    // Equal parts on the page are not equal parts in depth.
    Vec3 point_on(const Link& link, double place) const {
        const double part = std::clamp((place - link.start) / (link.end - link.start), 0.0, 1.0);
        const double to_weight = part * view_.pixel_length_at(link.mark.from);
        const double from_weight = (1 - part) * view_.pixel_length_at(link.mark.to);
        return glm::mix(link.mark.from, link.mark.to, to_weight / (from_weight + to_weight));
    }

    auto link_at(double place) const {
        return std::ranges::lower_bound(links_.begin(), links_.end() - 1, place, {}, &Link::end);
    }

    void end_line() {
        if (links_.empty()) return;
        const double ink_width = frame_.scene.lighting.ink_width * pixels_per_page_unit(frame_.size);
        const double period = dash_period(std::max(ink_width, width_in_pixels(links_[0].mark, frame_)), frame_.size);
        std::vector<PageSegment> spans;
        // Ticks and arrowheads are too short for dashes.
        if (const double length = links_.back().end; length > 1.5 * period)
            add_dashes({{0, 0}, {static_cast<float>(length), 0}}, static_cast<float>(period), spans);
        for (const auto& [from, to] : spans) {
            const double middle = (from.x + to.x) / 2;
            if (const Link& link = *link_at(middle); !is_hidden(link.mark, point_on(link, middle))) continue;
            for (auto link = link_at(from.x); link <= link_at(to.x); ++link)
                dashes_.push_back(as_dash(link->mark, point_on(*link, from.x), point_on(*link, to.x)));
        }
        links_.clear();
    }

    const Frame& frame_;
    PageView view_;
    Sightlines sightlines_;
    std::vector<Link> links_;
    std::vector<Mark> dashes_;
};

}  // namespace

bool shows_hidden_marks(const Frame& frame) { return has_ink(frame) && frame.scene.lighting.hidden_lines; }

const std::vector<Mark>& HiddenMarks::dashes_for(const Frame& frame) {
    if (!basis_ || !basis_->holds_for(frame)) {
        dashes_ = MarkDasher(frame).run();
        basis_.emplace(frame);
    }
    return dashes_;
}

}  // namespace zeroset
