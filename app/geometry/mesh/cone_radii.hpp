#pragma once

#include "app/geometry/mesh/field.hpp"
#include "app/geometry/mesh/space.hpp"
#include "app/geometry/precise_surface.hpp"

// How large a ball about a singular point may be, up to `radius`, for the surface in it to be a cone over what enters
// it. Samples tell, so none of this is a proof.
namespace zeroset::geometry::mesh {

double cone_radius_at_node(const Vec3& node, double radius, const Space& space, const PreciseSurface& precise);
// In the plane across a singular curve that runs `along`.
double cone_radius_across_curve(const Vec3& center, const Vec3& along, double radius, const Field& field);
// It only keeps out the sheets that pass the point by.
double cone_radius_at_hub(const Vec3& center, double radius, const Field& field);

}  // namespace zeroset::geometry::mesh
