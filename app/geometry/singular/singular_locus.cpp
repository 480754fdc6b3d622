#include "app/geometry/singular/singular_locus.hpp"

#include <algorithm>
#include <tuple>

#include "app/base/cancelled.hpp"
#include "app/geometry/singular/projective.hpp"
#include "app/geometry/singular/surface_search.hpp"

namespace zeroset {
namespace {

using namespace geometry;
using namespace geometry::singular;

template <class Points>
void sort_by_place(Points& points) {
    std::ranges::sort(points, {}, [](const auto& point) {
        return std::tuple{point.surface, point.position.x, point.position.y, point.position.z};
    });
}

}  // namespace

SingularLocus find_singular_locus(const Model& model, const Scene& scene, const LocusSearch& search) {
    const Deadline deadline{std::chrono::steady_clock::now() + search.budget, search.stop};
    SingularLocus locus;
    locus.everywhere = search.everywhere;
    for (const Piece& piece : model.pieces) {
        if (search.stop.stop_requested()) throw Cancelled{};
        const Deadline own = &piece == &model.pieces.back() ? deadline : deadline.with_reserve();
        if (search.everywhere) {
            search_everywhere(piece, scene, own, locus);
            continue;
        }
        const std::vector<Form> conditions = all_conditions(model, piece);
        const Region region{scene, conditions, piece.poles};
        SurfaceSearch{region, own, search.bare_only, piece.surface}.run(piece.equation, locus);
    }
    for (SingularParts* parts : {static_cast<SingularParts*>(&locus), &locus.at_infinity}) {
        sort_by_place(parts->points);
        sort_by_place(parts->special_points);
    }
    return locus;
}

}  // namespace zeroset
