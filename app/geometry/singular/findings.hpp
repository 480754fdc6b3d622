#pragma once

#include <optional>
#include <vector>

#include "app/geometry/singular/tracer.hpp"

namespace zeroset::geometry::singular {

// The singular points and curves of one surface that are known so far.
class Findings {
public:
    Findings(const PreciseSurface& surface, const Region& region)
        : surface_(surface), region_(region), tracer_(surface, region, near_curves_) {}

    void add_node(const Sample& node);
    // Any other singular point: traces the curve through it, or finds that it is isolated.
    // The descent to it came from `start`.
    void add_degenerate(const Sample& seed, const Vec3& start);

    // Also where the cut or an inequality hides them.
    bool may_have_bare_parts() const { return has_bare_parts_; }
    const Neighbourhoods& near_curves() const { return near_curves_; }
    // Subdivision cannot clear the space next to a curve or a degenerate point, so that is taken to hold no more.
    bool explains(const Vec3& point) const { return near_curves_.covers(point) || near_degenerate_.covers(point); }

    void report(int surface, SingularLocus& locus) const;

private:
    struct Point {
        Vec3 position;
        SingularPoint result;
    };
    struct Curve {
        std::vector<SingularCurve> pieces;
        std::array<Vec3, 2> ends;
        std::optional<Point> if_alone;  // For a loose trace, the point that it is unless other curves continue it.
    };

    Point degenerate_point(const Sample& seed) const;
    void add_curve(const Trace& trace, const Sample& seed);

    const PreciseSurface& surface_;
    const Region& region_;
    Neighbourhoods near_nodes_;
    Neighbourhoods near_degenerate_;
    Neighbourhoods near_curves_;
    Tracer tracer_;
    std::vector<Point> points_;
    std::vector<Curve> curves_;
    bool has_bare_parts_ = false;
};

}  // namespace zeroset::geometry::singular
