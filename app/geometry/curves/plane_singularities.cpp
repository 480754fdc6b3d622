#include "app/geometry/curves/plane_singularities.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <string>
#include <tuple>

#include "app/base/input_error.hpp"
#include "app/geometry/region.hpp"

namespace zeroset {
namespace {

// Adds those of one piece.
void add_plane_points(const Model& model, const CurvePiece& piece, const Scene& scene, const LocusSearch& search,
                      SingularLocus& all) {
    const std::vector<Form> conditions = all_conditions(model, piece);
    const geometry::Region region{scene, conditions, piece.poles};
    const Vec3 origin{region.origin()[0].to_double(), region.origin()[1].to_double(), region.origin()[2].to_double()};
    const Vec3& scale = region.scale();

    // The search is in the formula's own coordinates, where the lines are upright.
    Scene upright;
    const double radius = 1.01 * std::max(scale.x, scale.y);
    upright.clip = {.shape = Clip::Shape::box, .center = {origin.x, origin.y, 0}, .radius = radius};
    const Model cylinder{.surfaces = {}, .curves = {}, .inequalities = {}, .pieces = {{0, piece.equations[0]}}};
    const SingularLocus found = find_singular_locus(cylinder, upright, search);
    all.complete = all.complete && found.complete;
    all.out_of_time = all.out_of_time || found.out_of_time;
    all.allows_for_rounding = all.allows_for_rounding || found.allows_for_rounding;

    const auto in_region = [&](const Vec3& point) { return (Vec3{point.x, point.y, 0} - origin) / scale; };
    for (const Vec3& place : found.unsettled) all.unsettled.push_back(region.to_scene(in_region(place)));
    for (const SingularCurve& line : found.curves) {
        const Vec3 foot = in_region(line.polyline[line.polyline.size() / 2]);
        SingularPoint point{.surface = piece.surface,
                            .position = region.to_scene(foot),
                            .multiplicity = line.multiplicity.value_or(2),
                            .node = line.type == "A1",
                            .bare = line.has_bare_part(),
                            .type = line.type};
        if (!line.type.empty()) point.milnor = std::stoi(line.type.substr(1));
        const auto is_same = [&](const SingularPoint& other) {
            return other.surface == point.surface &&
                   glm::distance(other.position, point.position) < 1e-9 * scene.clip.radius;
        };
        if (!region.contains(foot) || std::ranges::any_of(all.points, is_same)) continue;
        if (!line.multiplicity) {
            all.unsettled.push_back(point.position);
            all.complete = false;
        }
        all.points.push_back(std::move(point));
    }
}

}  // namespace

SingularLocus find_plane_singularities(const Model& model, const Scene& scene, const LocusSearch& search) {
    if (search.everywhere) throw InputError("a flat scene's singular points are sought only inside its clip region");
    SingularLocus all;
    if (search.bare_only) return all;  // Tracing the curves finds their isolated points.
    LocusSearch share = search;
    share.budget /= std::max<std::size_t>(1, model.curve_pieces.size());
    for (const CurvePiece& piece : model.curve_pieces) {
        if (piece.equations.size() == 2) add_plane_points(model, piece, scene, share, all);
    }
    std::ranges::sort(all.points, {}, [](const SingularPoint& point) {
        return std::tuple{point.surface, point.position.x, point.position.y};
    });
    return all;
}

}  // namespace zeroset
