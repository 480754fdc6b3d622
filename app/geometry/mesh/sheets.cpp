#include "app/geometry/mesh/sheets.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "app/base/input_error.hpp"
#include "app/geometry/curves/traced_curves.hpp"
#include "app/geometry/mesh/bounds.hpp"
#include "app/geometry/mesh/census.hpp"
#include "app/geometry/mesh/refine.hpp"
#include "app/geometry/mesh/seams.hpp"

namespace zeroset::geometry::mesh {
namespace {

// What a sheet's own function says of its front is wrong where an even factor is negative.
struct Facing {
    bool turned = false;
    bool shows_front = true;  // On both sides of an even factor's sheet, f has one sign.
};

Facing facing_at(const Sheets::Part& part, const Vec3& point) {
    if (!part.even) return {};
    const double odd = part.odd(point).distance, even = part.even(point).distance;
    return std::abs(odd) < std::abs(even) ? Facing{.turned = even < 0} : Facing{.shows_front = odd > 0};
}

}  // namespace

Sheets::Sheets(const Scene& scene, const Model& model, const MeshOptions& options, Workers& workers,
               const Progress& progress)
    : clip_(scene.clip), space_(scene, progress.stop) {
    for (const Surface& surface : scene.surfaces) {
        palette_.insert(palette_.end(), {surface.front.color, surface.back.color});
    }
    add_curves(scene, model, options, workers);
    std::vector<Field> shared_bounds = clip_bounds(scene.clip);
    add_inequalities(shared_bounds, model.inequalities, space_, workers);
    const int count = static_cast<int>(model.pieces.size());
    for (int index = 0; index < count; ++index) {
        Piece piece = model.pieces[index];
        AlgebraicSurface& equation = piece.equation;
        if (equation.whole.expanded.degree() < 1) continue;
        if (options.solid || equation.even.expanded.degree() < 1) equation.even = {Polynomial{Rational{1}}, {}};
        std::vector<Field> bounds = shared_bounds;
        add_inequalities(bounds, piece.conditions, space_, workers);
        Part& part = parts_.emplace_back();
        part.surface = piece.surface;
        part.sheet = std::make_unique<Sheet>(piece, std::move(bounds), space_, options.tolerance, workers,
                                             progress.step(index, count));
        part.odd = part.sheet->level().field;
        if (equation.even.expanded.degree() > 0) {
            part.odd = field_of(equation.odd.expanded, space_, workers);
            part.even = field_of(equation.even.expanded, space_, workers);
        }
        if (options.solid || !scene.parts_without_area) part.sheet->bare.clear();
    }
}

void Sheets::add_curves(const Scene& scene, const Model& model, const MeshOptions& options, Workers& workers) {
    if (options.solid && !model.curve_pieces.empty()) {
        throw InputError("a curve has no inside, so it cannot be part of a solid; a wall makes a tube of it");
    }
    const double magnification = std::exp2(std::ceil(std::log2(std::max(1.0, 2 * curve_error / options.tolerance))));
    TracedCurves curves = trace_curves(model, scene, {.magnification = magnification, .stop = workers.stop()});
    curves_are_complete_ = curves.complete;
    for (TracedCurve& curve : curves.pieces) {
        for (const Vec3& point : curve.points) curve.lines.push_back({point});
        for (Polyline& line : curve.lines) {
            for (Vec3& point : line) point = space_.from_scene(point);
        }
        Part& part = parts_.emplace_back();
        part.surface = curve.surface;
        part.sheet = std::make_unique<Sheet>(std::move(curve.lines), space_, workers);
        part.odd = part.sheet->level().field;
    }
}

void Sheets::refine(double tolerance, Workers& workers) {
    Demand all;
    for (const Part& part : parts_) {
        const Demand demand = demand_of(part.sheet->mesh);
        all = {all.least + demand.least, all.error + demand.error};
    }
    refuse_triangles("tolerance", tolerance, "", [&](double value) { return all.triangles(value); });
    for (Part& part : parts_) part.sheet->refine(tolerance, workers);
}

Shape Sheets::shape() const {
    std::vector<Simplex> all;
    for (const Part& part : parts_) {
        const std::vector<Simplex> simplices = part.sheet->simplices();
        all.insert(all.end(), simplices.begin(), simplices.end());
    }
    return Shape{std::move(all)};
}

const Sheets::Part& Sheets::part_of(int simplex) const {
    std::size_t part = 0;
    for (; part + 1 < parts_.size(); ++part) {
        simplex -= parts_[part].sheet->mesh.triangle_count();
        for (const Polyline& line : parts_[part].sheet->bare) simplex -= std::max(1, static_cast<int>(line.size()) - 1);
        if (simplex < 0) break;
    }
    return parts_[part];
}

const Sheets::Part& Sheets::part_nearest(const Shape& shape, const Vec3& point) const {
    return parts_.size() == 1 ? parts_[0] : part_of(shape.nearest(point, infinity).simplex);
}

MeshReport Sheets::doubts() const {
    MeshReport report;
    std::vector<Vec3> unsettled, strays;
    for (const Part& part : parts_) {
        unsettled.insert(unsettled.end(), part.sheet->unsettled.begin(), part.sheet->unsettled.end());
        for (const Stray& stray : part.sheet->strays) strays.push_back(stray.centroid);
        report.locus_is_complete = report.locus_is_complete && part.sheet->locus_is_complete;
    }
    report.curves_are_complete = curves_are_complete_;
    report.unsettled = spots_around(unsettled, space_);
    report.strays = spots_around(strays, space_);
    return report;
}

MeshResult Sheets::release() {
    MeshResult result{.mesh = {}, .report = doubts()};
    result.mesh.palette = palette_;
    for (const Part& from : parts_) {
        for (Part& onto : parts_) {
            if (&from != &onto && from.surface == onto.surface) match_seam(*from.sheet, *onto.sheet);
        }
    }
    // On a seam each piece keeps its own vertex, for the sake of its normal. The two count as one.
    std::vector<int> twins;
    std::map<std::tuple<int, double, double, double>, int> on_rims;
    for (Part& part : parts_) {
        twins.resize(result.mesh.vertices.size());
        for (const Vertex& vertex : part.sheet->mesh.vertices) {
            const int own = static_cast<int>(twins.size());
            const Vec3& at = vertex.position;
            twins.push_back(
                vertex.rims == 0 ? own : on_rims.try_emplace({part.surface, at.x, at.y, at.z}, own).first->second);
        }
        append(part, space_, result);
    }
    count_topology(result.mesh.faces, twins, result.report);
    result.report.triangles = std::ssize(result.mesh.faces);
    return result;
}

void Sheets::append(Part& part, const Space& space, MeshResult& result) {
    Sheet& sheet = *part.sheet;
    Mesh& mesh = result.mesh;
    std::vector<Triangle> faces = sheet.mesh.release_triangles();
    const int first = static_cast<int>(mesh.vertices.size());
    Marks turned;
    std::map<std::array<double, 3>, int> shared;  // The vertices where bare curves can end.
    mesh.vertices.reserve(first + sheet.mesh.vertices.size());
    for (const Vertex& vertex : sheet.mesh.vertices) {
        const Vec3& at = vertex.position;
        const Facing facing = facing_at(part, at);
        if (vertex.singular) shared[{at.x, at.y, at.z}] = static_cast<int>(mesh.vertices.size());
        turned.push_back(facing.turned);
        mesh.vertices.push_back({space.to_scene(at), facing.turned ? -vertex.normal : vertex.normal,
                                 part.color(facing.shows_front), vertex.singular});
    }
    sheet.mesh = {};
    for (Triangle& face : faces) {
        for (int& corner : face) corner += first;
        const int regular =
            *std::find_if(face.begin(), face.end() - 1, [&](int corner) { return !mesh.vertices[corner].singular; });
        if (turned[regular - first]) std::swap(face[1], face[2]);
        for (const int corner : face) {
            if (!mesh.vertices[corner].singular) continue;
            mesh.vertices[corner].normal = mesh.vertices[regular].normal;
            mesh.vertices[corner].color = mesh.vertices[regular].color;
        }
    }
    if (mesh.faces.empty()) {
        mesh.faces = std::move(faces);
    } else {
        mesh.faces.insert(mesh.faces.end(), faces.begin(), faces.end());
    }

    const auto vertex_at = [&](const Vec3& at) {
        const auto [entry, is_new] = shared.try_emplace({at.x, at.y, at.z}, static_cast<int>(mesh.vertices.size()));
        if (is_new) mesh.vertices.push_back({.position = space.to_scene(at), .color = part.color(true)});
        return entry->second;
    };
    for (const Polyline& line : sheet.bare) {
        ++(line.size() == 1 ? result.report.bare_points : result.report.bare_curves);
        if (line.size() == 1) mesh.points.push_back(vertex_at(line[0]));
        for (std::size_t i = 1; i < line.size(); ++i)
            mesh.lines.push_back({vertex_at(line[i - 1]), vertex_at(line[i])});
    }
}

}  // namespace zeroset::geometry::mesh
