#include "app/geometry/singular/singular_locus.hpp"

#include <algorithm>
#include <tuple>

#include "app/algebra/limits.hpp"
#include "app/base/cancelled.hpp"
#include "app/geometry/singular/box_search.hpp"

namespace zeroset {
namespace {

using namespace geometry;
using namespace geometry::singular;

// A little larger than the region and off its centre, so that planes of symmetry are not where boxes meet.
const Box whole_cube{{0x1.73p-7, 0x1.19p-6, -0x1.85p-8}, Vec3{0x1.08p0}};

// A part of the cube whose images cover the region, under the symmetries that f and the region share.
Sector fundamental_sector(const PreciseSurface& surface, const Region& region) {
    Sector sector{whole_cube};
    if (!region.has_cubic_symmetry()) return sector;
    for (int axis = 0; axis < 3; ++axis) {
        if (!surface.is_mirror_symmetric(axis)) continue;
        sector.box.half[axis] /= 2;
        sector.box.center[axis] = 0.5 + sector.box.center[axis] / 4;
    }
    if (surface.is_unchanged_by({1, 0, 2})) sector.falling.emplace_back(0, 1);
    if (surface.is_unchanged_by({2, 1, 0})) sector.falling.emplace_back(0, 2);
    if (surface.is_unchanged_by({0, 2, 1})) sector.falling.emplace_back(1, 2);
    if (sector.falling.empty() && surface.is_unchanged_by({1, 2, 0})) sector.falling = {{0, 1}, {0, 2}};
    return sector;
}

void keep_bare_parts(SingularLocus& locus) {
    std::erase_if(locus.points, [](const SingularPoint& point) { return !point.bare; });
    std::erase_if(locus.curves, [](const SingularCurve& curve) { return !curve.has_bare_part(); });
}

struct SurfaceSearch {
    const Region& region;
    Deadline deadline;
    bool bare_only;
    int index;

    void run(const Polynomial& polynomial, WrittenForm written, SingularLocus& locus) const {
        const PreciseSurface surface{polynomial, std::move(written), region, deadline};
        Findings findings{surface, region};
        BoxSearch boxes{surface, region, deadline, bare_only, findings};
        try {
            // Most surfaces have no bare parts, and most famous ones are symmetric: a part of the cube shows it.
            const Sector first = bare_only ? fundamental_sector(surface, region) : Sector{whole_cube};
            boxes.search(first);
            const bool was_part = first.box.half != whole_cube.half || !first.falling.empty();
            if (was_part && findings.may_have_bare_parts()) boxes.search({whole_cube});
        } catch (const OutOfTime&) {
            locus.complete = false;
        }
        locus.complete = locus.complete && boxes.is_complete();
        findings.report(index, locus);
    }

    void run(const AlgebraicSurface& surface, SingularLocus& locus) const {
        const Polynomial square_free = surface.odd.expanded * surface.even.expanded;
        if (square_free.degree() < 2) return;
        if (region.is_degenerate() || square_free.degree() > max_degree) {
            locus.complete = false;
            return;
        }
        for (const double tolerance : {constant_tolerance, 0.0}) {
            try {
                return run(square_free, {surface, tolerance}, locus);
            } catch (const Swamped&) {
                continue;
            } catch (const OutOfTime&) {
                break;
            }
        }
        locus.complete = false;
    }

    // Where no factor has a bare part, their product has none, and the curves where they cross need no tracing.
    bool may_have_bare_parts(const AlgebraicSurface& surface) const {
        const std::vector<AlgebraicSurface> factors = components(surface, deadline.stop);
        if (factors.size() < 2) return true;
        return std::ranges::any_of(factors, [&](const AlgebraicSurface& factor) {
            SingularLocus own;
            run(factor, own);
            keep_bare_parts(own);
            return !own.complete || !own.points.empty() || !own.curves.empty();
        });
    }
};

}  // namespace

SingularLocus find_singular_locus(const Model& model, const Scene& scene, const LocusSearch& search) {
    const Deadline::Time end = std::chrono::steady_clock::now() + search.budget;
    const int count = static_cast<int>(model.pieces.size());
    SingularLocus locus;
    for (int index = 0; index < count; ++index) {
        if (search.stop.stop_requested()) throw Cancelled{};
        // One hard surface leaves time for those after it.
        const auto reserve = (end - std::chrono::steady_clock::now()) * (index + 1 < count ? 0.3 : 0.0);
        const Piece& piece = model.pieces[index];
        const std::vector<Form> conditions = all_conditions(model, piece);
        const Region region{scene, conditions, piece.poles};
        const SurfaceSearch one{region, {end - reserve, search.stop}, search.bare_only, piece.surface};
        if (!search.bare_only || one.may_have_bare_parts(piece.equation)) one.run(piece.equation, locus);
    }
    if (search.bare_only) keep_bare_parts(locus);
    std::sort(locus.points.begin(), locus.points.end(), [](const SingularPoint& a, const SingularPoint& b) {
        return std::tie(a.surface, a.position.x, a.position.y, a.position.z) <
               std::tie(b.surface, b.position.x, b.position.y, b.position.z);
    });
    return locus;
}

}  // namespace zeroset
