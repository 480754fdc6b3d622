#include "app/geometry/curves/trimming.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "app/geometry/singular/neighbourhoods.hpp"

namespace zeroset::geometry::curves {
namespace {

constexpr double longest_probe = 0x1p-9;

// Douglas and Peucker's method. Short chords get a smaller error, which keeps small ovals round.
Path thinned(const Path& path, double error) {
    Path kept{path.front()};
    std::vector<std::size_t> ends{path.size() - 1};
    for (std::size_t start = 0; !ends.empty();) {
        const Vec3 &from = path[start], &to = path[ends.back()];
        double worst = std::clamp(0.008 * glm::distance(from, to), error / 256, error);
        std::size_t farthest = start;
        for (std::size_t i = start + 1; i < ends.back(); ++i) {
            const double distance = singular::distance_to_segment(path[i], from, to);
            if (distance > worst) std::tie(worst, farthest) = std::pair{distance, i};
        }
        if (farthest != start) {
            ends.push_back(farthest);
            continue;
        }
        kept.push_back(to);
        start = ends.back();
        ends.pop_back();
    }
    return kept;
}

class Trimmer {
public:
    Trimmer(const Region& region, const Grain& grain) : region_(region), grain_(grain) {}

    // A curve may run along the region's boundary, and its chords then stray to either side.
    bool keeps(const Vec3& point) const {
        if (region_.contains(point)) return true;
        const glm::dmat3 nudges{2 * grain_.chord_error()};
        for (int axis = 0; axis < 3; ++axis) {
            if (region_.contains(point + nudges[axis]) || region_.contains(point - nudges[axis])) return true;
        }
        return false;
    }

    std::vector<Path> parts_of(const Path& path) const {
        std::vector<Path> parts;
        Vec3 last = path[0];
        bool was_kept = keeps(last);
        if (was_kept) parts.push_back({last});
        for (std::size_t i = 1; i < path.size(); ++i) {
            // A long chord may leave the region and come back.
            const int steps = 1 + static_cast<int>(glm::distance(path[i - 1], path[i]) / longest_probe);
            for (int step = 1; step <= steps; ++step) {
                const Vec3 next = glm::mix(path[i - 1], path[i], 1.0 * step / steps);
                const bool is_kept = keeps(next);
                if (is_kept && !was_kept) parts.push_back({boundary(next, last)});
                if (was_kept && !is_kept) parts.back().push_back(boundary(last, next));
                last = next;
                was_kept = is_kept;
            }
            if (was_kept) parts.back().push_back(path[i]);
        }
        if (parts.size() > 1 && parts.back().back() == parts.front().front()) {
            parts.back().insert(parts.back().end(), parts.front().begin() + 1, parts.front().end());
            parts.erase(parts.begin());
        }
        return parts;
    }

private:
    Vec3 boundary(Vec3 inside, Vec3 outside) const {
        while (glm::distance(inside, outside) > grain_.chord_error() / 16) {
            const Vec3 middle = (inside + outside) / 2.0;
            (keeps(middle) ? inside : outside) = middle;
        }
        return inside;
    }

    const Region& region_;
    Grain grain_;
};

}  // namespace

TracedCurve trimmed_to(const Region& region, const Region* defined, const Drawing& drawing, const Grain& grain) {
    const Trimmer trimmer{region, grain};
    const auto is_pole = [&](const Vec3& point) {
        return defined && region.contains(point) && !defined->contains(point);
    };
    TracedCurve curve;
    for (const Path& line : drawing.lines) {
        for (Path& part : trimmer.parts_of(thinned(line, grain.chord_error() / 2))) {
            // A denominator vanishes on all of a line, or at single points.
            const auto poles = std::ranges::count_if(part, is_pole);
            if (part.size() > 2 ? 2 * poles >= std::ssize(part) : is_pole(glm::mix(part.front(), part.back(), 0.382)))
                continue;
            for (Vec3& point : part) point = region.to_scene(point);
            curve.lines.push_back(std::move(part));
        }
    }
    const auto keep = [&](const std::vector<Vec3>& points, std::vector<Vec3>& kept) {
        for (const Vec3& point : points) {
            if (trimmer.keeps(point) && !is_pole(point)) kept.push_back(region.to_scene(point));
        }
    };
    keep(drawing.points, curve.points);
    keep(drawing.junctions, curve.junctions);
    return curve;
}

}  // namespace zeroset::geometry::curves
