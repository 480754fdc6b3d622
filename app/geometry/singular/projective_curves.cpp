#include "app/geometry/singular/projective_curves.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace zeroset::geometry::singular {
namespace {

// Two charts place the same end of a curve this well, even with long decimals.
constexpr double widest_gap = 1e-4;

double gap(const Homogeneous& a, const Homogeneous& b) { return std::min(glm::length(a - b), glm::length(a + b)); }

void reverse(ProjectiveCurve& arc) {
    std::ranges::reverse(arc.vertices);
    std::reverse(arc.curve.bare.begin(), arc.curve.bare.end());
}

void append(ProjectiveCurve& chain, const ProjectiveCurve& arc) {
    const double sign = glm::dot(chain.vertices.back(), arc.vertices.front()) < 0 ? -1 : 1;
    for (std::size_t i = 1; i < arc.vertices.size(); ++i) chain.vertices.push_back(sign * arc.vertices[i]);
    chain.curve.bare.insert(chain.curve.bare.end(), arc.curve.bare.begin(), arc.curve.bare.end());
}

void extend(ProjectiveCurve& chain, std::vector<ProjectiveCurve>& arcs) {
    const auto distance = [&](const ProjectiveCurve& arc) {
        const Homogeneous& end = chain.vertices.back();
        return arc.curve.type != chain.curve.type
                   ? 1
                   : std::min(gap(end, arc.vertices.front()), gap(end, arc.vertices.back()));
    };
    while (!arcs.empty() && gap(chain.vertices.front(), chain.vertices.back()) > 0) {
        const auto next = std::ranges::min_element(arcs, {}, distance);
        if (distance(*next) > widest_gap) return;
        const Homogeneous& end = chain.vertices.back();
        if (gap(end, next->vertices.back()) < gap(end, next->vertices.front())) reverse(*next);
        append(chain, *next);
        arcs.erase(next);
    }
}

double largest_weight(const ProjectiveCurve& curve) {
    double largest = 0;
    for (const Homogeneous& vertex : curve.vertices) largest = std::max(largest, std::abs(vertex.w));
    return largest;
}

}  // namespace

std::vector<ProjectiveCurve> joined(std::vector<ProjectiveCurve> arcs) {
    std::vector<ProjectiveCurve> chains;
    while (!arcs.empty()) {
        ProjectiveCurve& chain = chains.emplace_back(std::move(arcs.back()));
        arcs.pop_back();
        extend(chain, arcs);
        reverse(chain);
        extend(chain, arcs);
        const Homogeneous first = chain.vertices.front();
        Homogeneous& last = chain.vertices.back();
        if (chain.vertices.size() > 3 && gap(first, last) < widest_gap)
            last = glm::dot(first, last) < 0 ? -first : first;
    }
    return chains;
}

bool lies_at_infinity(const ProjectiveCurve& curve) { return largest_weight(curve) < 1e-9; }

std::vector<ProjectiveCurve> finite_parts(const ProjectiveCurve& curve) {
    // A curve that only touches infinity, as a parabola does, has a vertex within this of it.
    const double least = std::min(1.0 / 256, largest_weight(curve) / 16);
    std::vector<ProjectiveCurve> parts;
    bool continues = false;
    for (std::size_t i = 0; i + 1 < curve.vertices.size(); ++i) {
        const Homogeneous &from = curve.vertices[i], &to = curve.vertices[i + 1];
        const bool is_finite = from.w * to.w > 0 && std::min(std::abs(from.w), std::abs(to.w)) > least;
        if (is_finite && !continues) {
            parts.push_back({{from}, curve.curve});
            parts.back().curve.bare.clear();
        }
        if (is_finite) {
            parts.back().vertices.push_back(to);
            parts.back().curve.bare.push_back(curve.curve.bare[i]);
        }
        continues = is_finite;
    }
    if (parts.size() > 1 && gap(parts.back().vertices.back(), parts.front().vertices.front()) == 0) {
        append(parts.back(), parts.front());
        parts.erase(parts.begin());
    }
    return parts;
}

}  // namespace zeroset::geometry::singular
