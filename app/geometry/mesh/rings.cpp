#include "app/geometry/mesh/rings.hpp"

#include <algorithm>
#include <map>

#include "app/geometry/mesh/gauge.hpp"

namespace zeroset::geometry::mesh {
namespace {

constexpr double cone_error = 0.25;  // In tolerances. The rest is left for repairs.
constexpr int most_rings = 200;
// Refining aims at even triangles no larger than the room. With less than this, the rings' long ones are kept instead.
constexpr double least_free_room = 1e-4;
constexpr double least_agreement = 0.8;  // A cosine.

// A path in the link, from one singular curve to the next. Without any, it is a loop and ends where it starts.
using Arc = std::vector<int>;

class Follower {
public:
    Follower(EditableMesh& mesh, int tip, const Level& level)
        : mesh_(mesh), tip_(tip), center_(mesh.vertices[tip].position), level_(level) {}

    double radius() const {
        double most = 0;
        mesh_.around(tip_, [&](int /*triangle*/, int next, int /*previous*/) { most = std::max(most, away(next)); });
        return most;
    }

    bool cone_fits(double allowed, bool must_face) const {
        bool fits = true;
        mesh_.around(tip_, [&](int triangle, int next, int /*previous*/) {
            if (!fits) return;
            const auto [a, b, c] = mesh_.corners(mesh_.triangle(triangle));
            const Reading centroid = level_.field((a + b + c) / 3.0);
            fits = Gauge{mesh_, level_}.error_at_middle(tip_, next, allowed) <= allowed &&
                   (!must_face || glm::dot(glm::cross(b - a, c - a), centroid.normal) > 0);
        });
        return fits;
    }

    // At this part of the link's distance from the tip. False, and nothing changes, if a vertex loses its way.
    bool add_ring(double part) {
        const std::vector<Arc> arcs = link();
        if (arcs.empty()) return false;
        inner_radius_ = infinity;
        for (const Arc& arc : arcs) {
            for (const int vertex : arc) inner_radius_ = std::min(inner_radius_, part * away(vertex));
        }
        std::map<int, Vertex> inner;
        for (const Arc& arc : arcs) {
            for (const int end : {arc.front(), arc.back()}) {
                if (at(end).singular && !inner.contains(end)) {
                    const Vec3 direction = curve_direction(end, inner_radius_);
                    inner[end] = {.position = level_.onto_curve(center_ + inner_radius_ * direction, direction),
                                  .singular = true};
                }
            }
        }
        if (!stay_apart(inner)) return false;
        std::map<int, int> leaders;  // A vertex that does not go on is joined to the successor of its leader.
        for (const Arc& arc : arcs) {
            if (!along_sheet(arc, inner, leaders)) return false;
        }

        std::map<int, int> added;
        for (const auto& [outer, vertex] : inner) added[outer] = mesh_.add_vertex(vertex);
        for (const auto& [outer, leader] : leaders) added[outer] = added.at(leader);
        std::vector<int> cone;
        mesh_.around(tip_, [&](int triangle, int /*next*/, int /*previous*/) { cone.push_back(triangle); });
        for (const int triangle : cone) mesh_.remove_triangle(triangle);
        for (const Arc& arc : arcs) {
            for (std::size_t i = 1; i < arc.size(); ++i) {
                const int a = arc[i - 1], b = arc[i], inner_a = added.at(a), inner_b = added.at(b);
                mesh_.add_triangle({a, b, inner_b});
                if (inner_a == inner_b) continue;
                mesh_.add_triangle({a, inner_b, inner_a});
                mesh_.add_triangle({tip_, inner_a, inner_b});
            }
        }
        return true;
    }

private:
    const Vertex& at(int vertex) const { return mesh_.vertices[vertex]; }
    double away(int vertex) const { return glm::distance(at(vertex).position, center_); }
    Vec3 direction_to(const Vertex& vertex) const { return glm::normalize(vertex.position - center_); }

