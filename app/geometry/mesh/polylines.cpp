#include "app/geometry/mesh/polylines.hpp"

#include <algorithm>

#include "app/geometry/mesh/box_tree.hpp"

namespace zeroset::geometry::mesh {
namespace {

// How far along the segment from a to b it touches that from c to d, unless they are parallel.
std::optional<double> touch(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const Vec3 u = b - a, v = d - c, normal = glm::cross(u, v);
    const double squared = glm::dot(normal, normal);
    if (!(squared > 0.01 * glm::dot(u, u) * glm::dot(v, v))) return std::nullopt;
    const double s = std::clamp(glm::dot(glm::cross(c - a, v), normal) / squared, 0.0, 1.0);
    const double t = std::clamp(glm::dot(a + s * u - c, v) / glm::dot(v, v), 0.0, 1.0);
    return glm::distance(a + s * u, c + t * v) < touching ? std::optional{s} : std::nullopt;
}

// With the same ends, and equal steps of at most `spacing`.
Polyline resampled(const Polyline& arc, double spacing) {
    std::vector<double> lengths{0};
    for (std::size_t i = 1; i < arc.size(); ++i) lengths.push_back(lengths.back() + glm::distance(arc[i - 1], arc[i]));
    const int steps = std::max(static_cast<int>(std::ceil(lengths.back() / spacing)), 1);
    Polyline even{arc.front()};
    if (lengths.back() < 2 * touching) return even;
    std::size_t i = 1;
    for (int step = 1; step < steps; ++step) {
        const double length = lengths.back() * step / steps;
        while (lengths[i] < length) ++i;
        even.push_back(glm::mix(arc[i - 1], arc[i], (length - lengths[i - 1]) / (lengths[i] - lengths[i - 1])));
    }
    even.push_back(arc.back());
    return even;
}

// Appends the curve from the line's end to `next`.
void extend(Polyline& line, const Vec3& next, const Level& level, double tolerance) {
    const Vec3 chord = next - line.back(), middle = next - chord / 2.0;
    if (tolerance < touching / 2 && glm::length(chord) > 4 * tolerance) {
        const Vec3 foot = level.onto_curve(middle, chord);
        const double gap = glm::distance(foot, middle);
        if (gap > tolerance && gap < glm::length(chord) / 4) {
            extend(line, foot, level, tolerance);
            return extend(line, next, level, tolerance);
        }
    }
    line.push_back(next);
}

std::vector<Polyline> cut(const std::vector<Polyline>& lines, const Level& level, const Field& bound) {
    std::vector<Polyline> kept;
    for (const Polyline& line : lines) {
        bool was_inside = false;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const bool inside = bound(line[i]).distance >= -on_bound;
            if (inside && !was_inside) kept.emplace_back();
            if (i > 0 && inside != was_inside) {
                const Vec3 &outer = line[inside ? i - 1 : i], &inner = line[inside ? i : i - 1];
                if (bound(inner).distance > on_bound) kept.back().push_back(level.curve_exit(outer, inner, bound));
            }
            if (inside) kept.back().push_back(line[i]);
            was_inside = inside;
        }
    }
    return kept;
}

}  // namespace

std::vector<Polyline> stretches(const SingularLocus& locus, bool bare, const Space& space) {
    std::vector<Polyline> all;
    for (const SingularCurve& curve : locus.curves) {
        for (std::size_t i = 0; i < curve.bare.size(); ++i) {
            if (curve.bare[i] != bare) continue;
            if (i == 0 || curve.bare[i - 1] != bare) all.push_back({space.from_scene(curve.polyline[i])});
            const Vec3 next = space.from_scene(curve.polyline[i + 1]);
            if (next != all.back().back()) all.back().push_back(next);
        }
    }
    return all;
}

Vec3 middle_of(const Polyline& line) {
    const Polyline even = resampled(line, touching);
    return (even[(even.size() - 1) / 2] + even[even.size() / 2]) / 2.0;
}

