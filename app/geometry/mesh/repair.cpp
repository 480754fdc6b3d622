#include "app/geometry/mesh/repair.hpp"

#include <algorithm>
#include <random>
#include <unordered_map>
#include <utility>

#include "app/geometry/mesh/gauge.hpp"
#include "app/geometry/mesh/grade.hpp"
#include "app/geometry/mesh/simplify.hpp"

namespace zeroset::geometry::mesh {
namespace {

// Simulated annealing: beside a cusp no single edit may help, so while it is warm, edits that do harm are taken too.
constexpr int coolings = 24;
constexpr int trials_per_fault = 300;  // In one cooling.
constexpr int most_trials = 150'000;
constexpr double warmth = 0.35;            // In faults.
constexpr std::size_t most_faults = 4000;  // More are no local accident.
constexpr std::size_t most_wedges = 48;    // Around a vertex that is edited.

struct Verdict {
    double cost = 0;
    bool faulty = false;
    bool gross = false;
};

class Repairer {
public:
    Repairer(EditableMesh& mesh, const Level& level, double tolerance)
        : mesh_(mesh), level_(level), gauge_(mesh, level), tolerance_(tolerance), spare_(mesh.add_vertex({})) {}

    Verdict judge(const Triangle& t) const {
        constexpr double least_facing = 0.02;  // A cosine.
        const auto [a, b, c] = mesh_.corners(t);
        const Vec3 normal = glm::cross(b - a, c - a);
        const double area = glm::length(normal);
        const double longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
        if (!(area > 0)) return {10, true, true};
        const Reading centroid = level_.field((a + b + c) / 3.0);
        double error = std::abs(centroid.distance);
        int regular = 0, against = 0;
        for (int i = 0; i < 3; ++i) {
            error = std::max(error, gauge_.error_at_middle(t[i], t[(i + 1) % 3], tolerance_));
            if (at(t[i]).singular) continue;
            ++regular;
            against += glm::dot(normal, Vec3{at(t[i]).normal}) > least_facing * area ? 0 : 1;
        }
        const bool flipped = !(glm::dot(normal, centroid.normal) > least_facing * area);
        const bool far = !(error <= tolerance_), folded = against == regular, sliver = is_sliver({a, b, c});
        // A fold costs most, so that the search never buys a centroid's agreement with one.
        Verdict verdict{(flipped ? 1 : 0) + (folded ? 4 : 0.6 * against), flipped || far || folded || sliver,
                        far || folded};
        if (far) verdict.cost += 2.5 - tolerance_ / error;
        if (sliver) verdict.cost += 1.2;
        verdict.cost += 0.03 * std::max(0.0, std::log(0.2 * longest * longest / area));
        return verdict;
    }

    void suspect(int triangle) { note(triangle, judge(mesh_.triangle(triangle))); }

    // The faulty triangles, each once.
    const std::vector<int>& faults() {
        std::erase_if(faults_, [&](int triangle) { return !is_faulty(triangle); });
        std::ranges::sort(faults_);
        faults_.erase(std::unique(faults_.begin(), faults_.end()), faults_.end());
        return faults_;
    }

    // Tries an edit at or beside a faulty triangle. False if there is none.
    bool try_edit(double temperature) {
        int triangle = -1;
        while (triangle < 0) {
            if (faults_.empty()) return false;
            int& drawn = faults_[draw(faults_.size())];
            if (is_faulty(drawn)) {
                triangle = drawn;
            } else {
                drawn = faults_.back();
                faults_.pop_back();
            }
        }
        allowed_harm_ = -temperature * std::log(1 - uniform());
        const std::size_t corner = draw(3);
        int vertex = mesh_.triangle(triangle)[corner], other = mesh_.triangle(triangle)[(corner + 1 + draw(2)) % 3];
        gather(vertex);
        if (uniform() < 0.3) other = star_[draw(star_.size())].next;
        if (uniform() < 0.3) {
            std::swap(vertex, other);
            gather(vertex);
        }
        const double kind = uniform();
        if (kind < 0.15) {
            flip(vertex, other);
        } else if (kind < 0.3) {
            split(vertex, other);
        } else if (star_.size() > most_wedges) {
            return true;
        } else if (kind < 0.5) {
            collapse(vertex, other);
        } else if (!at(vertex).singular) {
            move(vertex, other);
        } else if (kind < 0.65 && runs_along_curve(vertex, other)) {
            if (const auto slid = gauge_.vertex_between(vertex, other, 0.6 * uniform())) replace(vertex, *slid);
        }
        return true;
    }

private:
    const Vertex& at(int vertex) const { return mesh_.vertices[vertex]; }
    double uniform() { return static_cast<double>(random_()) / 0x1p32; }
    std::size_t draw(std::size_t count) { return random_() % count; }

