#include "app/geometry/mesh/refine.hpp"

#include <fmt/format.h>

#include "app/base/input_error.hpp"
#include "app/geometry/mesh/gauge.hpp"
#include "app/geometry/mesh/grade.hpp"
#include "app/geometry/mesh/simplify.hpp"

namespace zeroset::geometry::mesh {
namespace {

// A quadratic's largest value on a triangle exceeds those at the four probes by a little.
constexpr double aim = 0.88;

class Refiner {
public:
    Refiner(EditableMesh& mesh, const Level& level, double tolerance, Probes probes)
        : mesh_(mesh), level_(level), gauge_(mesh, level), tolerance_(tolerance), probes_(probes) {}

    // The corner at which the edge to be split starts, or -1 if the triangle is good.
    int judge(const Triangle& t) const {
        const Vertex &a = at(t[0]), &b = at(t[1]), &c = at(t[2]);
        if (a.frozen || b.frozen || c.frozen) return -1;
        const double allowed = aim * allowance(a, b, c, tolerance_);
        const Reading centroid = level_.field((a.position + b.position + c.position) / 3.0);
        const bool flipped =
            !(glm::dot(glm::cross(b.position - a.position, c.position - a.position), centroid.normal) > 0);
        if (probes_ == Probes::centroid_first && !flipped && std::abs(centroid.distance) <= allowed &&
            grade(a, b, c, tolerance_).error <= 1)
            return -1;
        Vec3 errors{0}, lengths{0};
        for (int i = 0; i < 3; ++i) {
            const int from = t[i], to = t[(i + 1) % 3];
            errors[i] = gauge_.error_at_middle(from, to, allowed);
            lengths[i] = glm::distance(at(from).position, at(to).position);
        }
        const double worst = std::max({errors.x, errors.y, errors.z, std::abs(centroid.distance)});
        if (worst <= allowed && !flipped) return -1;
        // Among edges that stray alike, the longest, so that the halves are not slivers.
        lengths /= std::max({lengths.x, lengths.y, lengths.z, level_.precision});
        const Vec3 scores = errors + 0.7 * std::max(worst, allowed) * lengths * lengths;
        return scores.x >= std::max(scores.y, scores.z) ? 0 : scores.y >= scores.z ? 1 : 2;
    }

    // It lies flat on the surface with its back to it, as beside a cusp, and so would both of its halves.
    bool is_folded_back(const Triangle& t) const {
        const auto [a, b, c] = mesh_.corners(t);
        const Vec3 front = glm::normalize(glm::cross(b - a, c - a));
        return std::ranges::all_of(t,
                                   [&](int corner) {
                                       return at(corner).singular || glm::dot(front, Vec3{at(corner).normal}) < -0.9;
                                   }) &&
               std::abs(level_.field((a + b + c) / 3.0).distance) <= tolerance_;
    }

    // Gives the new vertex, or -1 if the surface is not found nearby or a triangle would be flipped.
    int split(int a, int b) {
        const double length = glm::distance(at(a).position, at(b).position);
        const bool on_curve = at(a).singular && at(b).singular;
        if (length < (on_curve ? tolerance_ : 0.05 * allowance(at(a), at(b), at(b), tolerance_))) return -1;
        const std::optional<Vertex> foot = gauge_.vertex_between(a, b);
        if (!foot) return -1;
        if (on_curve) return mesh_.split(a, b, *foot);
        for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
            const int apex = mesh_.apex_over(from, to);
            if (apex < 0) continue;
            if (at(apex).frozen) return -1;
            // A half may be tilted until its own edges are split, but must not be folded over.
            const auto faces_front = [&](const Vec3& p, const Vec3& q) {
                return glm::dot(glm::cross(q - p, at(apex).position - p), Vec3{foot->normal}) > 0;
            };
            const Vec3 &p = at(from).position, &q = at(to).position;
            if (faces_front(p, q) && !(faces_front(p, foot->position) && faces_front(foot->position, q))) return -1;
        }
        return mesh_.split(a, b, *foot);
    }

    // A sliver beside an edge keeps it from being split, until the sliver's own longer edge is.
    int split_or_make_way(int a, int b, int tries = 3) {
        if (const int added = split(a, b); added >= 0 || tries == 0) return added;
        std::pair<int, int> longest{-1, -1};
        double most = 0;
        for (const int apex : {mesh_.apex_over(a, b), mesh_.apex_over(b, a)}) {
            for (const int end : {a, b}) {
                if (apex < 0 || at(apex).frozen) continue;
                const double length = glm::distance(at(apex).position, at(end).position);
                if (length > most) std::tie(most, longest) = std::pair{length, std::pair{apex, end}};
            }
        }
        if (!(most > glm::distance(at(a).position, at(b).position))) return -1;
        return split_or_make_way(longest.first, longest.second, tries - 1);
    }

private:
    const Vertex& at(int vertex) const { return mesh_.vertices[vertex]; }