std::vector<Polyline> arcs_between_crossings(const std::vector<Polyline>& curves) {
    std::vector<const Vec3*> segments;  // Their first ends.
    std::vector<Span> spans;
    for (const Polyline& curve : curves) {
        for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
            segments.push_back(&curve[i]);
            spans.emplace_back().add(curve[i], touching);
            spans.back().add(curve[i + 1], touching);
        }
    }
    const BoxTree tree{spans};
    std::vector<Polyline> arcs;
    std::size_t segment = 0;
    for (const Polyline& curve : curves) {
        arcs.push_back({curve.front()});
        for (std::size_t i = 0; i + 1 < curve.size(); ++i, ++segment) {
            const Vec3 &a = curve[i], &b = curve[i + 1];
            std::vector<double> cuts;
            if (i > 0 && glm::dot(glm::normalize(a - curve[i - 1]), glm::normalize(b - a)) < 0.5) cuts.push_back(0);
            tree.meeting(spans[segment], [&](int other) {
                const Vec3* ends = segments[other];
                if (ends == &b || ends + 1 == &a) return;
                if (const std::optional<double> part = touch(a, b, ends[0], ends[1])) cuts.push_back(*part);
            });
            std::sort(cuts.begin(), cuts.end());
            for (const double part : cuts) {
                arcs.back().push_back(glm::mix(a, b, part));
                arcs.push_back({glm::mix(a, b, part)});
            }
            arcs.back().push_back(b);
        }
    }
    return arcs;
}

std::vector<std::vector<Station>> stations_along(const std::vector<Polyline>& arcs, double least, double most,
                                                 const Narrowing& narrowed) {
    struct Mark {
        Vec3 position;
        std::size_t arc;
        double along;
    };
    std::vector<Mark> marks;
    std::vector<Span> spans;
    std::vector<double> loops;  // The length of each arc that is closed.
    for (std::size_t arc = 0; arc < arcs.size(); ++arc) {
        double along = 0;
        for (const Vec3& position : resampled(arcs[arc], least / 3)) {
            if (!marks.empty() && marks.back().arc == arc) along += glm::distance(marks.back().position, position);
            marks.push_back({position, arc, along});
            spans.emplace_back().add(position);
        }
        loops.push_back(arcs[arc].front() == arcs[arc].back() ? along : infinity);
    }
    const BoxTree tree{spans};
    const auto room_at = [&](const Mark& mark) {
        constexpr double share = 0.4;  // Of the gap.
        double gap = 4 * most / share;
        tree.near(mark.position, gap, [&](int index) {
            const Mark& other = marks[index];
            const double apart = glm::distance(mark.position, other.position),
                         along = std::abs(mark.along - other.along);
            if (other.arc != mark.arc || std::min(along, loops[mark.arc] - along) > 1.3 * apart + least / 3)
                gap = std::min(gap, apart);
            return gap;
        });
        return std::max(least, share * gap);
    };

    std::vector<std::vector<Station>> stations(arcs.size());
    double last = 0;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const Mark& mark = marks[i];
        std::vector<Station>& line = stations[mark.arc];
        const double room = room_at(mark), step = std::min({room, most, line.empty() ? most : line.back().room});
        const bool is_last = i + 1 == marks.size() || marks[i + 1].arc != mark.arc;
        if (!line.empty() && !is_last && marks[i + 1].along - last <= step) continue;
        if (is_last && line.size() > 1 && mark.along - last < step / 3) line.pop_back();
        const std::size_t beside = !is_last ? i + 1 : line.empty() ? i : i - 1;
        line.push_back({mark.position, room});
        if (beside != i)
            line.back().room = std::max(least, narrowed(line.back(), marks[beside].position - mark.position));
        last = mark.along;
    }
    return stations;
}

std::vector<Polyline> fitted(std::vector<Polyline> lines, const Level& level, double tolerance) {
    for (Polyline& line : lines) {
        Polyline finer{line.front()};
        for (std::size_t i = 1; i < line.size(); ++i) extend(finer, line[i], level, tolerance);
        line = std::move(finer);
    }
    for (const Field& bound : level.bounds) lines = cut(lines, level, bound);
    return lines;
}

}  // namespace zeroset::geometry::mesh
