#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "app/scene/scene.hpp"

// Sheets are meshed in clip coordinates: offsets from the clip's centre, in clip radii.
namespace zeroset::geometry::mesh {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// A triangle, or with repeated corners a segment or a point.
using Simplex = std::array<Vec3, 3>;

// A function at one point, divided by the length of its gradient.
struct Reading {
    double distance = 0;  // To the zero set, to first order, and with the function's sign.
    Vec3 normal{0};       // 0 at a critical point.

    static Reading of(double value, const Vec3& gradient);
};

// A function whose zero set is meshed. Threads may share it.
using Field = std::function<Reading(const Vec3&)>;

// Bit i stands for bound i of a Level.
using Rims = std::uint64_t;

// A point this near a bound lies on it, as does a whole sheet that is the clip's own sphere.
inline constexpr double on_bound = 5e-10;

// The zero set of `field`, where every bound is at least 0.
struct Level {
    Field field;
    std::vector<Field> bounds = {};
    double precision = 1e-11;  // How near a vertex is put to it.
    // From a point near a singular curve onto it, within the plane of this normal. Without such a curve, it stays.
    std::function<Vec3(const Vec3& point, const Vec3& normal)> onto_curve = {};

    double clearance(const Vec3& point) const;  // From the nearest bound, and negative outside.
    // Where the singular curve through two nearby points crosses the bound.
    Vec3 curve_exit(const Vec3& outer, const Vec3& inner, const Field& bound) const;

    struct Foot {
        Vec3 position;
        Vec3 normal;
    };
    // By Newton's method: the nearby point that also lies on the bounds in `rims`, unless that is beyond `reach`.
    std::optional<Foot> project(const Vec3& start, Rims rims, double reach) const;
    // The same, on a sheet whose normal is on the side of `facing`. Sheets that lie close face opposite ways in turn.
    std::optional<Foot> project_facing(const Vec3& start, const Vec3& facing, Rims rims, double reach) const;
};

// Where `field` is 0 between two points, of which it is negative at the first alone. `guess` is a part of the way.
struct Crossing {
    double part;
    Vec3 normal;
};
Crossing find_crossing(const Field& field, const Vec3& negative, const Vec3& positive, double guess, double precision);

}  // namespace zeroset::geometry::mesh