    EditableMesh& mesh_;
    const Level& level_;
    Gauge gauge_;
    double tolerance_;
    Probes probes_;
};

bool touches(const Triangle& t, const Marks& marked) {
    return t[0] >= 0 && (marked[t[0]] || marked[t[1]] || marked[t[2]]);
}

// The triangles that refining has left in doubt, and those that it does not judge.
std::vector<int> suspects_of(const EditableMesh& mesh, const Marks& due) {
    std::vector<int> suspects;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (mesh.is_removed(triangle)) continue;
        const Triangle& t = mesh.triangle(triangle);
        const Vertex &a = mesh.vertices[t[0]], &b = mesh.vertices[t[1]], &c = mesh.vertices[t[2]];
        if (touches(t, due) || a.frozen || b.frozen || c.frozen || is_sliver(mesh.corners(t)) ||
            grade(a, b, c, infinity).form >= Grade::flipped) {
            suspects.push_back(triangle);
        }
    }
    return suspects;
}

}  // namespace

void refuse_triangles(const std::string& name, double value, const std::string& unit,
                      const std::function<double(double)>& triangles_for) {
    const double needed = triangles_for(value);
    if (needed <= most_triangles) return;
    // The least number of two digits that is enough.
    for (int exponent = static_cast<int>(std::floor(std::log10(value))) - 1; exponent < 3; ++exponent) {
        for (int digits = 10; digits < 100; ++digits) {
            const double larger = digits * std::pow(10.0, exponent);
            if (larger <= value || triangles_for(larger) > 0.9 * most_triangles) continue;
            throw InputError(
                fmt::format("a {} of {:g}{} would need about {:.0f} million triangles, and the limit is {:g} million; "
                            "{:.2g}{} would do",
                            name, value, unit, needed / 1e6, most_triangles / 1e6, larger, unit));
        }
    }
    throw InputError(
        fmt::format("this scene needs over {:g} million triangles; try a smaller clip region", most_triangles / 1e6));
}

Demand demand_of(const EditableMesh& mesh) {
    // Errors fall with the area. Halving overshoots, and leaves shapes that are not the best.
    constexpr double waste = 1.6, coarse = 1e-12;
    Demand demand{.least = static_cast<double>(mesh.triangle_count())};
    for (const Triangle& t : mesh.triangles()) {
        const Vertex &a = mesh.vertices[t[0]], &b = mesh.vertices[t[1]], &c = mesh.vertices[t[2]];
        if (!a.frozen && !b.frozen && !c.frozen) demand.error += waste * coarse * grade(a, b, c, coarse).error;
    }
    return demand;
}

std::vector<Stray> refine(EditableMesh& mesh, const Level& level, double tolerance, Workers& workers, Probes probes) {
    const double expected = std::min(demand_of(mesh).triangles(tolerance), most_triangles);
    mesh.reserve(static_cast<std::size_t>(expected * 1.25));
    Refiner refiner{mesh, level, tolerance, probes};
    Marks due(mesh.vertices.size(), true);  // Each triangle that is not known to be good has such a corner.
    std::vector<std::int16_t> verdicts;
    // Each round halves the error. A few more are for the places where a split has to wait for another.
    const int rounds = 12 + std::max(0, -2 * std::ilogb(tolerance * 1e3)), last_rounds = 10;
    for (int round = 0; round < rounds + last_rounds; ++round) {
        // Mending can undo a split, so at last it leaves the thin triangles alone.
        mend(mesh, tolerance, round < rounds ? 1 : Grade::flipped, due, workers);
        verdicts.assign(mesh.triangle_count(), -1);
        workers.for_each(verdicts.size(), 2048, [&](int triangle) {
            const Triangle& t = mesh.triangle(triangle);
            if (touches(t, due)) verdicts[triangle] = static_cast<std::int16_t>(refiner.judge(t));
        });
        due.assign(mesh.vertices.size(), false);
        const int old_vertices = mesh.vertex_count();
        for (int triangle = 0; triangle < std::ssize(verdicts); ++triangle) {
            if (triangle % 4096 == 0) workers.check();
            const Triangle t = mesh.triangle(triangle);
            const int corner = verdicts[triangle];
            if (corner < 0 || std::max({t[0], t[1], t[2]}) >= old_vertices) continue;
            const int added =
                refiner.is_folded_back(t) ? -1 : refiner.split_or_make_way(t[corner], t[(corner + 1) % 3]);
            due.resize(mesh.vertices.size(), true);
            if (added < 0 || mesh.triangle(triangle) == t) due[t[0]] = due[t[1]] = due[t[2]] = true;
        }
        // Far more than the curvature asks for are multiplying somewhere without getting better.
        if (mesh.vertex_count() == old_vertices || mesh.triangle_count() > 4 * expected + 20'000) break;
    }
    std::vector<Stray> strays;
    // A body's creases are not smooth, so the level cannot judge an edit there.
    if (probes == Probes::all) strays = repair(mesh, level, tolerance, suspects_of(mesh, due), workers);
    mesh.compact();
    return strays;
}

}  // namespace zeroset::geometry::mesh
