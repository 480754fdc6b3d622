#pragma once

#include <memory>
#include <vector>

#include "app/algebra/numeric/support.hpp"
#include "app/geometry/deadline.hpp"
#include "app/geometry/numbers.hpp"
#include "app/geometry/region.hpp"
#include "app/geometry/written_form.hpp"

namespace zeroset::geometry {

using numeric::Support;

// What f does at one point.
struct Sample {
    Vec3 position{0};
    Magnitude value = 0;
    Magnitude tolerance = 0;  // Values up to this size count as 0.
    Magnitude bend = 0;       // The Hessian's largest entry.
    glm::dmat3 hessian{0};    // Divided by `bend`.
    Magnitude slope = 0;      // The gradient's length.

    int sign() const { return (value > tolerance) - (value < -tolerance); }
    // The gradient may be as large as it gets where a quadratic stays within the tolerance.
    bool is_singular() const { return sign() == 0 && slope * slope <= 16 * tolerance * (bend + tolerance); }
};

enum class Basis { power, chebyshev };

// A surface's square-free part f in the coordinates of a Region, in high precision.
class PreciseSurface {
public:
    PreciseSurface(const Polynomial& polynomial, WrittenForm written, const Region& region, const Deadline& deadline);

    const Support& support() const { return support_; }
    bool is_mirror_symmetric(int axis) const;
    bool is_unchanged_by(const std::array<int, 3>& permutation) const;  // Of the axes.
    bool has_rounded_constants() const { return written_.has_rounded_constants(); }
    bool has_long_decimals() const { return written_.has_long_decimals(); }
    Real coefficient(const Powers& powers) const;
    std::unique_ptr<PreciseSurface> twin() const;  // With its rounded constants disturbed.

    // The coefficients of f(center + half * u), and how far rounded constants may move its values on the box.
    std::vector<Real> expansion(const Box& box, Basis basis) const;
    Magnitude rounding_error(const Box& box) const;
    bool formula_rules_out(const Box& box) const { return written_.rules_out_singular_points(in_formula(box)); }

    Jet<Real> jet(const RealPoint& point) const;
    Sample judge(const RealPoint& point, const Jet<Real>& jet) const;
    Sample sample(const Vec3& point) const;
    Magnitude size_of_terms(const Vec3& point) const;  // Before they cancel.
    // The point within `distance` along each axis whose coordinates in the formula are the simplest fractions.
    RealPoint simplest_near(const Vec3& point, double distance) const;

private:
    PreciseSurface(const std::vector<Term>& terms, WrittenForm written, const Region& region, const Deadline& deadline);

    WrittenForm::Intervals in_formula(const Box& box) const;

    const Deadline& deadline_;
    WrittenForm written_;
    std::array<Magnitude, 3> origin_;
    const Region& region_;
    Support support_;
    std::vector<Real> coefficients_;
    std::vector<Magnitude> size_by_degree_;
};

}  // namespace zeroset::geometry
