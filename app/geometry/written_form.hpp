#pragma once

#include <array>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/numeric/interval.hpp"
#include "app/geometry/numbers.hpp"

namespace zeroset::geometry {

using numeric::Interval;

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
    // The factors of odd multiplicity, or those of even multiplicity.
    struct Factor {
        struct Constant {
            Interval range;
            Magnitude error;  // How far it may be from what was meant.
        };
        Expression formula;
        std::vector<Constant> constants;  // In the order of their nodes.
    };

    Factor factor_of(Expression formula, double tolerance);
    // The value of f, and its derivatives by whatever `Derivatives` says the variables and constants depend on.
    template <class Derivatives>
    std::pair<Interval, Derivatives> evaluate(const Intervals& box) const;

    std::array<Factor, 2> factors_;
    bool has_rounded_constants_ = false;
};

}  // namespace zeroset::geometry