    // Empty if a sheet ends or branches away from the singular curves.
    std::vector<Arc> link() const {
        std::vector<Arc> arcs;
        std::map<int, int> after;
        bool sound = true;
        mesh_.around(tip_, [&](int /*triangle*/, int next, int previous) {
            if (at(next).singular) return arcs.push_back({next, previous});
            sound = after.emplace(next, previous).second && sound;
        });
        for (std::size_t i = 0; sound && (i < arcs.size() || !after.empty()); ++i) {
            if (i == arcs.size()) arcs.push_back({after.begin()->first});
            Arc& arc = arcs[i];
            while (auto step = after.extract(arc.back())) arc.push_back(step.mapped());
            sound = at(arc.front()).singular ? at(arc.back()).singular : arc.back() == arc.front();
        }
        return sound ? arcs : std::vector<Arc>{};
    }

    // From the tip to where this vertex's curve is so far away, by the parabola through both and the next vertex.
    Vec3 curve_direction(int vertex, double radius) const {
        const Vec3 direction = direction_to(at(vertex));
        Vec3 turn{0};
        mesh_.around(vertex, [&](int /*triangle*/, int next, int /*previous*/) {
            if (at(next).singular && away(next) > 1.001 * away(vertex))
                turn = (direction_to(at(next)) - direction) / (away(next) - away(vertex));
        });
        return glm::normalize(direction + (radius - away(vertex)) * turn);
    }

    // No curve has jumped onto another.
    bool stay_apart(const std::map<int, Vertex>& inner) const {
        for (const auto& [a, next_a] : inner) {
            for (const auto& [b, next_b] : inner) {
                const double before = glm::distance(direction_to(at(a)), direction_to(at(b)));
                if (a < b && !(glm::distance(direction_to(next_a), direction_to(next_b)) > 0.3 * before)) return false;
            }
        }
        return true;
    }

    // The places in an arc of the regular vertices that go on: enough to keep its shape, and the ones at its ends.
    std::vector<std::size_t> chosen(const Arc& arc, const std::vector<double>& lengths) const {
        constexpr double most_turn = 0.3;
        const bool is_loop = !at(arc.front()).singular;
        const double spacing = std::min(lengths.back() / (is_loop ? 8 : 4), 0.35 * away(arc.front()));
        std::vector<std::size_t> places;
        for (std::size_t i = is_loop ? 0 : 1; i + 1 < arc.size(); ++i) {
            if (places.empty() || (!is_loop && i + 2 == arc.size()) ||
                lengths[i + 1] - lengths[places.back()] > spacing ||
                glm::distance(at(arc[i + 1]).normal, at(arc[places.back()]).normal) > most_turn) {
                places.push_back(i);
            }
        }
        // Two that are almost one would give slivers all the way.
        const auto crowds = [&](std::size_t a, std::size_t b) {
            return lengths[b] - lengths[a] < spacing / 4 &&
                   glm::distance(at(arc[a]).normal, at(arc[b]).normal) < most_turn / 2;
        };
        if (const std::size_t n = places.size(); n > 2 && crowds(places[n - 2], places[n - 1]))
            places.erase(places.end() - 2);
        return places;
    }

    struct Feet {
        std::vector<Level::Foot> feet;
        double agreement = -1;  // The least cosine between a vertex's normal and its successor's.
    };

    // A sheet is carried along by the curves at its ends, as they leave the straight way to the tip.
    Feet carry(const Arc& arc, const std::vector<double>& lengths, const std::vector<std::size_t>& places,
               const std::map<int, Vertex>& inner, double narrowing_power) const {
        const auto swerve = [&](int end, double radius) {
            return at(end).singular ? direction_to(inner.at(end)) - curve_direction(end, radius) : Vec3{0};
        };
        Feet result{.feet = {}, .agreement = 1};
        for (const std::size_t i : places) {
            const Vertex& outer = at(arc[i]);
            const double radius = away(arc[i]), part = lengths[i] / lengths.back();
            Vec3 direction =
                direction_to(outer) + glm::mix(swerve(arc.front(), radius), swerve(arc.back(), radius), part);
            if (narrowing_power > 0) {
                direction = glm::mix(direction_to(inner.at(arc.front())), direction,
                                     std::pow(inner_radius_ / radius, narrowing_power));
            }
            const auto foot =
                level_.project_facing(center_ + inner_radius_ * direction, outer.normal, 0, radius - inner_radius_);
            if (!foot) return {};
            result.feet.push_back(*foot);
            result.agreement = std::min(result.agreement, glm::dot(foot->normal, Vec3{outer.normal}));
        }
        return result;
    }

