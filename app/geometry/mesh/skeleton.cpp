#include "app/geometry/mesh/skeleton.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "app/geometry/mesh/cone_radii.hpp"

namespace zeroset::geometry::mesh {
namespace {

using Kind = Skeleton::Joint::Kind;

constexpr double node_radius = 0.08;      // At most. The ball has to fit into the Space.
constexpr double first_radius = 0.02;     // Also the most distance between joints along a curve.
constexpr double crowded_radius = 0.003;  // Where branches of curves come together.
constexpr double bare_radius = 0.004;
constexpr double grown_radius = 0.2;
constexpr double hub_radius = 0.6;  // At most.
constexpr double well_inside = 0.9;

bool is_on_sheets(const Skeleton::Joint& joint) { return joint.kind == Kind::curve && !joint.bare; }
bool is_crowded(const Skeleton::Joint& joint) { return is_on_sheets(joint) && joint.most_radius <= crowded_radius; }

}  // namespace

Skeleton::Skeleton(const SingularLocus& locus, const Space& space, const PreciseSurface& precise, const Level& level,
                   Workers& workers) {
    add_curves(arcs_between_crossings(stretches(locus, false, space)), false, level.field);
    std::vector<Vec3> centers(joints_.size());
    workers.for_each(joints_.size(), 4, [&](int i) {
        const Joint& joint = joints_[i];
        const Vec3 along =
            joint.neighbours.empty() ? Vec3{0, 0, 1} : joints_[joint.neighbours.front()].center - joint.center;
        centers[i] = level.onto_curve(joint.center, along);
    });
    for (std::size_t i = 0; i < centers.size(); ++i) joints_[i].center = centers[i];
    add_curves(stretches(locus, true, space), true, level.field);

    const std::size_t on_curves = joints_.size();
    for (const SingularPoint& point : locus.points) {
        const Kind kind = point.node && !point.bare ? Kind::node : Kind::point;
        const double radius = point.bare ? bare_radius : kind == Kind::node ? node_radius : first_radius;
        joints_.push_back({space.from_scene(point.position), kind, point.bare, radius, grown_radius});
    }
    // An isolated point's ball meets no other.
    index();
    for (std::size_t i = on_curves; i < joints_.size(); ++i) {
        Joint& point = joints_[i];
        balls_.near(point.center, infinity, [&](int other) {
            const double gap = 0.45 * glm::distance(point.center, joints_[other].center);
            if (&joints_[other] != &point && !joints_[other].bare) {
                point.most_radius = std::min(point.most_radius, gap);
                joints_[other].most_radius = std::min(joints_[other].most_radius, gap);
            }
            return grown_radius / 0.45;
        });
    }
    add_hubs(locus, space, level);
    workers.for_each(joints_.size(), 4, [&](int i) {
        Joint& joint = joints_[i];
        joint.radius = std::min(joint.radius, joint.most_radius);
        joint.clearance = level.clearance(joint.center);
        if (joint.kind != Kind::node) return;
        joint.radius = joint.most_radius = cone_radius_at_node(joint.center, joint.radius, space, precise);
    });
    index();
}

void Skeleton::add_curves(const std::vector<Polyline>& curves, bool bare, const Field& field) {
    const double least = bare ? bare_radius : crowded_radius, most = bare ? bare_radius : first_radius;
    // Branches share a joint where they end together, or run too close to be told apart.
    std::vector<int> shared;
    const auto joint_at = [&](const Station& station, bool is_end) {
        const bool may_share = is_end || (!bare && station.room <= least);
        int nearest = -1;
        double gap = 0.55 * least;
        for (std::size_t i = 0; may_share && i < shared.size(); ++i) {
            const double distance = glm::distance(joints_[shared[i]].center, station.position);
            if (distance < gap) std::tie(nearest, gap) = std::pair{shared[i], distance};
        }
        if (nearest >= 0) return nearest;
        if (may_share) shared.push_back(static_cast<int>(joints_.size()));
        joints_.push_back({station.position, Kind::curve, bare, std::min(most, station.room), station.room});
        return static_cast<int>(joints_.size()) - 1;
    };
    const Narrowing by_sheets = [&](const Station& station, const Vec3& along) {
        return bare ? station.room : cone_radius_across_curve(station.position, along, station.room, field);
    };
    for (const std::vector<Station>& line : stations_along(curves, least, most, by_sheets)) {
        if (line.size() < 2) continue;
        int before = joint_at(line.front(), true);
        for (std::size_t i = 1; i < line.size(); ++i) {
            const int joint = joint_at(line[i], i + 1 == line.size());
            if (joint == before) continue;
            joints_[before].neighbours.push_back(joint);
            joints_[joint].neighbours.push_back(before);
            before = joint;
        }
    }
}

// The search does not list a point where only the cross-section changes, as where a sheet touches a cuspidal edge. It
// lies between two crowded stretches of a curve, for nearer to it the sheet is too close to be seen from the joints.
std::vector<Vec3> Skeleton::unlisted_special_points(const std::vector<SpecialPoint>& listed, const Level& level) const {
    constexpr double longest_gap = 0.3;
    const auto is_plain = [&](const Joint& joint) {
        const auto is_near = [&](const SpecialPoint& point) {
            return glm::distance(point.position, joint.center) < longest_gap;
        };
        return joint.neighbours.size() == 2 && std::ranges::none_of(listed, is_near);
    };
    std::vector<Vec3> middles;
    for (int start = 0; start < std::ssize(joints_); ++start) {
        if (!is_crowded(joints_[start])) continue;
        for (int at : joints_[start].neighbours) {
            Polyline gap{joints_[start].center};
            double length = 0;
            for (int before = start; length < longest_gap && is_plain(joints_[at]);) {
                length += glm::distance(gap.back(), joints_[at].center);
                gap.push_back(joints_[at].center);
                if (is_crowded(joints_[at])) break;
                const std::vector<int>& next = joints_[at].neighbours;
                before = std::exchange(at, next[0] == before ? next[1] : next[0]);
            }
            if (gap.size() > 2 && start < at && is_crowded(joints_[at]) && gap.back() == joints_[at].center)
                middles.push_back(level.onto_curve(middle_of(gap), gap.back() - gap.front()));
        }
    }
    // Many together are no points, but a sheet that runs along the curve at about that distance.
    std::vector<Vec3> lone;
    std::ranges::copy_if(middles, std::back_inserter(lone), [&](const Vec3& middle) {
        return std::ranges::count_if(
                   middles, [&](const Vec3& other) { return glm::distance(middle, other) < longest_gap / 2; }) == 1;
    });
    return lone;
}

void Skeleton::add_hubs(const SingularLocus& locus, const Space& space, const Level& level) {
    std::vector<SpecialPoint> points = locus.special_points;
    for (SpecialPoint& point : points) point.position = space.from_scene(point.position);
    for (const Vec3& position : unlisted_special_points(points, level)) points.push_back({.position = position});
    const std::size_t others = joints_.size();
    for (const SpecialPoint& point : points) {
        const Vec3& center = point.position;
        const auto arrives = [&](const Joint& joint) {
            return is_on_sheets(joint) && glm::distance(joint.center, center) < first_radius;
        };
        if (point.kind == SpecialPoint::Kind::pinch || std::ranges::none_of(joints_, arrives)) continue;
        double most = std::min(hub_radius, space.margin_at(center) - first_radius);
        for (const SpecialPoint& other : points) {
            const double gap = glm::distance(center, other.position);
            if (&other != &point) most = std::min(most, (other.kind == SpecialPoint::Kind::pinch ? 0.7 : 0.45) * gap);
        }
        for (std::size_t i = 0; i < others; ++i) {
            if (joints_[i].kind != Kind::curve) most = std::min(most, 0.45 * glm::distance(center, joints_[i].center));
        }
        most = cone_radius_at_hub(center, most, level.field);
        if (most < 3 * crowded_radius) continue;
        double radius = first_radius;
        for (const Joint& joint : joints_) {
            const double distance = glm::distance(center, joint.center);
            if (is_crowded(joint) && distance < most) radius = std::max(radius, distance + 3 * crowded_radius);
        }
        hubs_.push_back(static_cast<int>(joints_.size()));
        joints_.push_back({center, Kind::hub, false, radius, most});
    }
}

int Skeleton::nearest_hub(const Vec3& point) const {
    const auto beyond = [&](int hub) { return glm::distance(point, joints_[hub].center) - joints_[hub].radius; };
    return hubs_.empty() ? -1 : std::ranges::min(hubs_, {}, beyond);
}

bool Skeleton::is_near_hub(const Vec3& center, double reach) const {
    return std::ranges::any_of(hubs_, [&](int index) {
        const Joint& hub = joints_[index];
        const double radius = std::min(hub.most_radius, std::max(1.3 * hub.radius, grown_radius));
        return hub.clearance > -radius && glm::distance(center, hub.center) < radius + reach;
    });
}

void Skeleton::gather_into_hubs() {
    for (int i = 0; i < std::ssize(joints_); ++i) {
        Joint& joint = joints_[i];
        const int hub = is_on_sheets(joint) ? nearest_hub(joint.center) : -1;
        if (hub < 0) continue;
        // One that stays needs some way to the hub, to tell the direction of its curve.
        const double distance = glm::distance(joint.center, joints_[hub].center);
        if (distance + std::min(joint.radius, distance) > joints_[hub].radius) continue;
        for (const int neighbour : std::exchange(joint.neighbours, {})) {
            std::erase(joints_[neighbour].neighbours, i);
            if (neighbour == hub) continue;
            joints_[neighbour].neighbours.push_back(hub);
            joints_[hub].neighbours.push_back(neighbour);
        }
        joint.bare = true;
    }
}

void Skeleton::index() {
    std::vector<Span> spans(joints_.size());
    for (std::size_t i = 0; i < spans.size(); ++i) spans[i].add(joints_[i].center, joints_[i].radius);
    balls_ = BoxTree{spans};
}

bool Skeleton::hides(const Vec3& center, double reach) const {
    bool hidden = false;
    balls_.near(center, 0, [&](int i) {
        hidden = hidden || glm::distance(center, joints_[i].center) + reach <= well_inside * joints_[i].radius;
        return 0.0;
    });
    return hidden;
}

bool Skeleton::is_near_curve(const Vec3& point) const {
    bool near = false;
    balls_.near(point, 0, [&](int i) {
        const Joint& joint = joints_[i];
        const bool of_curves = joint.kind == Kind::curve || joint.kind == Kind::hub;
        near = near || (of_curves && !joint.bare && glm::distance(point, joint.center) < joint.radius);
        return 0.0;
    });
    return near;
}

bool Skeleton::joins_inside(const Vec3& center, double reach) const {
    bool joins = false;
    balls_.near(center, reach, [&](int i) {
        const Joint& joint = joints_[i];
        joins = joins || (!joint.bare && joint.clearance > -1.2 * joint.radius &&
                          glm::distance(center, joint.center) < joint.radius + reach);
        return reach;
    });
    return joins;
}

Reading Skeleton::outside(const Vec3& point) const {
    Reading least{first_radius, Vec3{0}};
    balls_.near(point, least.distance, [&](int i) {
        const Vec3 offset = point - joints_[i].center;
        const double length = glm::length(offset), distance = length - joints_[i].radius;
        if (!joints_[i].bare && distance < least.distance) least = {distance, length > 0 ? offset / length : offset};
        return std::max(least.distance, 0.0);
    });
    return least;
}

int Skeleton::nearest(const Vec3& point) const {
    // A hub's ball is far larger than those beside it, so it is the balls that count there, and not their centres.
    int found = nearest_hub(point);
    if (found >= 0 && glm::distance(point, joints_[found].center) - joints_[found].radius <= outside(point).distance)
        return found;
    double least = infinity;
    balls_.near(point, least, [&](int i) {
        const double distance = glm::distance(point, joints_[i].center);
        const bool is_candidate = !joints_[i].bare && joints_[i].kind != Kind::hub;
        if (is_candidate && distance < least) std::tie(found, least) = std::pair{i, distance};
        return least;
    });
    return found;
}

std::vector<int> Skeleton::path(int from, int to) const {
    std::map<int, int> towards_end{{to, to}};
    std::vector<int> queue{to};
    for (std::size_t i = 0; i < queue.size() && i < 256 && !towards_end.contains(from); ++i) {
        for (const int next : joints_[queue[i]].neighbours) {
            if (towards_end.emplace(next, queue[i]).second) queue.push_back(next);
        }
    }
    towards_end.emplace(from, to);
    std::vector<int> steps{from};
    while (steps.back() != to) steps.push_back(towards_end.at(steps.back()));
    return steps;
}

void Skeleton::swallow(const std::vector<Vec3>& centers, double reach, bool at_any_cost) {
    // Each cube falls to its nearest joint, whose ball grows outwards for as long as they follow each other closely.
    std::vector<std::vector<double>> distances(joints_.size());
    for (const Vec3& center : centers) {
        int found = -1;
        double least = grown_radius;
        balls_.near(center, least, [&](int i) {
            const double distance = glm::distance(center, joints_[i].center);
            if (distance < least) std::tie(found, least) = std::pair{i, distance};
            return least;
        });
        // Where a curve's ball has no room to grow, the hub's does.
        const auto fits = [&](int joint) {
            return joint >= 0 &&
                   glm::distance(center, joints_[joint].center) + reach < well_inside * joints_[joint].most_radius;
        };
        if (const int hub = nearest_hub(center); !fits(found) && fits(hub))
            std::tie(found, least) = std::pair{hub, glm::distance(center, joints_[hub].center)};
        if (found >= 0) distances[found].push_back(least);
    }
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        Joint& joint = joints_[i];
        const double most = at_any_cost && joint.kind == Kind::curve ? grown_radius : joint.most_radius;
        std::sort(distances[i].begin(), distances[i].end());
        for (const double distance : distances[i]) {
            if (distance > 1.2 * joint.radius + 2 * reach) break;
            const double needed = 1.001 * (distance + reach) / well_inside;
            joint.radius = std::max(joint.radius, std::min(needed, most));
        }
    }
    index();
}

}  // namespace zeroset::geometry::mesh
