#include "app/geometry/mesh/wall.hpp"

#include "app/base/input_error.hpp"
#include "app/geometry/mesh/body.hpp"
#include "app/geometry/mesh/refine.hpp"

namespace zeroset::geometry::mesh {
namespace {

// In parts of the thickness.
constexpr double sheet_tolerance = 0.02;
constexpr double face_tolerance = 0.016;  // Refining aims a little lower, so two faces are off by under 3%.

// The distance to the sheets' mesh, less what that is off from the surface there.
Reading distance_to_surface(const Sheets& sheets, const Shape& shape, const Vec3& point, double reach) {
    const Shape::Nearest nearest = shape.nearest(point, reach);
    if (nearest.simplex < 0) return {reach};
    const Sheet& sheet = *sheets.part_of(nearest.simplex).sheet;
    const Reading surface = sheet.level().field(nearest.point);
    const double error = std::clamp(surface.distance, -sheet.tolerance(), sheet.tolerance());
    const Vec3 offset = point - (nearest.point - error * surface.normal);
    const double distance = glm::length(offset);
    if (!(distance > 0)) return {};
    // Over a face, the surface's normal is smoother than the direction from the face.
    constexpr double over_face = 0.99;
    const double cosine = glm::dot(offset, surface.normal) / distance;
    return {distance, std::abs(cosine) > over_face ? std::copysign(1.0, cosine) * surface.normal : offset / distance};
}

// What the lattice's contour would have, at this thickness in clip radii.
struct Cost {
    double area = 0;
    double length = 0;  // Of the rims and bare curves.

    double triangles(double thickness) const {
        const double cell = cell_per_thickness * thickness;
        return triangles_per_cell * (2 * area + 4 * length * 3 * thickness) / (cell * cell);
    }
};

}  // namespace

MeshResult wall_of(Sheets& sheets, const MeshOptions& options, Workers& workers, const Progress& progress) {
    const double wall = options.wall.value_or(0);
    Shape shape = sheets.shape();
    if (!(shape.span().longest_side() > 0)) throw InputError("a single point cannot be scaled to a size");
    const auto in_clip_radii = [&](double mm) { return mm * shape.span().longest_side() / (options.size - mm); };
    Cost cost{.area = shape.area()};
    const Shape rims = sharp_parts(sheets, 0);
    for (const Simplex& segment : rims.simplices()) cost.length += glm::distance(segment[0], segment[1]);
    refuse_triangles("wall", wall, " mm", [&](double mm) { return cost.triangles(in_clip_radii(mm)); });
    refuse_proportion("wall", wall, options.size);

    sheets.refine(std::min(options.tolerance, sheet_tolerance * in_clip_radii(wall)), workers);
    shape = sheets.shape();
    const double thickness = in_clip_radii(wall), radius = thickness / 2;
    const Shape sharp = sharp_parts(sheets, 0.7 * thickness);
    Span span;
    span.add(shape.span().low, radius);
    span.add(shape.span().high, radius);
    const Body body{
        .field =
            [&](const Vec3& point) {
                const Reading reading = distance_to_surface(sheets, shape, point, radius + thickness);
                return Reading{reading.distance - radius, reading.normal};
            },
        .span = span,
        .thickness = thickness,
        .cell = std::min(cell_per_thickness * thickness, span.longest_side() / 32),
        .tolerance = std::min(options.tolerance, face_tolerance * thickness),
        .is_near =
            [&](const Vec3& point, double reach) {
                reach += sheet_tolerance * thickness;
                return shape.is_within(point, radius + reach) &&
                       (reach >= radius || !shape.is_within(point, radius - reach));
            },
        .is_sharp = [&](const Vec3& point, double reach,
                        int /*extra*/) { return reach > 0.6 * radius && sharp.is_within(point, radius + reach / 2); },
        .color =
            [&](const Vec3& point) {
                const Sheets::Part& part = sheets.part_nearest(shape, point);
                return part.color(part.odd(point).distance > 0);
            }};
    return mesh_body(body, sheets, options, workers, progress);
}

}  // namespace zeroset::geometry::mesh
