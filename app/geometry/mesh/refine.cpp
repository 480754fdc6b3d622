#include "app/geometry/mesh/refine.hpp"

#include <fmt/format.h>

#include <iterator>
#include <set>

#include "app/base/input_error.hpp"
#include "app/geometry/mesh/grade.hpp"
#include "app/geometry/mesh/simplify.hpp"

namespace zeroset::geometry::mesh {
namespace {

// A quadratic's largest value on a triangle exceeds those at the four probes by a little.
constexpr double aim = 0.88;
constexpr std::size_t most_rescued = 2000;  // More bad triangles than this are no local accident.
constexpr std::size_t most_nudged = 50;     // Each takes thousands of probes.

class Refiner {
public:
    Refiner(EditableMesh& mesh, const Level& level, double tolerance, Probes probes)
        : mesh_(mesh), level_(level), tolerance_(tolerance), probes_(probes) {}

    // The corner at which the edge to be split starts, or -1 if the triangle is good.
    int judge(const Triangle& t, bool finally) const {
        const Vertex &a = at(t[0]), &b = at(t[1]), &c = at(t[2]);
        if (a.frozen || b.frozen || c.frozen) return -1;
        const double allowed = finally ? tolerance_ : aim * allowance(a, b, c, tolerance_);
        const Reading centroid = level_.field((a.position + b.position + c.position) / 3.0);
        const bool flipped =
            !(glm::dot(glm::cross(b.position - a.position, c.position - a.position), centroid.normal) > 0);
        if (probes_ == Probes::centroid_first && !flipped && std::abs(centroid.distance) <= allowed &&
            grade(a, b, c, tolerance_).error <= 1)
            return -1;
        Vec3 errors{0}, lengths{0};
        for (int i = 0; i < 3; ++i) {
            const int from = t[i], to = t[(i + 1) % 3];
            errors[i] = error_at_middle(from, to, allowed);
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
        if (at(a).singular && at(b).singular) {
            if (length < tolerance_) return -1;
            return mesh_.split(a, b,
                               {.position = foot_on_curve(a, b), .rims = at(a).rims & at(b).rims, .singular = true});
        }
        const Rims rims = rims_of(a, b);
        const auto foot = level_.project(middle_of(a, b), rims, 0.6 * length);
        if (!foot || length < 0.05 * allowance(at(a), at(b), at(b), tolerance_)) return -1;
        const Vertex middle{foot->position, rims, foot->normal, std::min(at(a).room, at(b).room)};
        if (!(glm::dot(middle.normal, at(a).normal + at(b).normal) > 0)) return -1;
        for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
            const int apex = mesh_.apex_over(from, to);
            if (apex < 0) continue;
            if (at(apex).frozen) return -1;
            // A half may be tilted until its own edges are split, but must not be folded over.
            const auto faces_front = [&](const Vec3& p, const Vec3& q) {
                return glm::dot(glm::cross(q - p, at(apex).position - p), foot->normal) > 0;
            };
            const Vec3 &p = at(from).position, &q = at(to).position;
            if (faces_front(p, q) && !(faces_front(p, foot->position) && faces_front(foot->position, q))) return -1;
        }
        return mesh_.split(a, b, middle);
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

    // Moves a vertex along the surface, if some place nearby leaves fewer bad triangles around it.
    void nudge(int vertex) {
        const Vertex old = at(vertex);
        if (old.singular || old.frozen || old.rims != 0) return;
        std::vector<Vec3> ways;
        mesh_.around(vertex, [&](int /*triangle*/, int next, int previous) {
            ways.insert(ways.end(), {at(next).position - old.position, middle_of(next, previous) - old.position});
        });
        int least = faults_around(vertex);
        Vertex best = old;
        for (const double part : {0.1, -0.1, 0.3, -0.3, 0.6, 0.85}) {
            for (std::size_t i = 0; i < std::min(ways.size(), most_ways) && least > 0; ++i) {
                const auto foot = level_.project(old.position + part * ways[i], 0, 0.3 * glm::length(part * ways[i]));
                if (!foot || !(glm::dot(foot->normal, Vec3{old.normal}) > 0) || level_.clearance(foot->position) < 0)
                    continue;
                mesh_.vertices[vertex] = {foot->position, 0, foot->normal, old.room};
                if (const int faults = faults_around(vertex); faults < least)
                    std::tie(least, best) = std::pair{faults, at(vertex)};
            }
        }
        mesh_.vertices[vertex] = best;
    }

private:
    static constexpr std::size_t most_ways = 24;

    const Vertex& at(int vertex) const { return mesh_.vertices[vertex]; }

    int faults_around(int vertex) const {
        int faults = 0;
        mesh_.around(vertex, [&](int triangle, int next, int previous) {
            const bool is_degenerate = grade(at(vertex), at(next), at(previous), tolerance_).form >= Grade::degenerate;
            faults += is_degenerate || judge(mesh_.triangle(triangle), true) >= 0 ? 1 : 0;
        });
        return faults;
    }

    Vec3 middle_of(int a, int b) const { return (at(a).position + at(b).position) / 2.0; }

    Rims rims_of(int a, int b) const {
        const Rims common = at(a).rims & at(b).rims;
        return common != 0 && mesh_.triangles_on(a, b) == 1 ? common : 0;
    }

    Vec3 foot_on_curve(int a, int b) const {
        return level_.onto_curve(middle_of(a, b), at(b).position - at(a).position);
    }

    double error_at_middle(int a, int b, double allowed) const {
        const Vec3 middle = middle_of(a, b);
        if (at(a).singular && at(b).singular) {
            // The first-order distance is too short by the curve's multiplicity, but costs far less.
            if (std::abs(level_.field(middle).distance) < allowed / 8) return 0;
            return glm::distance(foot_on_curve(a, b), middle);
        }
        if (const Rims rims = rims_of(a, b); rims != 0) {
            const auto foot = level_.project(middle, rims, glm::distance(middle, at(a).position));
            if (foot) return glm::distance(foot->position, middle);
        }
        return std::abs(level_.field(middle).distance);
    }

    EditableMesh& mesh_;
    const Level& level_;
    double tolerance_;
    Probes probes_;
};

bool touches(const Triangle& t, const Marks& marked) {
    return t[0] >= 0 && (marked[t[0]] || marked[t[1]] || marked[t[2]]);
}

// Gives the triangles that are bad afterwards.
std::vector<int> rescued(EditableMesh& mesh, const std::vector<int>& bad, Refiner& refiner) {
    const IsBad is_bad = [&](const Triangle& t) { return refiner.judge(t, true) >= 0; };
    std::vector<int> corners;
    for (const int triangle : bad)
        corners.insert(corners.end(), mesh.triangle(triangle).begin(), mesh.triangle(triangle).end());
    // An edit changes only triangles that the vertex had before it.
    std::set<int> touched;
    for (const int corner : corners) {
        mesh.around(corner, [&](int triangle, int /*next*/, int /*previous*/) { touched.insert(triangle); });
        rescue(mesh, corner, is_bad);
        if (bad.size() <= most_nudged) refiner.nudge(corner);
    }
    std::vector<int> left;
    std::ranges::copy_if(touched, std::back_inserter(left),
                         [&](int triangle) { return !mesh.is_removed(triangle) && is_bad(mesh.triangle(triangle)); });
    return left;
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

std::vector<Vec3> refine(EditableMesh& mesh, const Level& level, double tolerance, Workers& workers, Probes probes) {
    const double expected = std::min(demand_of(mesh).triangles(tolerance), most_triangles);
    mesh.reserve(static_cast<std::size_t>(expected * 1.25));
    Refiner refiner{mesh, level, tolerance, probes};
    Marks due(mesh.vertices.size(), true);  // Each triangle that is not known to be good has such a corner.
    std::vector<std::int16_t> verdicts;
    const auto judge_due = [&](bool finally) {
        verdicts.assign(mesh.triangle_count(), -1);
        workers.for_each(verdicts.size(), 2048, [&](int triangle) {
            if (!touches(mesh.triangle(triangle), due)) return;
            verdicts[triangle] = static_cast<std::int16_t>(refiner.judge(mesh.triangle(triangle), finally));
        });
    };
    // Each round halves the error. A few more are for the places where a split has to wait for another.
    const int rounds = 12 + std::max(0, -2 * std::ilogb(tolerance * 1e3)), last_rounds = 10;
    for (int round = 0; round < rounds + last_rounds; ++round) {
        // Mending can undo a split, so at last it leaves the thin triangles alone.
        mend(mesh, tolerance, round < rounds ? 1 : Grade::flipped, due, workers);
        judge_due(false);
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
    judge_due(true);
    std::vector<int> bad;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (verdicts[triangle] >= 0) bad.push_back(triangle);
    }
    // A body's creases are not smooth, so the level cannot judge an edit there.
    for (int round = 0; round < 4 && probes == Probes::all && bad.size() <= most_rescued; ++round) {
        workers.check();
        bad = rescued(mesh, bad, refiner);
    }
    std::vector<Vec3> failures;
    for (const int triangle : bad) {
        Vec3& centroid = failures.emplace_back(0);
        for (const int corner : mesh.triangle(triangle)) centroid += mesh.vertices[corner].position / 3.0;
    }
    mesh.compact();
    return failures;
}

}  // namespace zeroset::geometry::mesh
