#include "app/geometry/curves/traced_curves.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "app/algebra/ideal.hpp"
#include "app/geometry/curves/joining.hpp"
#include "app/geometry/curves/trimming.hpp"

namespace zeroset {
namespace {

using namespace geometry;
using namespace geometry::curves;

// A little larger than the region and off its centre, so that no simple curve runs along the faces of boxes.
const Box curve_cube{{0x1.5ab3p-7, -0x1.2f47p-6, 0x1.c1d9p-8}, Vec3{0x1.08p0}};

constexpr std::size_t many_leaves = 400;  // More than a few plain singular points leave.

class PieceSearch {
public:
    PieceSearch(const CurvePiece& piece, const Region& region, const CurveSearch& search, const Deadline& deadline)
        : equations_(piece.equations),
          region_(region),
          deadline_(deadline),
          grain_{2 * curve_cube.half.x * 0x1p-12 / search.magnification},
          most_leaves_(search.most_leaves) {}

    // Whatever stops it, the drawing has what was found so far.
    Drawing run(bool is_plane) {
        bool finished = false;
        try {
            finished = find(is_plane);
        } catch (const OutOfTime&) {
            finished = false;
        }
        Drawing drawing = joined(std::move(sweep_.arcs), knots_, grain_);
        const auto matters = [&](const Vec3& place) { return region_.contains(1.001 * place); };
        drawing.complete = finished && std::ranges::none_of(knots_.unsettled, matters) &&
                           std::ranges::none_of(drawing.loose_ends, matters);
        return drawing;
    }

    const Grain& grain() const { return grain_; }

private:
    bool find(bool is_plane) {
        // A plane curve has lost its repeated factors, so its gradient vanishes only at points.
        sweep(is_plane ? most_leaves_ : many_leaves);
        if (sweep_.end == Sweep::End::too_many && !is_plane) {
            try {
                const std::vector<AlgebraicSurface> more = transverse_equations(equations_, deadline_.stop);
                equations_.insert(equations_.end(), more.begin(), more.end());
            } catch (const InputError&) {
                deadline_.check();  // Past the limits of exact algebra. The search is only slower without them.
            }
            sweep(most_leaves_);
        }
        if (!system_ || sweep_.end != Sweep::End::finished) return false;
        find_knots(*system_, sweep_, grain_, knots_);
        return true;
    }

    void sweep(std::size_t leaves) {
        do {
            system_.emplace(equations_, tolerance_, region_, deadline_);
            sweep_ = {};
            sweep_box(*system_, curve_cube, grain_, {.leaves = leaves}, sweep_);
        } while (sweep_.end == Sweep::End::swamped && std::exchange(tolerance_, 0.0) > 0);
    }

    std::vector<AlgebraicSurface> equations_;
    const Region& region_;
    const Deadline& deadline_;
    Grain grain_;
    std::size_t most_leaves_;
    double tolerance_ = constant_tolerance;  // For long decimals, unless that hides the curve's shape.
    std::optional<PreciseSystem> system_;
    Sweep sweep_;
    Knots knots_;
};

}  // namespace

bool TracedCurves::empty() const {
    return std::ranges::all_of(pieces,
                               [](const TracedCurve& each) { return each.lines.empty() && each.points.empty(); });
}

TracedCurves trace_curves(const Model& model, const Scene& scene, const CurveSearch& search) {
    const Deadline deadline{std::chrono::steady_clock::now() + search.budget, search.stop};
    TracedCurves all;
    for (const CurvePiece& piece : model.curve_pieces) {
        const std::vector<Form> conditions = all_conditions(model, piece);
        const Region region{scene, conditions};
        if (region.is_degenerate()) {
            all.complete = false;
            continue;
        }
        const Deadline own = &piece == &model.curve_pieces.back() ? deadline : deadline.with_reserve();
        PieceSearch finder{piece, region, search, own};
        const Drawing drawing = finder.run(scene.flat);
        all.complete = all.complete && drawing.complete;
        const Region defined{scene, conditions, piece.poles};
        all.pieces.push_back(trimmed_to(region, piece.poles.empty() ? nullptr : &defined, drawing, finder.grain()));
        all.pieces.back().surface = piece.surface;
    }
    return all;
}

}  // namespace zeroset
