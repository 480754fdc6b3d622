#pragma once

#include <glm/mat3x3.hpp>
#include <vector>

#include "app/algebra/polynomial.hpp"
#include "app/geometry/numbers.hpp"

namespace zeroset::geometry {

// The terms of f(center + offset), exactly.
std::vector<Term> terms_about(const Polynomial& f, const Vec3& center);

// A polynomial expanded exactly about a point and then rounded. Its arguments are offsets from that point.
class LocalPolynomial {
public:
    // The jet of a positive multiple of f, chosen anew at each point so that the jet and its squares fit in doubles.
    struct ScaledJet {
        double value = 0;
        double magnitude = 0;  // The sum of the terms' absolute values.
        Vec3 gradient{0};
        glm::dmat3 hessian{0};

        // Values up to this size count as 0. The sign of any larger one is right.
        double noise() const { return 0x1p-60 * magnitude; }
        double bend() const;  // The Hessian's norm.
    };

    struct RoundedTerm {
        Powers powers;
        double coefficient;
    };

    LocalPolynomial(const Polynomial& f, const Vec3& center);

    const Vec3& center() const { return center_; }
    int degree() const { return degree_; }
    std::size_t term_count() const { return terms_.size(); }
    ScaledJet at(const Vec3& offset) const;
    // Of a positive multiple of f, for offsets in units of 2^exponent. The largest coefficient is near 1.
    std::vector<RoundedTerm> terms_in_unit(int exponent) const;

    // The distances, ascending, at which terms of another degree come to dominate: the slopes of the Newton polygon.
    // Those too small for doubles to resolve at the centre are left out.
    const std::vector<double>& scales() const { return scales_; }

private:
    // Each coefficient as the sum of two doubles.
    struct Coefficients {
        std::vector<double> high;
        std::vector<double> low;
    };

    Coefficients in_units(const Powers& unit_exponents) const;
    double size_of_terms(const Coefficients& coefficients, const Vec3& point) const;
    Jet<double> jet(const Coefficients& coefficients, const Vec3& point, double size) const;
    void find_scales();

    Vec3 center_;
    int degree_;
    Powers highest_powers_{};
    std::vector<numeric::IndexedTerm> terms_;
    Coefficients mantissas_;  // Times 2^exponents_, they are the coefficients.
    std::vector<long> exponents_;
    Coefficients plain_;  // In units of 1, which serve at most points.
    double plain_reach_;  // Up to here, no power of a coordinate is too large for them.
    std::vector<double> scales_;
};

}  // namespace zeroset::geometry
