#include "app/geometry/mesh/skeleton.hpp"

#include <algorithm>
#include <map>

#include "app/geometry/patch.hpp"

namespace zeroset::geometry::mesh {
namespace {

using Kind = Skeleton::Joint::Kind;

constexpr double node_radius = 0.08;      // At most. The ball has to fit into the Space.
constexpr double first_radius = 0.02;     // Also the most distance between joints along a curve.
constexpr double crowded_radius = 0.003;  // Where branches of curves come together.
constexpr double bare_radius = 0.004;
constexpr double grown_radius = 0.2;
constexpr double well_inside = 0.9;

// The largest ball in which f, at some hundreds of probes, stays near its quadratic part, so that the sheet is a cone.
double cone_radius(const Vec3& node, double radius, const Space& space, const PreciseSurface& precise) {
    Patch patch;
    patch.box = {space.to_region() * node, Vec3{radius}};
    patch.expand(precise);
    const Triple<Triple<double>> hessian = patch.jet(Vec3{0}).hessian;
    const Eigensystem axes = eigensystem({to_vec3(hessian[0]), to_vec3(hessian[1]), to_vec3(hessian[2])});
    const auto is_cone = [&](double part) {
        for (int probe = 0; probe < 7 * 7 * 7; ++probe) {
            // Evenly spread where the cone is right-angled, so that a narrow one is not missed.
            const Vec3 even{probe % 7 - 3, probe / 7 % 7 - 3, probe / 49 - 3};
            if (even == Vec3{0}) continue;
            Vec3 along = even * glm::sqrt(std::abs(axes.values.z) / glm::abs(axes.values));
            along *= part / glm::length(space.to_clip() * (axes.vectors * along));
            const Vec3 terms = axes.values * along * along / 2.0;
            const double rest = patch.jet(axes.vectors * along).value - (terms.x + terms.y + terms.z);
            if (!(std::abs(rest) <= 0.25 * glm::dot(glm::abs(terms), Vec3{1}))) return false;
        }
        return true;
    };
    double part = 1;
    while (part > 1e-3 && !is_cone(part)) part *= 0.75;
    return part * radius;
}

}  // namespace

Skeleton::Skeleton(const SingularLocus& locus, const Space& space, const PreciseSurface& precise, const Level& level,
                   Workers& workers) {
    add_curves(arcs_between_crossings(stretches(locus, false, space)), false);
    std::vector<Vec3> centers(joints_.size());
    workers.for_each(joints_.size(), 4, [&](int i) {
        const Joint& joint = joints_[i];
        const Vec3 along =
            joint.neighbours.empty() ? Vec3{0, 0, 1} : joints_[joint.neighbours.front()].center - joint.center;
        centers[i] = level.onto_curve(joint.center, along);
    });
    for (std::size_t i = 0; i < centers.size(); ++i) joints_[i].center = centers[i];
    add_curves(stretches(locus, true, space), true);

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
    workers.for_each(joints_.size(), 4, [&](int i) {
        Joint& joint = joints_[i];
        joint.radius = std::min(joint.radius, joint.most_radius);
        joint.clearance = level.clearance(joint.center);
        if (joint.kind != Kind::node) return;
        joint.radius = joint.most_radius = cone_radius(joint.center, joint.radius, space, precise);
    });
    index();
}

void Skeleton::add_curves(const std::vector<Polyline>& curves, bool bare) {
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
    for (const std::vector<Station>& line : stations_along(curves, least, most)) {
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
        near = near || (joint.kind == Kind::curve && !joint.bare && glm::distance(point, joint.center) < joint.radius);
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
    int found = -1;
    double least = infinity;
    balls_.near(point, least, [&](int i) {
        const double distance = glm::distance(point, joints_[i].center);
        if (!joints_[i].bare && distance < least) std::tie(found, least) = std::pair{i, distance};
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
