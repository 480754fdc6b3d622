#include "app/geometry/sieve.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace zeroset::geometry {
namespace {

using numeric::absolute_sum;
using numeric::sum_terms;

// Covers the rounding in the sums themselves.
constexpr double margin = 1 + 1e-9;

int derivative_size(const Patch& patch) { return patch.support->size_below(patch.support->degree()); }

bool may_vanish(double constant, double rest) { return !(std::abs(constant) > margin * rest); }

double bend_error_along(const Patch& patch, const Vec3& a, const Vec3& b) {
    const Vec3 roots = glm::sqrt(patch.bend_error);
    return glm::dot(glm::abs(a), roots) * glm::dot(glm::abs(b), roots);
}

// A weighted sum of derivatives.
void combine(const Patch& patch, const Triple<Series>& parts, const Vec3& weights, Series& sum) {
    const int end = derivative_size(patch);
    sum.resize(parts[0].size());
    const double x = weights.x, y = weights.y, z = weights.z;
    for (int term = 0; term < end; ++term) sum[term] = x * parts[0][term] + y * parts[1][term] + z * parts[2][term];
    std::fill(sum.begin() + end, sum.end(), 0.0);
}

}  // namespace

Sieve::Verdict Sieve::sift(Patch& patch, bool extrema_only) {
    if (!may_vanish(patch.series[0], patch.variation + patch.value_error)) return Verdict::empty;
    glm::dmat3 mean{0};
    double linear = 0, nonlinear = 0;
    for (int axis = 0; axis < 3; ++axis) {
        Series& slope = gradient_[axis];
        differentiate(*patch.support, patch.series, axis, slope);
        const double first_order = absolute_sum(slope, 1, 4), higher = absolute_sum(slope, 4, derivative_size(patch));
        if (!may_vanish(slope[0], first_order + higher + patch.slope_error[axis])) return Verdict::empty;
        linear += first_order;
        nonlinear += higher;
        mean[axis] = {slope[1], slope[2], slope[3]};
    }
    // The remaining tests cost more, and hardly ever succeed while the gradient is far from linear.
    hessian_ = {};
    if (nonlinear > 1.5 * linear) return Verdict::undecided;
    hessian_ = eigensystem((mean + glm::transpose(mean)) * 0.5);
    for (int i = 0; i < 3; ++i) {
        const Slope slope = slope_along(patch, hessian_.vectors[i]);
        if (!slope.has_zero) return Verdict::empty;
        drift_[i] = slope.drift;
    }
    if (extrema_only && !may_hold_extremum(patch)) return Verdict::empty;
    if (extrema_only && !(drift_[0] < 2 * std::abs(hessian_.values[0]))) return Verdict::undecided;
    if (!(std::abs(hessian_.values[2]) > 1e-12 * std::abs(hessian_.values[0]))) return Verdict::undecided;

    // Times the inverse Hessian, the gradient is near the identity map, and if near enough it is one to one.
    const glm::dmat3 inverse = glm::inverse(mean);
    bool one_to_one = true;
    for (int axis = 0; axis < 3; ++axis) {
        const Slope slope = slope_along(patch, inverse[axis]);
        if (!slope.has_zero) return Verdict::empty;
        one_to_one = one_to_one && slope.drift < 0.99;
    }
    return one_to_one ? Verdict::one_critical_point_at_most : Verdict::undecided;
}

Sieve::Slope Sieve::slope_along(const Patch& patch, const Vec3& direction) {
    combine(patch, gradient_, direction, slope_);
    const double* steepness = patch.support->steepness().data();
    const double* slope = slope_.data();
    const int end = derivative_size(patch);
    const double rest = absolute_sum(slope_, 1, end) + glm::dot(glm::abs(direction), patch.slope_error);
    if (!may_vanish(slope[0], rest)) return {false, 0};
    const double drift = sum_terms(4, end, [&](long term) { return std::abs(slope[term]) * steepness[term]; });
    return {true, drift + bend_error_along(patch, direction, Vec3{1})};
}

// At a minimum no second derivative is negative, and at a maximum none is positive.
bool Sieve::may_hold_extremum(Patch& patch) {
    const Vec3& values = hessian_.values;
    const int lowest = values[0] < 0 ? 0 : values[1] < 0 ? 1 : 2;
    const int highest = values[0] > 0 ? 0 : values[1] > 0 ? 1 : 2;
    if (patch.may_hold_minimum && values[lowest] < 0) {
        patch.may_hold_minimum = bend_sign(patch, lowest) >= 0;
    }
    if (patch.may_hold_maximum && values[highest] > 0) {
        patch.may_hold_maximum = bend_sign(patch, highest) <= 0;
    }
    return patch.may_hold_minimum || patch.may_hold_maximum;
}

int Sieve::bend_sign(const Patch& patch, int eigenvector) {
    // The drift is a loose bound that is already known. It settles the clear cases either way.
    const double mean = hessian_.values[eigenvector];
    if (drift_[eigenvector] < 0.99 * std::abs(mean)) return mean > 0 ? 1 : -1;
    if (drift_[eigenvector] > 5 * std::abs(mean)) return 0;
    const Vec3& direction = hessian_.vectors[eigenvector];
    combine(patch, gradient_, direction, slope_);
    for (int axis = 0; axis < 3; ++axis) differentiate(*patch.support, slope_, axis, bends_[axis]);
    combine(patch, bends_, direction, slope_);
    const double rest = absolute_sum(slope_, 1, derivative_size(patch)) + bend_error_along(patch, direction, direction);
    return may_vanish(slope_[0], rest) ? 0 : slope_[0] > 0 ? 1 : -1;
}

std::optional<Directions> Sieve::valley() const {
    const Vec3 strength = glm::abs(hessian_.values);
    if (!(drift_[0] < 0.9 * strength[0])) return std::nullopt;
    if (drift_[1] < 0.9 * strength[1] && strength[2] < 0.1 * strength[1]) return Directions{hessian_.vectors, 2};
    if (strength[1] < 0.1 * strength[0]) return Directions{hessian_.vectors, 1};
    return std::nullopt;
}

}  // namespace zeroset::geometry
