#include "app/render/dashes.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/scene/page.hpp"

namespace zeroset {
namespace {

constexpr float dash_part = 0.52F;  // Of the period, without the pen's round ends.
// These are in pixels.
constexpr float same_line = 0.6F;
constexpr float least_path = 2.5F;
constexpr int longest_gap = 4;  // A line has no edge of its own where another crosses it.
constexpr int heading_points = 4;

float length_of(const InkPoint& run) { return std::sqrt(dot(run, run)); }

float length_of(const PagePath& path) {
    float length = 0;
    for (std::size_t i = 1; i < path.size(); ++i) length += length_of(path[i] - path[i - 1]);
    return length;
}

bool is_hidden_edge(Crack crack) { return crack.cover() == Cover::solid; }

class EdgeTracer {
public:
    EdgeTracer(std::vector<Cracks>& cracks, Size size) : cracks_(cracks), size_(size) {}

    PagePath path_from(const InkPoint& start) {
        PagePath path{start};
        take_out({start, start});
        for (int end = 0; end < 2; ++end) {
            while (const auto next = next_point(path)) {
                take_out({path.back(), *next});
                path.push_back(*next);
            }
            std::ranges::reverse(path);
        }
        if (path.size() > 2 * longest_gap && length_of(path.back() - path.front()) < longest_gap)
            path.push_back(path.front());
        return path;
    }

private:
    template <class Visit>
    void for_each_edge_near(const InkPoint& point, int reach, Visit visit) {
        const int column = static_cast<int>(std::lround(point.x));
        const int row = static_cast<int>(std::lround(point.y));
        for (int y = std::max(row - reach, 0); y <= std::min(row + reach, size_.height - 1); ++y) {
            for (int x = std::max(column - reach, 0); x <= std::min(column + reach, size_.width - 1); ++x) {
                for (int axis = 0; axis < 2; ++axis) {
                    Crack& crack = cracks_[y * size_.width + x].along[axis];
                    if (is_hidden_edge(crack)) visit(crack, edge_point(crack, x, y, axis));
                }
            }
        }
    }

    // With all the edges beside it, which would otherwise make a second line that fills the first one's gaps.
    void take_out(const PageSegment& segment) {
        const int reach = static_cast<int>(length_of(segment.to - segment.from) / 2 + same_line + 1.5F);
        for_each_edge_near((segment.from + segment.to) * 0.5F, reach, [&](Crack& crack, const InkPoint& point) {
            const InkPoint offset = offset_to(segment, point);
            if (dot(offset, offset) < same_line * same_line) crack = {};
        });
    }

    std::optional<InkPoint> next_point(const PagePath& path) {
        const InkPoint last = path.back();
        const InkPoint run = last - path[std::max<int>(static_cast<int>(path.size()) - 1 - heading_points, 0)];
        const InkPoint heading = run * (1 / std::max(length_of(run), 1e-6F));
        std::optional<InkPoint> best;
        float least = INFINITY;
        const auto weigh = [&](Crack& /*crack*/, const InkPoint& point) {
            const InkPoint step = point - last;
            const float ahead = path.size() == 1 ? length_of(step) : dot(step, heading);
            const float aside = std::abs(step.x * heading.y - step.y * heading.x);
            const float cost = ahead + 4 * aside;
            if (ahead <= 0 || aside > 0.7F + 0.15F * ahead || cost >= least) return;
            least = cost;
            best = point;
        };
        for_each_edge_near(last, 2, weigh);
        if (least > 2.5F && path.size() > 1) for_each_edge_near(last, longest_gap, weigh);
        return best;
    }

    std::vector<Cracks>& cracks_;
    Size size_;
};

// An edge's place can be off by a part of a pixel, which would show in a larger picture.
void smooth_path(PagePath& path) {
    for (int round = 0; round < 2; ++round) {
        InkPoint before = path.front();
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const InkPoint own = path[i];
            path[i] = (before + own + own + path[i + 1]) * 0.25F;
            before = own;
        }
    }
}

}  // namespace

std::vector<PagePath> trace_hidden_edges(std::vector<Cracks>& cracks, Size size) {
    std::vector<PagePath> paths;
    EdgeTracer tracer(cracks, size);
    const auto has_hidden_edge = [](Cracks own) {
        return is_hidden_edge(own.along[0]) || is_hidden_edge(own.along[1]);
    };
    for (auto at = cracks.begin(); (at = std::find_if(at, cracks.end(), has_hidden_edge)) != cracks.end();) {
        const int index = static_cast<int>(at - cracks.begin());
        const int axis = is_hidden_edge(at->along[0]) ? 0 : 1;
        PagePath path = tracer.path_from(edge_point(at->along[axis], index % size.width, index / size.width, axis));
        if (length_of(path) < least_path) continue;
        smooth_path(path);
        paths.push_back(std::move(path));
    }
    return paths;
}

double dash_period(double width, Size size) { return 6 * pixels_per_page_unit(size) + 3.5 * width; }

void add_dashes(const PagePath& path, float period, std::vector<PageSegment>& dashes) {
    const float length = length_of(path);
    const float per_length = std::max(std::round(length / period), 1.F) / length;
    // In periods. Each whole number is the middle of a dash. A path with no room for a gap is one dash.
    const float half_dash = length < dash_part * period ? 0.5F : dash_part / 2;
    float start = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const InkPoint run = path[i] - path[i - 1];
        const float end = start + length_of(run) * per_length;
        const auto point_at = [&](float place) { return path[i - 1] + run * ((place - start) / (end - start)); };
        for (long dash = std::lround(start); dash <= std::lround(end); ++dash) {
            const float from = std::max(start, static_cast<float>(dash) - half_dash);
            const float to = std::min(end, static_cast<float>(dash) + half_dash);
            if (from < to) dashes.push_back({point_at(from), point_at(to)});
        }
        start = end;
    }
}

}  // namespace zeroset
