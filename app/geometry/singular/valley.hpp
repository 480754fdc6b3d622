#pragma once

#include <optional>

#include "app/geometry/patch.hpp"

namespace zeroset::geometry::singular {

// Near a curve or sheet of near misses, bounds on f would need boxes as thin as the miss. But all critical points of a
// valley lie on its floor, where f is an analytic function of one or two variables, and can be interpolated.
class Valley {
public:
    enum class Floor {
        clear,    // It has no zero or no critical point.
        zero,     // It is singular throughout.
        unknown,  // A smaller box may tell.
        faint     // The patch has too few digits to tell.
    };

    // `steep` is in the patch's coordinates.
    Valley(const PreciseSurface& surface, const Patch& patch, const Directions& steep);

    // A point of the floor near the box's centre, if f there is 0 as far as the patch can tell.
    std::optional<Vec3> faint_middle() const;
    bool is_zero_at(const Vec3& floor_point) const;  // In high precision.

    Floor judge_from_patch() const;
    Floor judge_precisely() const;  // Never `faint`.

private:
    struct Height {
        Magnitude value;
        Magnitude error;
    };

    template <class Measure>
    Floor judge(Measure measure, double least_height) const;
    std::optional<Height> precise_height(const Vec3& near_floor) const;

    const PreciseSurface& surface_;
    const Patch& patch_;
    Directions steep_;
};

}  // namespace zeroset::geometry::singular
