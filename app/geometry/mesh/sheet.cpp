#include "app/geometry/mesh/sheet.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "app/geometry/mesh/cubes.hpp"
#include "app/geometry/mesh/refine.hpp"
#include "app/geometry/mesh/rings.hpp"
#include "app/geometry/mesh/simplify.hpp"
#include "app/geometry/mesh/trim.hpp"
#include "app/geometry/singular/descent.hpp"

namespace zeroset::geometry::mesh {
namespace {

// A finer mesh starts from one of this tolerance, which tells what it would cost.
constexpr double first_tolerance = 2e-4;
// A point of the surface this many tolerances from the mesh shows that a ball held more than was assumed.
constexpr double gross_error = 3;
// Longer than usual: a search that a busy machine cuts short costs a mesh its topology, and more time than it saves.
constexpr std::chrono::seconds search_budget{120};

Polynomial square_free(const AlgebraicSurface& surface) { return surface.odd.expanded * surface.even.expanded; }

}  // namespace

Sheet::Sheet(const Piece& piece, std::vector<Field> bounds, const Space& space, double tolerance, Workers& workers,
             const Progress& progress)
    : space_(space),
      precise_(square_free(piece.equation), {piece.equation, constant_tolerance}, space.region(), space.deadline()),
      field_(square_free(piece.equation), space, 1 << block_depth, workers),
      level_{[this](const Vec3& point) { return field_(point); }, std::move(bounds)} {
    level_.onto_curve = [this](const Vec3& point, const Vec3& normal) {
        constexpr double reach = 8 * touching;
        const Directions across = plane_normal_to(glm::normalize(normal * space_.to_clip()));
        const Sample foot = singular::descend(precise_, space_.to_region() * point, {across, reach});
        const Vec3 end = space_.to_clip() * foot.position;
        return glm::distance(point, end) < reach ? end : point;
    };
    const double last_tolerance = tolerance;
    tolerance = std::max(tolerance, first_tolerance);

    // Without the conditions and poles: a singular point just outside them still shapes the sheet inside.
    Model model;
    model.surfaces = {piece.equation};
    model.pieces = {{0, piece.equation}};
    const SingularLocus locus =
        find_singular_locus(model, space.scene(), {.budget = search_budget, .stop = workers.stop()});
    locus_is_complete = locus.complete;
    Skeleton skeleton{locus, space, precise_, level_, workers};
    progress.reach(0.25);
    {
        Cubes cubes = settle_cubes(field_, skeleton, level_, space, tolerance, workers, progress.step(1, 4));
        unsettled = std::move(cubes.undecided);
        mesh = cubes.lattice.contour(level_, 0, workers);
    }
    progress.reach(0.7);

    std::vector<Vec3> replaced;
    for (const Vertex& vertex : mesh.vertices) {
        if (skeleton.hides(vertex.position, 0) && level_.clearance(vertex.position) > 0) {
            replaced.push_back(vertex.position);
        }
    }
    skeleton.gather_into_hubs();
    join(skeleton, last_tolerance, workers);
    trim_to_bounds(mesh, level_, workers);
    simplify(mesh, tolerance, workers);
    polish(workers);
    progress.reach(0.9);
    find_bare_parts(locus, skeleton, piece.poles);
    refine(tolerance, workers);
    doubt_what_is_missing(replaced, workers);
    // Where curves run together, a triangle that cannot be mended may have been joined to the wrong one.
    for (const Stray& stray : strays) {
        if (stray.gross && skeleton.is_near_curve(stray.centroid)) unsettled.push_back(stray.centroid);
    }
}

Sheet::Sheet(std::vector<Polyline> lines, const Space& space, Workers& workers)
    : bare(std::move(lines)),
      space_(space),
      precise_(Polynomial{Rational{1}}, {AlgebraicSurface{}, 0}, space.region(), space.deadline()),
      field_(Polynomial{Rational{1}}, space, 1, workers),
      level_{[](const Vec3&) { return Reading{1}; }},
      tolerance_(0) {}

void Sheet::refine(double tolerance, Workers& workers) {
    if (tolerance >= tolerance_) return;
    tolerance_ = tolerance;
    strays = mesh::refine(mesh, level_, tolerance, workers);
    // Where the surface grazes a bound, new vertices can lie beyond it.
    for (int round = 0; round < 3 && trim_to_bounds(mesh, level_, workers); ++round) {
        strays = mesh::refine(mesh, level_, tolerance, workers);
    }
    bare = fitted(std::move(bare), level_, tolerance);
}

std::vector<Simplex> Sheet::simplices() const {
    std::vector<Simplex> all = mesh.simplices();
    add_bare_simplices(all);
    return all;
}

void Sheet::add_bare_simplices(std::vector<Simplex>& all) const {
    for (const Polyline& line : bare) {
        if (line.size() == 1) all.push_back({line[0], line[0], line[0]});
        for (std::size_t i = 1; i < line.size(); ++i) all.push_back({line[i - 1], line[i], line[i]});
    }
}

void Sheet::find_bare_parts(const SingularLocus& locus, const Skeleton& skeleton, const std::vector<Form>& poles) {
    bare = stretches(locus, true, space_);
    for (Polyline& line : bare) {
        // A curve that leaves a sheet starts at one of its vertices.
        for (Vec3* end : {&line.front(), &line.back()}) {
            const int joint = skeleton.nearest(*end);
            if (joint < 0) continue;
            const Skeleton::Joint& start = skeleton.joints()[joint];
            const double reach = (start.kind == Skeleton::Joint::Kind::hub ? 16 : 4) * touching;
            if (glm::distance(*end, start.center) < reach) *end = start.center;
        }
        line.erase(std::unique(line.begin(), line.end()), line.end());
    }
    for (const SingularPoint& point : locus.points) {
        if (point.bare) bare.push_back({space_.from_scene(point.position)});
    }
    if (poles.empty()) return;
    const std::vector<Form> no_conditions;
    const Region defined{space_.scene(), no_conditions, poles};
    std::erase_if(bare, [&](const Polyline& line) {
        const auto is_defined = [&](const Vec3& point) { return defined.contains(space_.to_region() * point); };
        return 2 * std::ranges::count_if(line, is_defined) < std::ssize(line);
    });
}

void Sheet::join(const Skeleton& skeleton, double tolerance, Workers& workers) {
    join_to_skeleton(mesh, level_, skeleton, workers);
    const std::vector<Skeleton::Joint>& joints = skeleton.joints();
    const int first = mesh.vertex_count() - static_cast<int>(joints.size());
    for (int i = 0; i < std::ssize(joints); ++i) {
        const Skeleton::Joint& joint = joints[i];
        if (joint.kind == Skeleton::Joint::Kind::hub && joint.clearance > -joint.radius) {
            workers.check();
            if (!follow_link(mesh, first + i, level_, field_, tolerance)) unsettled.push_back(joint.center);
            continue;
        }
        if (joint.bare || joint.clearance < 0 || joint.kind == Skeleton::Joint::Kind::curve) continue;
        const int fans = mesh.fans_at(first + i);
        if (joint.kind == Skeleton::Joint::Kind::node ? fans != 2 : fans == 0) unsettled.push_back(joint.center);
    }
}

void Sheet::polish(Workers& workers) {
    Marks failed(mesh.vertices.size());
    workers.for_each(failed.size(), 1024, [&](int index) {
        Vertex& vertex = mesh.vertices[index];
        if (vertex.singular) return;
        auto foot = level_.project(vertex.position, vertex.rims, vertex.room);
        if (!foot) foot = level_.project(vertex.position, 0, vertex.room);
        if (foot) std::tie(vertex.position, vertex.normal) = std::pair{foot->position, foot->normal};
        failed[index] = !foot;
    });
    for (std::size_t index = 0; index < failed.size(); ++index) {
        if (failed[index]) unsettled.push_back(mesh.vertices[index].position);
    }
}

void Sheet::doubt_what_is_missing(const std::vector<Vec3>& points, Workers& workers) {
    if (points.empty()) return;
    const Shape shape{simplices()};
    Marks missing(points.size());
    workers.for_each(points.size(), 1024,
                     [&](int i) { missing[i] = !shape.is_within(points[i], gross_error * tolerance_); });
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (missing[i]) unsettled.push_back(points[i]);
    }
}

}  // namespace zeroset::geometry::mesh
