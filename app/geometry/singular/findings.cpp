#include "app/geometry/singular/findings.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "app/geometry/singular/descent.hpp"
#include "app/geometry/singular/local_shape.hpp"

namespace zeroset::geometry::singular {
namespace {

constexpr double narrow_halo = 1.0 / 128;
constexpr double wide_halo = 1.0 / 64;

// Around a very flat singular point, f stays within the tolerance for some way, which traces like a short curve.
// Real algebraic curves have no loose ends, so such a trace is a point: at once if it is shorter than this.
constexpr double longest_blur = 0.125;

}  // namespace

void Findings::add_node(const Sample& node) {
    if (near_nodes_.covers(node.position)) return;
    near_nodes_.add(node.position, node.position, 1e-12);
    const Vec3 values = eigensystem(node.hessian).values;
    const bool definite = values[0] * values[1] > 0 && values[0] * values[2] > 0;
    has_bare_parts_ = has_bare_parts_ || definite;
    points_.push_back({node.position, {.position = region_.to_scene(node.position), .node = true, .bare = definite}});
}

void Findings::add_degenerate(const Sample& seed, const Vec3& start) {
    if (explains(seed.position)) return near_degenerate_.add(start, start, narrow_halo);
    if (!region_.may_meet({seed.position, Vec3{wide_halo}})) return;
    const Trace trace = tracer_.trace(seed);
    double extent = 0;
    for (const Sample& vertex : trace.vertices) {
        extent = std::max(extent, glm::distance(vertex.position, trace.vertices[0].position));
    }
    if (!trace.loose || extent > longest_blur) return add_curve(trace, seed);
    const Point point = degenerate_point(seed);
    has_bare_parts_ = has_bare_parts_ || point.result.bare;
    if (!explains(point.position)) points_.push_back(point);
    near_degenerate_.add(point.position, point.position, narrow_halo + extent);
}

Findings::Point Findings::degenerate_point(const Sample& seed) const {
    const Sample best = descend(surface_, seed.position, {.reach = longest_blur, .thorough = true});
    const Sample& point = best.is_singular() ? best : seed;
    const int order = multiplicity(surface_, point);
    return {point.position,
            {.position = region_.to_scene(point.position),
             .multiplicity = order,
             .bare = order % 2 == 0 && is_bare(surface_, point, {})}};
}

void Findings::add_curve(const Trace& trace, const Sample& seed) {
    const std::vector<Sample>& vertices = trace.vertices;
    Curve curve{tracer_.pieces(trace), {vertices.front().position, vertices.back().position}, {}};
    if (trace.loose && glm::distance(curve.ends[0], curve.ends[1]) > wide_halo) curve.if_alone = degenerate_point(seed);
    const double halo = is_ordinary(surface_, vertices[vertices.size() / 2], 2) ? narrow_halo : wide_halo;
    for (std::size_t i = 1; i < vertices.size(); ++i) {
        near_curves_.add(vertices[i - 1].position, vertices[i].position, halo, static_cast<int>(curves_.size()));
    }
    for (const SingularCurve& piece : curve.pieces) has_bare_parts_ = has_bare_parts_ || piece.has_bare_part();
    has_bare_parts_ = has_bare_parts_ || curve.if_alone || region_.is_trimmed();
    curves_.push_back(std::move(curve));
}

void Findings::report(int surface, SingularLocus& locus) const {
    const auto report_point = [&](const Point& point) {
        if (!region_.contains(point.position)) return;
        locus.points.push_back(point.result);
        locus.points.back().surface = surface;
    };
    for (const Point& point : points_) {
        // Where curves meet, the first step of a trace can miss them all.
        if (point.result.node || !near_curves_.is_near(point.position, chord_tolerance)) report_point(point);
    }
    for (int index = 0; index < static_cast<int>(curves_.size()); ++index) {
        const Curve& curve = curves_[index];
        const auto continues = [&](const Vec3& end) { return near_curves_.is_near(end, wide_halo, index); };
        if (curve.if_alone && !continues(curve.ends[0]) && !continues(curve.ends[1])) {
            report_point(*curve.if_alone);
            continue;
        }
        for (const SingularCurve& piece : curve.pieces) {
            locus.curves.push_back(piece);
            locus.curves.back().surface = surface;
        }
    }
}

}  // namespace zeroset::geometry::singular