    bool along_sheet(const Arc& arc, std::map<int, Vertex>& inner, std::map<int, int>& leaders) const {
        std::vector<double> lengths{0};
        for (std::size_t i = 1; i < arc.size(); ++i)
            lengths.push_back(lengths.back() + glm::distance(at(arc[i - 1]).position, at(arc[i]).position));
        std::vector<std::size_t> places = chosen(arc, lengths);
        // A sheet that comes back to its own curve is a tube, which may narrow faster than a cone by these powers.
        const bool is_tube = at(arc.front()).singular && arc.front() == arc.back();
        Feet best;
        for (const double power : {0.0, 0.5, 1.0, 1.5, 2.0, 3.0}) {
            if (power > 0 && !is_tube) break;
            Feet feet = carry(arc, lengths, places, inner, power);
            if (feet.agreement > best.agreement) best = std::move(feet);
        }
        if (best.agreement < least_agreement) return false;
        for (std::size_t k = 0; k < places.size(); ++k) {
            const Level::Foot& foot = best.feet[k];
            const float room = room_at(foot);
            inner[arc[places[k]]] = {
                .position = foot.position, .normal = foot.normal, .room = room, .frozen = room < least_free_room};
        }
        if (!unfold(arc, places, inner)) return false;
        for (std::size_t i = 1, k = 0; i + 1 < arc.size(); ++i) {
            while (k + 1 < places.size() && lengths[places[k + 1]] - lengths[i] < lengths[i] - lengths[places[k]]) ++k;
            if (!inner.contains(arc[i])) leaders[arc[i]] = arc[places[k]];
        }
        return true;
    }

    // Leaves behind the vertices that would fold a triangle of the ring over. False if too few would go on.
    bool unfold(const Arc& arc, std::vector<std::size_t>& places, std::map<int, Vertex>& inner) const {
        const bool is_loop = !at(arc.front()).singular;
        const auto folds = [&](int a, int b) {
            if (a == b || (at(a).singular && at(b).singular)) return false;
            const Vertex &from = inner.at(a), &to = inner.at(b);
            const Vec3 normal = glm::cross(at(a).position - from.position, to.position - from.position);
            return !(glm::dot(normal, Vec3{from.normal + to.normal}) > 0);
        };
        for (std::size_t k = 0; k <= places.size();) {
            if (!folds(arc[k == 0 ? 0 : places[k - 1]], arc[k == places.size() ? arc.size() - 1 : places[k]])) {
                ++k;
                continue;
            }
            if (places.size() <= (is_loop ? 3U : 1U)) return false;
            k = std::min(k, places.size() - 1);
            inner.erase(arc[places[k]]);
            places.erase(places.begin() + static_cast<std::ptrdiff_t>(k));
        }
        return true;
    }

    // Along the normal, the gradient turns round halfway to the next sheet.
    float room_at(const Level::Foot& foot) const {
        double room = glm::distance(foot.position, center_) / 2;
        const auto keeps_facing = [&](double offset) {
            return glm::dot(level_.field(foot.position + offset * foot.normal).normal, foot.normal) > 0;
        };
        for (double offset = std::ldexp(room, -14); offset < room; offset *= 2) {
            if (!keeps_facing(offset) || !keeps_facing(-offset)) room = offset;
        }
        return static_cast<float>(room);
    }

    EditableMesh& mesh_;
    int tip_;
    Vec3 center_;
    const Level& level_;
    double inner_radius_ = 0;  // Of the ring that is being added.
};

}  // namespace

bool follow_link(EditableMesh& mesh, int tip, const Level& level, PatchField& field, double tolerance) {
    Follower follower{mesh, tip, level};
    double sharpened = infinity;
    for (int ring = 0; ring < most_rings; ++ring) {
        if (const double radius = follower.radius(); radius > 0 && radius < sharpened / 2) {
            field.sharpen(mesh.vertices[tip].position, radius);
            sharpened = radius;
        }
        if (follower.cone_fits(cone_error * tolerance, ring == 0)) {
            mesh.vertices[tip].frozen = ring > 0;
            return true;
        }
        if (!follower.add_ring(0.85) && !follower.add_ring(0.93) && !follower.add_ring(0.98)) break;
    }
    return false;
}

}  // namespace zeroset::geometry::mesh
