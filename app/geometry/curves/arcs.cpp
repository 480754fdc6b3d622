#include "app/geometry/curves/arcs.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace zeroset::geometry::curves {
namespace {

// In the box's own coordinates. Beyond `overhang` the series count as linear, so that the graph goes on outside.
constexpr double overhang = 1.004;
constexpr double longest_span = 0.5;
constexpr double shortest_span = 0x1p-12;

class ArcSampler {
public:
    ArcSampler(const Graph& graph, const std::vector<Patch>& patches, double chord_error)
        : graph_(graph), patches_(patches), box_(patches[0].box), chord_error_(chord_error) {}

    std::vector<Path> run() {
        Vec3 guess{0};
        guess[graph_.along] = 1;
        const Vec3 first = solve(-guess), last = solve(guess);
        if (clearance(first) >= 0) arcs_.push_back({patches_[0].to_region(first)});
        sample(first, last);
        return std::move(arcs_);
    }

private:
    // The graph's point on the same slice.
    Vec3 solve(Vec3 point) const {
        for (int iteration = 0; iteration < 40; ++iteration) {
            const Vec3 within = glm::clamp(point, -overhang, overhang);
            glm::dmat2 jacobian;
            glm::dvec2 value;
            for (int row = 0; row < 2; ++row) {
                const Patch& patch = patches_[graph_.equations[row]];
                const Jet<double> jet = patch.jet(within);
                value[row] = jet.value;
                for (int column = 0; column < 2; ++column) {
                    const int axis = graph_.across[column];
                    jacobian[column][row] = within[axis] == point[axis] ? jet.gradient[axis] : patch.series[1 + axis];
                    value[row] += jacobian[column][row] * (point[axis] - within[axis]);
                }
            }
            const glm::dvec2 step = glm::inverse(jacobian) * value;
            for (int column = 0; column < 2; ++column) point[graph_.across[column]] -= step[column];
            if (glm::length(step) < 1e-6) break;
        }
        return point;
    }

    double clearance(const Vec3& point) const {
        return 1 - std::max(std::abs(point[graph_.across[0]]), std::abs(point[graph_.across[1]]));
    }

    bool are_beyond_one_face(const Vec3& a, const Vec3& b, double margin) const {
        return std::ranges::any_of(graph_.across, [&](int axis) {
            return std::min(a[axis], b[axis]) > 1 + margin || std::max(a[axis], b[axis]) < -1 - margin;
        });
    }

    void sample(const Vec3& from, const Vec3& to) {
        const double span = to[graph_.along] - from[graph_.along];
        if (span <= shortest_span) return step_over_face(from, to);
        const Vec3 halfway = (from + to) / 2.0, middle = solve(halfway);
        const double sag = glm::distance(middle, halfway);
        const double margin = 2 * sag + graph_.drift * span * span;
        if (are_beyond_one_face(from, to, margin)) return;
        // Each half sags by a quarter. The second limit keeps small ovals round.
        const bool is_straight = span <= longest_span &&
                                 glm::length(box_.half * (middle - halfway)) <= 2 * chord_error_ && sag <= 0.01 * span;
        if (is_straight && std::min(clearance(from), clearance(to)) > margin) {
            append(middle);
            append(to);
            return;
        }
        sample(from, middle);
        sample(middle, to);
    }

    void step_over_face(const Vec3& from, const Vec3& to) {
        const double before = clearance(from), after = clearance(to);
        if (before < 0 && after >= 0) arcs_.emplace_back();
        if ((before < 0) != (after < 0)) append(glm::mix(from, to, before / (before - after)));
        if (after >= 0) append(to);
    }

    void append(const Vec3& point) { arcs_.back().push_back(patches_[0].to_region(point)); }

    const Graph& graph_;
    const std::vector<Patch>& patches_;
    Box box_;
    double chord_error_;
    std::vector<Path> arcs_;
};

}  // namespace

std::vector<Path> arcs_of(const Graph& graph, const std::vector<Patch>& patches, double chord_error) {
    return ArcSampler{graph, patches, chord_error}.run();
}

}  // namespace zeroset::geometry::curves
