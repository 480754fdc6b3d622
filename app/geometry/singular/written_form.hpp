#pragma once

#include <array>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/geometry/singular/interval.hpp"

namespace zeroset::singular {

// The relative error allowed for in a constant that looks rounded.
inline constexpr double constant_tolerance = 1e-14;

// A surface's square-free part as its formula has it, in interval arithmetic. Boxes are in the formula's coordinates.
class WrittenForm {
public:
    using Intervals = std::array<Interval, 3>;

    WrittenForm(const AlgebraicSurface& surface, double tolerance);

    bool has_rounded_constants() const { return has_rounded_constants_; }
    // How far f may be from the polynomial that was meant, because its constants were rounded.
    Magnitude rounding_error(const Intervals& box) const;
    // Sees at once what no expansion shows on a large box: that a sum of squares or of high powers is not 0.
    bool rules_out_singular_points(const Intervals& box) const;

private:
    struct Step {
        Expression::Kind kind;
        int left = -1;
        int right = -1;
        int index = 0;
        Magnitude value = 0;
        Magnitude error = 0;
    };

    int add_steps(const Expression& expression, double tolerance);  // Gives the index of the last.
    // The value of f, and its derivatives by whatever `seed` says the variables and constants depend on.
    template <class Derivatives, class Seed>
    std::pair<Interval, Derivatives> evaluate(const Intervals& box, Seed seed) const;

    std::vector<Step> steps_;
    bool has_rounded_constants_ = false;
};

}  // namespace zeroset::singular