    bool is_faulty(int triangle) const { return !mesh_.is_removed(triangle) && verdicts_.at(triangle).faulty; }
    void note(int triangle, const Verdict& verdict) {
        verdicts_[triangle] = verdict;
        if (verdict.faulty) faults_.push_back(triangle);
    }

    void gather(int vertex) {
        star_.clear();
        around_.clear();
        mesh_.around(vertex, [&](int triangle, int next, int previous) {
            star_.push_back({next, previous});
            around_.push_back(triangle);
        });
    }

    double cost_of(const std::vector<int>& triangles) {
        double cost = 0;
        for (const int triangle : triangles) {
            if (!verdicts_.contains(triangle)) suspect(triangle);
            cost += verdicts_[triangle].cost;
        }
        return cost;
    }

    // Whether these triangles may cost so much. Their verdicts are then in `tried_`.
    bool affords(const std::vector<Triangle>& triangles, double before) {
        double left = before + allowed_harm_;
        tried_.clear();
        for (const Triangle& t : triangles) {
            left -= tried_.emplace_back(judge(t)).cost;
            if (!(left >= 0)) return false;
        }
        return true;
    }

    bool exchange(const std::vector<int>& old, const std::vector<Triangle>& fresh) {
        if (!affords(fresh, cost_of(old))) return false;
        for (const int triangle : old) mesh_.remove_triangle(triangle);
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            mesh_.add_triangle(fresh[i]);
            note(mesh_.triangle_count() - 1, tried_[i]);
        }
        return true;
    }

    void replace(int vertex, const Vertex& moved) {
        if (level_.clearance(moved.position) < -on_bound) return;
        const double before = cost_of(around_);
        const Vertex old = std::exchange(mesh_.vertices[vertex], moved);
        std::vector<Triangle> triangles;
        for (const Wedge& wedge : star_) triangles.push_back({vertex, wedge.next, wedge.previous});
        if (affords(triangles, before)) {
            for (std::size_t i = 0; i < around_.size(); ++i) note(around_[i], tried_[i]);
        } else {
            mesh_.vertices[vertex] = old;
        }
    }

    std::vector<int> on_edge_to(int other) const {
        std::vector<int> triangles;
        for (std::size_t i = 0; i < star_.size(); ++i) {
            if (star_[i].next == other || star_[i].previous == other) triangles.push_back(around_[i]);
        }
        return triangles;
    }

    void flip(int a, int b) {
        if (at(a).singular && at(b).singular) return;
        const int left = mesh_.apex_over(a, b), right = mesh_.apex_over(b, a);
        if (left < 0 || right < 0 || left == right || (at(left).singular && at(right).singular)) return;
        if (mesh_.triangles_on(left, right) == 0) exchange(on_edge_to(b), {{a, right, left}, {b, left, right}});
    }

    void split(int a, int b) {
        const auto middle = gauge_.vertex_between(a, b, 0.2 + 0.6 * uniform());
        if (!middle || level_.clearance(middle->position) < -on_bound) return;
        mesh_.vertices[spare_] = *middle;
        const std::vector<int> old = on_edge_to(b);
        std::vector<Triangle> halves;
        for (const int triangle : old) {
            for (const int end : {a, b})
                std::ranges::replace(halves.emplace_back(mesh_.triangle(triangle)), end, spare_);
        }
        if (exchange(old, halves)) spare_ = mesh_.add_vertex({});
    }

