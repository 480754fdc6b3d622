#include "app/geometry/mesh/solid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/base/input_error.hpp"
#include "app/geometry/mesh/body.hpp"
#include "app/geometry/mesh/lattice.hpp"
#include "app/geometry/mesh/refine.hpp"
#include "app/geometry/mesh/struts.hpp"

namespace zeroset::geometry::mesh {
namespace {

constexpr double least_cells = 96;         // Along the longest side.
constexpr double strut_margin = 1.04;      // For the flats of its triangles.
constexpr double strut_tolerance = 0.012;  // In parts of its thickness.

Reading reversed(const Reading& reading) { return {-reading.distance, -reading.normal}; }
Reading inner(const Reading& a, const Reading& b) { return a.distance < b.distance ? a : b; }

Reading chosen_side(const Sheets::Part& part, double sign, const Vec3& point) {
    return sign > 0 ? reversed(part.odd(point)) : part.odd(point);
}

// Whether another piece of the surface takes over just beyond a bound, as in the octants of |x| + |y| + |z| = 1.
bool goes_on(const Sheets& sheets, const Sheets::Part& part, const Vec3& point, const Reading& bound) {
    constexpr double step = 1e-5;
    const Vec3 beyond = point - (bound.distance + step) * bound.normal;
    return std::ranges::any_of(sheets.parts(), [&](const Sheets::Part& other) {
        return &other != &part && other.surface == part.surface && other.sheet->level().clearance(beyond) > 0;
    });
}

// The solid without its struts: negative inside.
Reading filled_side(const Sheets& sheets, double sign, const Vec3& point) {
    Reading any{infinity};
    for (const Sheets::Part& part : sheets.parts()) {
        Reading all = chosen_side(part, sign, point);
        for (const Field& bound : part.sheet->level().bounds) {
            const Reading inside = bound(point);
            if (-inside.distance <= all.distance) continue;
            if (inside.distance < 0 || !goes_on(sheets, part, point, inside)) all = reversed(inside);
        }
        any = inner(any, all);
    }
    return any;
}

// The most bounds of one surface that come within `reach` of a point that is not far outside any.
int bounds_near(const Sheets& sheets, const Vec3& point, double reach) {
    int most = 0;
    for (const Sheets::Part& part : sheets.parts()) {
        int count = 0;
        double least = infinity;
        for (const Field& bound : part.sheet->level().bounds) {
            const double distance = bound(point).distance;
            count += distance < reach ? 1 : 0;
            least = std::min(least, distance);
        }
        if (least > -reach) most = std::max(most, count);
    }
    return most;
}

// A coarse boundary, which also shows the parts that the bounds make.
Shape sketch_of(const Field& solid, const Vec3& proportions, Workers& workers) {
    constexpr int depth = 5, side = 1 << depth;
    glm::dmat3 frame{1.03};
    for (int axis = 0; axis < 3; ++axis) frame[axis] *= proportions[axis];
    Lattice lattice{frame * Vec3{0.003, 0.007, -0.005}, frame};
    for (int i = 0; i < side * side * side; ++i) {
        lattice.require((2.0 * Vec3{i % side, i / side % side, i / side / side} + 1.0) / double{side} - 1.0, depth);
    }
    const EditableMesh mesh = lattice.contour({.field = solid, .precision = 1e-6}, 0, workers);
    return Shape{mesh.simplices()};
}

}  // namespace

MeshResult solid_of(Sheets& sheets, const MeshOptions& options, Workers& workers, const Progress& progress) {
    const double sign = options.solid == MeshOptions::Side::positive ? 1 : -1;
    const Field side = [&](const Vec3& point) { return filled_side(sheets, sign, point); };
    const Vec3 proportions = sheets.clip().shape == Clip::Shape::box ? sheets.clip().proportions : Vec3{1};
    const Shape sketch = sketch_of(side, proportions, workers);
    Shape shape = sheets.shape();
    Span extent = sketch.span();
    extent.add(shape.span());
    if (sketch.simplices().empty() && !(shape.area() > 0)) {
        throw InputError(std::string{"there is nothing to fill: f is nowhere "} + (sign > 0 ? "positive" : "negative") +
                         " inside the clip region");
    }
    // Struts may stand out at both ends. If they do not, scaling to the size makes them a little thicker.
    const auto in_clip_radii = [&](double mm) {
        return strut_margin * mm * extent.longest_side() / (options.size - strut_margin * mm);
    };
    const auto cell_for = [&](double mm) {
        return std::min(cell_per_thickness * in_clip_radii(mm), extent.longest_side() / least_cells);
    };
    const double area = std::max(shape.area(), sketch.area());
    refuse_triangles("strut", options.strut, " mm",
                     [&](double mm) { return 1.5 * triangles_per_cell * area / std::pow(cell_for(mm), 2); });
    refuse_proportion("strut", options.strut, options.size);

    const double thickness = in_clip_radii(options.strut), radius = thickness / 2, cell = cell_for(options.strut);
    if (2 * std::min({proportions.x, proportions.y, proportions.z}) < thickness / strut_margin) {
        throw InputError(fmt::format("at this size the clip box is thinner than the strut of {:g} mm", options.strut));
    }
    const double tolerance = std::min({options.tolerance, strut_tolerance * thickness, cell / 20});
    sheets.refine(std::min(strut_tolerance * thickness, cell / 20), workers);
    std::vector<Simplex> cores;
    for (const Sheets::Part& part : sheets.parts()) {
        const std::vector<Simplex> more = strut_cores(*part.sheet, sign, radius, part.sheet->tolerance(), workers);
        cores.insert(cores.end(), more.begin(), more.end());
    }
    const Shape struts{std::move(cores)};
    shape = sheets.shape();
    const Shape rims = sharp_parts(sheets, 0), bends = sharp_parts(sheets, 2 * cell);
    Span span;
    const double slack = radius + 0.1 * extent.longest_side();  // The sketch cuts corners.
    span.add(extent.low, slack);
    span.add(extent.high, slack);

    const Body body{
        .field =
            [&](const Vec3& point) {
                if (span.squared_distance(point) > 0) return Reading{cell};
                const Reading filled = side(point);
                if (filled.distance < -radius) return filled;
                return inner(filled,
                             struts.thickened(point, radius, radius + std::min(filled.distance, 2 * cell) + tolerance));
            },
        .span = span,
        .thickness = thickness,
        .cell = cell,
        .tolerance = tolerance,
        .is_near =
            [&](const Vec3& point, double reach) {
                // An inequality's distance is right only nearby.
                return reach > 0.04 || shape.is_within(point, reach + cell / 4) ||
                       struts.is_within(point, radius + reach) || bounds_near(sheets, point, 1.2 * reach) > 0;
            },
        .is_sharp =
            [&](const Vec3& point, double reach, int extra) {
                if (extra >= 2) return false;
                if (rims.is_within(point, 0.7 * reach)) return true;
                if (bounds_near(sheets, point, 0.7 * reach) > 1 && side(point).distance < reach) return true;
                return extra == 0 && (bends.is_within(point, reach) ||
                                      (reach > 0.6 * radius && struts.is_within(point, radius + reach / 2)));
            },
        .color = [&](const Vec3& point) { return sheets.part_nearest(shape, point).color(sign < 0); }};
    return mesh_body(body, sheets, options, workers, progress);
}

}  // namespace zeroset::geometry::mesh
