#pragma once

#include <optional>
#include <vector>

#include "app/geometry/precise_surface.hpp"
#include "app/geometry/singular/neighbourhoods.hpp"
#include "app/geometry/singular/singular_locus.hpp"

namespace zeroset::geometry::singular {

// How far a traced polyline may stray from its curve.
inline constexpr double chord_tolerance = 6e-4;

struct Trace {
    std::vector<Sample> vertices;
    bool loose = false;  // It stops at both ends without leaving the region, closing or joining a known curve.
};

// Follows singular curves by stepping ahead and descending in the normal plane.
class Tracer {
public:
    Tracer(const PreciseSurface& surface, const Region& region, const Neighbourhoods& known_curves)
        : surface_(surface), region_(region), known_curves_(known_curves) {}

    // The branch through a singular point, straight on through crossings. Only the seed, if that is isolated.
    Trace trace(const Sample& seed) const;
    // The parts inside the region, in the scene's coordinates, with a vertex wherever they become bare.
    std::vector<SingularCurve> pieces(const Trace& trace, bool may_be_bare) const;

private:
    enum class End { loose, outside, closed, joined };

    std::optional<Sample> step_from(const Vec3& point, const Vec3& direction, double length) const;
    std::optional<Sample> first_step(const Sample& seed) const;
    End extend(std::vector<Sample>& vertices) const;
    Sample between(const Sample& a, const Sample& b) const;
    template <class Test>
    Sample last_passing(Sample passing, Sample failing, double precision, Test test) const;
    SingularCurve with_bare_parts(const std::vector<Sample>& vertices, bool may_be_bare) const;

    const PreciseSurface& surface_;
    const Region& region_;
    const Neighbourhoods& known_curves_;
};

}  // namespace zeroset::geometry::singular