    // The vertex is a plain one of a singular curve, on which `other` is its neighbour.
    bool runs_along_curve(int vertex, int other) const {
        if (at(vertex).hub || at(vertex).rims != 0 || !at(other).singular) return false;
        int third = -1;
        for (const Wedge& wedge : star_) {
            for (const int end : {wedge.next, wedge.previous}) {
                if (!at(end).singular || end == other || end == third) continue;
                if (third >= 0) return false;
                third = end;
            }
        }
        return third >= 0;
    }

    bool runs_along_rim(int vertex, int other) const {
        return (at(vertex).rims & ~at(other).rims) == 0 && mesh_.triangles_on(vertex, other) == 1;
    }

    void collapse(int vertex, int onto) {
        if (at(vertex).singular && !runs_along_curve(vertex, onto)) return;
        if (at(vertex).rims != 0 && (star_.size() == 1 || !runs_along_rim(vertex, onto))) return;
        if (!keeps_topology(mesh_, vertex, star_, onto)) return;
        std::vector<Triangle> kept;
        for (const auto& [next, previous] : star_) {
            if (next != onto && previous != onto) kept.push_back({onto, next, previous});
        }
        exchange(around_, kept);
    }

    // A point in or behind a triangle at the vertex. Steps are as lopsided as the triangles, and of all sizes.
    Vec3 near_vertex(int vertex, int other) {
        const Vec3& from = at(vertex).position;
        const double size = 0.9 * std::exp2(-4 * uniform()), along = 1.6 * uniform() - 0.6, aside = uniform() - 0.4;
        return from + size * (along * (at(other).position - from) +
                              aside * (at(star_[draw(star_.size())].next).position - from));
    }

    void move(int vertex, int other) {
        const Vertex& old = at(vertex);
        if (old.rims != 0) {
            if (!runs_along_rim(vertex, other)) return;
            if (const auto slid = gauge_.vertex_between(vertex, other, 0.7 * uniform())) replace(vertex, *slid);
            return;
        }
        const Vec3 start = near_vertex(vertex, other);
        if (const auto foot = level_.project_facing(start, old.normal, 0, glm::distance(start, old.position)))
            replace(vertex, {foot->position, 0, foot->normal, old.room});
    }

    EditableMesh& mesh_;
    const Level& level_;
    Gauge gauge_;
    double tolerance_;
    int spare_;  // A vertex without triangles, for trying a split.
    std::mt19937 random_{1};
    std::unordered_map<int, Verdict> verdicts_;
    std::vector<int> faults_;  // With repeats, and some that have been mended or removed.

    double allowed_harm_ = 0;  // By the edit that is being tried.
    std::vector<Wedge> star_;  // Around its vertex.
    std::vector<int> around_;  // The same triangles, by number.
    std::vector<Verdict> tried_;
};

}  // namespace

std::vector<Stray> repair(EditableMesh& mesh, const Level& level, double tolerance, const std::vector<int>& suspects,
                          Workers& workers) {
    Repairer repairer{mesh, level, tolerance};
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        if (i % 1024 == 0) workers.check();
        repairer.suspect(suspects[i]);
    }
    int trials_left = most_trials;
    for (int cooling = 0; cooling < coolings && repairer.faults().size() <= most_faults; ++cooling) {
        const int trials = std::min(trials_left, trials_per_fault * (3 + static_cast<int>(repairer.faults().size())));
        trials_left -= trials;
        const double start = cooling == 0 || cooling + 1 == coolings || trials_left == 0 ? 0 : warmth;
        for (int trial = 0; trial < trials; ++trial) {
            if (trial % 64 == 0) workers.check();
            const double temperature = 0.02 + start * std::max(0.0, 1 - 1.5 * trial / trials);
            if (!repairer.try_edit(temperature)) break;
        }
    }
    std::vector<Stray> strays;
    for (const int triangle : repairer.faults()) {
        const auto [a, b, c] = mesh.corners(mesh.triangle(triangle));
        strays.push_back({(a + b + c) / 3.0, repairer.judge(mesh.triangle(triangle)).gross});
    }
    return strays;
}

}  // namespace zeroset::geometry::mesh
