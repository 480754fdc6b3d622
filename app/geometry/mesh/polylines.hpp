#pragma once

#include "app/geometry/mesh/field.hpp"
#include "app/geometry/mesh/space.hpp"
#include "app/geometry/singular/singular_locus.hpp"

// Singular curves, as the mesh needs them.
namespace zeroset::geometry::mesh {

using Polyline = std::vector<Vec3>;  // One of a single vertex is a point.

inline constexpr double touching = 6e-4;  // The locus's polylines stray from their curves by nearly half of this.

// The stretches of the singular curves that are bare, or those that are not.
std::vector<Polyline> stretches(const SingularLocus& locus, bool bare, const Space& space);

Vec3 middle_of(const Polyline& line);  // By length.

// Cuts the curves where they cross or turn sharply.
std::vector<Polyline> arcs_between_crossings(const std::vector<Polyline>& curves);

struct Station {
    Vec3 position;
    double room;  // A ball of this radius keeps clear of those on other branches, unless it is the least.
};

// Points along each arc, with its ends. They are as far apart as their room, but from `least` to `most`.
// `narrowed` may make a station's room smaller, given the arc's direction there.
using Narrowing = std::function<double(const Station&, const Vec3& along)>;
std::vector<std::vector<Station>> stations_along(const std::vector<Polyline>& arcs, double least, double most,
                                                 const Narrowing& narrowed);

// Within the tolerance of their curves, and cut to the level's bounds.
std::vector<Polyline> fitted(std::vector<Polyline> lines, const Level& level, double tolerance);

}  // namespace zeroset::geometry::mesh
