#pragma once

#include <optional>
#include <vector>

#include "app/singular/deadline.hpp"
#include "app/singular/jet.hpp"
#include "app/singular/region.hpp"
#include "app/singular/rounding.hpp"

namespace zeroset::singular {

// What f does at one point.
struct Sample {
    Vec3 position{0};
    Magnitude value = 0;
    Magnitude tolerance = 0;  // Values up to this size count as 0.
    Magnitude bend = 0;       // The Hessian's largest entry.
    glm::dmat3 hessian{0};    // Divided by `bend`.
    bool singular = false;

    int sign() const { return (value > tolerance) - (value < -tolerance); }
};

struct Descent {
    Directions directions = {};
    double reach = 1;       // About how far away the critical point may be.
    bool thorough = false;  // Go on while anything improves, as a degenerate point needs.
};

enum class Basis { power, chebyshev };

// A surface's square-free part f in the coordinates of a Region, in high precision.
class PreciseSurface {
public:
    PreciseSurface(const Polynomial& polynomial, Rounding rounding, const Region& region, const Deadline& deadline);

    const Support& support() const { return support_; }
    bool is_mirror_symmetric(int axis) const;
    bool has_rounded_constants() const { return !rounding_.is_exact(); }

    // The coefficients of f(center + half * u), and how far rounded constants may move its values on the box.
    std::vector<Real> expansion(const Box& box, Basis basis) const;
    Magnitude rounding_error(const Box& box) const;

    Sample sample(const Vec3& point) const;
    // Newton's method for a critical point along the directions. Gives the best point met: singular if any was.
    Sample descend(const Vec3& start, const Descent& descent) const;

private:
    PreciseSurface(const std::vector<Term>& terms, Rounding rounding, const Region& region, const Deadline& deadline);

    Jet<Real> jet(const RealPoint& point) const;
    Sample judge(const RealPoint& point, const Jet<Real>& jet) const;
    Magnitude rounding_error(const RealPoint& center, const Vec3& half) const;
    Magnitude arithmetic_error(const Vec3& point) const;

    const Deadline& deadline_;
    Rounding rounding_;
    RealPoint origin_;
    Vec3 scale_;
    Support support_;
    std::vector<Real> coefficients_;
    std::vector<Magnitude> size_by_degree_;
};

}  // namespace zeroset::singular
