#pragma once

#include <array>
#include <vector>

#include "app/algebra/algebraic_surface.hpp"
#include "app/algebra/numeric/interval.hpp"
#include "app/geometry/numbers.hpp"

namespace zeroset::geometry {

using numeric::Interval;

// The relative errors allowed for in a long decimal, and in an irrational constant.
inline constexpr double constant_tolerance = 1e-14;
inline constexpr double irrational_tolerance = 0x1p-150;

// A surface's square-free part as its formula has it, in interval arithmetic. Boxes are in the formula's coordinates.
class WrittenForm {
public:
    using Intervals = std::array<Interval, 3>;

    WrittenForm(const AlgebraicSurface& surface, double tolerance);  // For long decimals.

    bool has_rounded_constants() const { return has_rounded_constants_; }  // Of either kind.
    bool has_long_decimals() const { return has_long_decimals_; }
    // f with each rounded constant moved at random, by up to its tolerance.
    Polynomial disturbed(const std::stop_token& stop) const;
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
            double tolerance;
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
    bool has_long_decimals_ = false;
};

}  // namespace zeroset::geometry
