#include "app/geometry/singular/tracer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

#include "app/geometry/singular/descent.hpp"
#include "app/geometry/singular/local_shape.hpp"

namespace zeroset::geometry::singular {
namespace {

constexpr double shortest_step = 0x1p-20;
constexpr double opening_step = 0x1p-12;
constexpr double longest_step = 0x1p-5;
constexpr double sharpest_turn = 0.05;     // In radians, from one segment to the next.
constexpr double longest_overlap = 0.125;  // With a known curve, before it counts as the same one.

Vec3 heading(const Sample& from, const Sample& to) { return glm::normalize(to.position - from.position); }

double gap(const Sample& a, const Sample& b) { return glm::distance(a.position, b.position); }

// The step that the cubic through the last four vertices would take. Where two branches touch, a straight step would
// come down on either.
Vec3 predicted_step(const std::vector<Sample>& vertices, double length) {
    const Vec3 straight = length * heading(vertices.end()[-2], vertices.back());
    const int count = std::min(4, static_cast<int>(vertices.size()));
    std::array<double, 4> along{};
    for (int i = 1; i < count; ++i) along[i] = along[i - 1] - gap(vertices.end()[-i], vertices.end()[-i - 1]);
    Vec3 step{0};
    for (int i = 1; i < count; ++i) {
        double weight = 1;
        for (int j = 0; j < count; ++j) weight *= j == i ? 1 : (length - along[j]) / (along[i] - along[j]);
        step += weight * (vertices.end()[-i - 1].position - vertices.back().position);
    }
    return glm::distance(step, straight) < 2 * sharpest_turn * length ? step : straight;
}

// The earlier vertex that the step to `next` runs over again, in the same direction.
std::optional<Sample> revisited(const std::vector<Sample>& vertices, const Sample& next) {
    const Sample& last = vertices.back();
    const double tolerance = 0.02 * gap(last, next);
    for (std::size_t i = 0; i + 16 < vertices.size(); ++i) {
        const Vec3& earlier = vertices[i].position;
        if (distance_to_segment(earlier, last.position, next.position) < tolerance &&
            glm::dot(earlier - last.position, next.position - last.position) > 0 &&
            glm::dot(heading(vertices[i], vertices[i + 1]), heading(last, next)) > 0.99) {
            return vertices[i];
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Sample> Tracer::step_from(const Vec3& point, const Vec3& direction, double length) const {
    const Sample next = descend(surface_, point + length * direction, {plane_normal_to(direction), 2 * length});
    if (!next.is_singular() || glm::distance(next.position, point) > 3 * length) return std::nullopt;
    return next;
}

// A curve through the seed leaves a small cube around it through one of the faces.
std::optional<Sample> Tracer::first_step(const Sample& seed) const {
    const glm::dmat3 axes = eigensystem(seed.hessian).vectors;
    for (int axis = 2; axis >= 0; --axis) {
        for (const double sign : {1.0, -1.0}) {
            if (auto next = step_from(seed.position, sign * axes[axis], opening_step)) return next;
        }
    }
    return std::nullopt;
}

Tracer::End Tracer::extend(std::vector<Sample>& vertices) const {
    std::size_t last_new = vertices.size();
    double overlap = 0;
    for (double length = gap(vertices.back(), vertices.end()[-2]); length >= shortest_step;) {
        const Sample last = vertices.back();
        if (!region_.may_meet({last.position, Vec3{longest_step}})) return End::outside;
        const Vec3 direction = heading(vertices.end()[-2], last);
        const Vec3 step = predicted_step(vertices, length);
        const std::optional<Sample> next = step_from(last.position, glm::normalize(step), glm::length(step));
        const double turn = next ? glm::distance(heading(last, *next), direction) : 2;
        // A much shorter step turns mostly by the error of the last chord, which no further shortening removes.
        const bool much_shorter = 4 * length < gap(vertices.end()[-2], last);
        if (!next || turn > (much_shorter ? 6 : 1) * sharpest_turn) {
            length /= 2;
            continue;
        }
        if (const std::optional<Sample> earlier = revisited(vertices, *next)) {
            vertices.push_back(*earlier);
            return End::closed;
        }
        vertices.push_back(*next);
        overlap = known_curves_.is_near(next->position, chord_tolerance) ? overlap + length : 0;
        if (overlap == 0) last_new = vertices.size();
        if (overlap > longest_overlap) {
            vertices.resize(last_new + 1);
            return End::joined;
        }
        if (turn < 0.45 * sharpest_turn) length = std::min(2 * length, longest_step);
    }
    return End::loose;
}

Trace Tracer::trace(const Sample& seed) const {
    const std::optional<Sample> second = first_step(seed);
    if (!second) return {{seed}, true};
    std::vector<Sample> vertices{seed, *second};
    const End ahead = extend(vertices);
    if (ahead == End::closed && vertices.back().position == seed.position) return {vertices, false};
    std::reverse(vertices.begin(), vertices.end());
    // The first short steps may have strayed between branches that touch at the seed.
    constexpr std::size_t opening_steps = 6;
    if (ahead != End::closed && vertices.size() > 2 * opening_steps) vertices.resize(vertices.size() - opening_steps);
    const End behind = extend(vertices);
    return {vertices, ahead == End::loose && behind == End::loose};
}

Sample Tracer::between(const Sample& a, const Sample& b) const {
    const std::optional<Sample> middle = step_from(a.position, heading(a, b), gap(a, b) / 2);
    if (middle && gap(*middle, a) < 0.6 * gap(a, b)) return *middle;
    return surface_.sample((a.position + b.position) / 2.0);
}

template <class Test>
Sample Tracer::last_passing(Sample passing, Sample failing, double precision, Test test) const {
    while (gap(passing, failing) > precision) {
        const Sample middle = between(passing, failing);
        (test(middle) ? passing : failing) = middle;
    }
    return passing;
}

std::vector<SingularCurve> Tracer::pieces(const Trace& trace, bool may_be_bare) const {
    const auto inside = [&](const Sample& sample) { return region_.contains(sample.position); };
    const std::vector<Sample>& vertices = trace.vertices;
    std::vector<std::vector<Sample>> runs;
    const auto append = [&](const Sample& vertex) {
        if (runs.back().empty() || gap(runs.back().back(), vertex) > 0) runs.back().push_back(vertex);
    };
    bool was_inside = false;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const bool is_inside = inside(vertices[i]);
        if (is_inside && !was_inside) runs.emplace_back();
        if (i > 0 && is_inside != was_inside) {
            append(last_passing(vertices[is_inside ? i : i - 1], vertices[is_inside ? i - 1 : i], 1e-13, inside));
        }
        if (is_inside) append(vertices[i]);
        was_inside = is_inside;
    }
    if (runs.size() > 1 && runs.back().back().position == runs.front().front().position) {
        // A loop that the region cuts need not also be cut where tracing began.
        runs.back().insert(runs.back().end(), runs.front().begin() + 1, runs.front().end());
        runs.erase(runs.begin());
    }
    std::vector<SingularCurve> curves;
    for (const std::vector<Sample>& run : runs) {
        if (run.size() > 1) curves.push_back(with_bare_parts(run, may_be_bare));
    }
    return curves;
}

SingularCurve Tracer::with_bare_parts(const std::vector<Sample>& vertices, bool may_be_bare) const {
    SingularCurve curve{.polyline = {region_.to_scene(vertices[0].position)}, .bare = {}};
    const auto append = [&](const Sample& vertex, bool bare) {
        const Vec3 position = region_.to_scene(vertex.position);
        if (position == curve.polyline.back()) return;
        curve.polyline.push_back(position);
        curve.bare.push_back(bare);
    };
    bool was_bare = may_be_bare && is_bare(surface_, vertices[0], plane_normal_to(heading(vertices[0], vertices[1])));
    for (std::size_t i = 1; i < vertices.size(); ++i) {
        const Directions normal_plane = plane_normal_to(heading(vertices[i - 1], vertices[i]));
        const bool now_bare = may_be_bare && is_bare(surface_, vertices[i], normal_plane);
        if (now_bare != was_bare) {
            const auto unchanged = [&](const Sample& at) { return is_bare(surface_, at, normal_plane) == was_bare; };
            append(last_passing(vertices[i - 1], vertices[i], 1e-7, unchanged), was_bare);
        }
        append(vertices[i], now_bare);
        was_bare = now_bare;
    }
    return curve;
}

}  // namespace zeroset::geometry::singular
