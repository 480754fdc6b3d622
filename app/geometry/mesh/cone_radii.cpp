#include "app/geometry/mesh/cone_radii.hpp"

#include <numbers>

#include "app/geometry/mesh/polylines.hpp"
#include "app/geometry/patch.hpp"

namespace zeroset::geometry::mesh {
namespace {

// Goes outwards in steps, and stops well short of the first distance at which something is in the way.
double clear_radius(double radius, const std::function<bool(double distance)>& is_blocked) {
    constexpr double share = 0.7, growth = 1.25;
    for (double distance = 2 * touching; share * distance < radius; distance *= growth) {
        if (is_blocked(distance)) return share * distance;
    }
    return radius;
}

// How many sheets cross a circle in the plane of the frame's first two axes.
int sheets_through_circle(const Field& field, const Vec3& center, const glm::dmat3& frame, double radius) {
    struct Probe {
        double angle;
        bool negative;
        bool falls;  // |f|, as the angle grows.
    };
    const auto probe = [&](double angle) {
        const double cosine = std::cos(angle), sine = std::sin(angle);
        const Reading reading = field(center + frame * Vec3{radius * cosine, radius * sine, 0});
        const bool negative = reading.distance < 0;
        return Probe{angle, negative, (glm::dot(reading.normal, frame * Vec3{-sine, cosine, 0}) < 0) != negative};
    };
    // Two sheets that lie close together show only at the bottom of a dip in |f|.
    const auto crossings = [&](Probe from, Probe to) {
        if (from.negative != to.negative) return 1;
        for (int halving = 0; halving < 16 && from.falls && !to.falls; ++halving) {
            const Probe middle = probe((from.angle + to.angle) / 2);
            if (middle.negative != from.negative) return 2;
            (middle.falls ? from : to) = middle;
        }
        return 0;
    };
    constexpr int steps = 24;
    constexpr double step = 2 * std::numbers::pi / steps, start = 0.37 * step;  // Off the planes of symmetry.
    int count = 0;
    Probe last = probe(start);
    for (int i = 1; i <= steps; ++i) {
        const Probe next = probe(start + i * step);
        count += crossings(last, next);
        last = next;
    }
    return count;
}

}  // namespace

// The largest ball in which f, at some hundreds of probes, stays near its quadratic part, so that the sheet is a cone.
double cone_radius_at_node(const Vec3& node, double radius, const Space& space, const PreciseSurface& precise) {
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

// The number of sheets through a circle changes where another passes by, and where two close a loop.
double cone_radius_across_curve(const Vec3& center, const Vec3& along, double radius, const Field& field) {
    const glm::dmat3 frame = plane_normal_to(glm::normalize(along)).frame;
    std::optional<int> innermost;
    return clear_radius(radius, [&](double distance) {
        const int sheets = sheets_through_circle(field, center, frame, distance);
        if (!innermost) innermost = sheets;
        return sheets != *innermost;
    });
}

// Such a sheet shows in that |f| falls along a ray, with its gradient along it. Those through the point turn no face
// to it.
double cone_radius_at_hub(const Vec3& center, double radius, const Field& field) {
    constexpr int side = 4;
    constexpr double least_cosine = 0.7;
    return clear_radius(radius, [&](double distance) {
        for (int i = 0; i < side * side * side; ++i) {
            const Vec3 ray = glm::normalize(Vec3{i % side, i / side % side, i / side / side} - Vec3{1.47, 1.52, 1.56});
            const Reading reading = field(center + distance * ray);
            if (std::copysign(1.0, reading.distance) * glm::dot(reading.normal, ray) < -least_cosine) return true;
        }
        return false;
    });
}

}  // namespace zeroset::geometry::mesh
