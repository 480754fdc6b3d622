#pragma once

#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/singular/real.hpp"

namespace zeroset::singular {

// The relative error allowed for in a constant that looks rounded.
inline constexpr double constant_tolerance = 1e-14;

// How far a surface's square-free part may be from the one that was meant, because its constants were rounded.
class Rounding {
public:
    Rounding() = default;  // Takes every constant as exact.
    explicit Rounding(const AlgebraicSurface& surface);

    bool is_exact() const { return steps_.empty(); }
    // A bound over the box, which is in the formula's coordinates.
    Magnitude error(const RealPoint& center, const std::array<double, 3>& half) const;

private:
    struct Step {
        Expression::Kind kind;
        int left = -1;
        int right = -1;
        int index = 0;
        Real value = {};
        Magnitude error = 0;
    };

    int add_steps(const Expression& expression);  // Gives the index of the last.

    std::vector<Step> steps_;
};

}  // namespace zeroset::singular
