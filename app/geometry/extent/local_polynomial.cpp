#include "app/geometry/extent/local_polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

#include "app/algebra/limits.hpp"
#include "app/algebra/numeric/doubled.hpp"

namespace zeroset::geometry {
namespace {

using numeric::Doubled;

// While no product of powers is above this, and the terms' sum is above its inverse, what underflows is negligible.
constexpr double safe_range = 0x1p400;
// A value that has cancelled to this share of its terms has too few good bits in double to steer Newton's method.
constexpr double faint = 0x1p-44;
// Scales are clamped to this and its inverse: beyond any that can be framed, and with squares that fit in doubles.
constexpr double largest_scale = 1e120;

template <class T>
Jet<T> jet_in_powers(const std::vector<numeric::IndexedTerm>& terms, const std::vector<T>& coefficients,
                     const Powers& degrees, const Vec3& point) {
    static thread_local numeric::BasisValues<T> basis;
    for (int axis = 0; axis < 3; ++axis) numeric::fill_with_powers(basis[axis], T(point[axis]), degrees[axis]);
    return numeric::jet_of(terms, coefficients, basis);
}

}  // namespace

double LocalPolynomial::ScaledJet::bend() const {
    const glm::dmat3& h = hessian;
    return std::sqrt(glm::dot(h[0], h[0]) + glm::dot(h[1], h[1]) + glm::dot(h[2], h[2]));
}

std::vector<Term> terms_about(const Polynomial& f, const Vec3& center) {
    const auto exact = [&](int axis) { return Rational::from_double(center[axis]); };
    return center == Vec3{0} ? f.terms() : f.shifted({exact(0), exact(1), exact(2)}).terms();
}

LocalPolynomial::LocalPolynomial(const Polynomial& f, const Vec3& center)
    : center_(center), degree_(f.degree()), plain_reach_(std::pow(safe_range, 1.0 / degree_)) {
    for (const Term& term : terms_about(f, center)) {
        terms_.push_back({term.powers, static_cast<int>(terms_.size())});
        for (int axis = 0; axis < 3; ++axis) highest_powers_[axis] = std::max(highest_powers_[axis], term.powers[axis]);
        exponents_.push_back(term.coefficient.log2_magnitude());
        const Rational mantissa = term.coefficient.times_power_of_two(-exponents_.back());
        mantissas_.high.push_back(mantissa.to_double());
        mantissas_.low.push_back((mantissa - Rational::from_double(mantissas_.high.back())).to_double());
    }
    plain_ = in_units({});
    find_scales();
}

// For coordinates in units of 2^unit_exponents, and scaled so that the largest is near 1.
LocalPolynomial::Coefficients LocalPolynomial::in_units(const Powers& unit_exponents) const {
    const auto exponent = [&](const numeric::IndexedTerm& term) {
        const Powers& p = term.powers;
        return exponents_[term.index] + p[0] * unit_exponents[0] + p[1] * unit_exponents[1] + p[2] * unit_exponents[2];
    };
    long largest = std::numeric_limits<long>::min();
    for (const numeric::IndexedTerm& term : terms_) largest = std::max(largest, exponent(term));
    Coefficients result = mantissas_;
    for (const numeric::IndexedTerm& term : terms_) {
        const double factor = std::scalbln(1.0, exponent(term) - largest);
        result.high[term.index] *= factor;
        result.low[term.index] *= factor;
    }
    return result;
}

std::vector<LocalPolynomial::RoundedTerm> LocalPolynomial::terms_in_unit(int exponent) const {
    const Coefficients coefficients = in_units({exponent, exponent, exponent});
    std::vector<RoundedTerm> result;
    result.reserve(terms_.size());
    for (const auto& [powers, index] : terms_) result.push_back({powers, coefficients.high[index]});
    return result;
}

double LocalPolynomial::size_of_terms(const Coefficients& coefficients, const Vec3& point) const {
    Triple<std::array<double, max_degree + 1>> powers;
    for (int axis = 0; axis < 3; ++axis) {
        double power = 1;
        for (int k = 0; k <= highest_powers_[axis]; ++k, power *= point[axis]) powers[axis][k] = power;
    }
    double size = 0;
    for (const auto& [p, index] : terms_) {
        size += std::abs(coefficients.high[index] * powers[0][p[0]] * powers[1][p[1]] * powers[2][p[2]]);
    }
    return size;
}

Jet<double> LocalPolynomial::jet(const Coefficients& coefficients, const Vec3& point, double size) const {
    Jet<double> result = jet_in_powers(terms_, coefficients.high, highest_powers_, point);
    if (!(std::abs(result.value) < faint * size)) return result;
    std::vector<Doubled> doubled(terms_.size());
    for (std::size_t i = 0; i < doubled.size(); ++i) doubled[i] = {coefficients.high[i], coefficients.low[i]};
    const Jet<Doubled> precise = jet_in_powers(terms_, doubled, highest_powers_, point);
    result.value = static_cast<double>(precise.value);
    for (int i = 0; i < 3; ++i) {
        result.gradient[i] = static_cast<double>(precise.gradient[i]);
        for (int j = 0; j < 3; ++j) result.hessian[i][j] = static_cast<double>(precise.hessian[i][j]);
    }
    return result;
}

LocalPolynomial::ScaledJet LocalPolynomial::at(const Vec3& offset) const {
    const double length =
        offset == Vec3{0} ? 1 : std::max({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
    Vec3 unit{1};
    double size = length < plain_reach_ ? size_of_terms(plain_, offset) : 0;
    Jet<double> in_unit;
    const bool is_plain = size > 1 / safe_range;
    if (is_plain) {
        in_unit = jet(plain_, offset, size);
    } else {
        // Each axis gets a unit near its coordinate. A coordinate of 0 needs one too, for the derivatives along it.
        Powers exponents{};
        for (int axis = 0; axis < 3; ++axis) {
            std::frexp(std::max(std::abs(offset[axis]), 0x1p-64 * length), &exponents[axis]);
            unit[axis] = std::ldexp(1.0, exponents[axis]);
        }
        const Coefficients coefficients = in_units(exponents);
        size = size_of_terms(coefficients, offset / unit);
        in_unit = jet(coefficients, offset / unit, size);
    }
    // With terms as large as the offset, the gradient is near 1, and the value and the Hessian lie to either side.
    const double factor = is_plain ? length / size : length;
    ScaledJet result{factor * in_unit.value, factor * size, factor / unit * to_vec3(in_unit.gradient)};
    for (int i = 0; i < 3; ++i) result.hessian[i] = factor / unit[i] * to_vec3(in_unit.hessian[i]) / unit;
    return result;
}

void LocalPolynomial::find_scales() {
    std::vector<Magnitude> size(degree_ + 1);
    for (const auto& [powers, index] : terms_) {
        Magnitude& largest = size[total_degree(powers)];
        largest = std::max(largest, ldexp(abs(Magnitude{mantissas_.high[index]}), exponents_[index]));
    }
    const Magnitude least = 1e-13 * glm::length(center_);
    for (int low = 0; low < degree_;) {
        int next = low + 1;
        Magnitude nearest = Magnitude::infinity();
        for (int high = low + 1; high <= degree_ && size[low] > 0; ++high) {
            if (size[high] == 0) continue;
            const Magnitude scale = root(size[low] / size[high], high - low);
            if (scale > nearest) continue;
            nearest = scale;
            next = high;
        }
        if (nearest > least && nearest < Magnitude::infinity()) {
            scales_.push_back(std::clamp(static_cast<double>(nearest), 1 / largest_scale, largest_scale));
        }
        low = next;
    }
}

}  // namespace zeroset::geometry
