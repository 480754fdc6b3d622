#include "app/singular/precise_surface.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace zeroset::singular {
namespace {

// A point this close to a singular point is one. Exact constants get no other tolerance.
constexpr Magnitude closeness = 0x1p-80L;

std::vector<Powers> powers_of(const std::vector<Term>& terms) {
    std::vector<Powers> powers;
    powers.reserve(terms.size());
    for (const Term& term : terms) powers.push_back(term.powers);
    return powers;
}

std::vector<Term> terms_about(const Polynomial& polynomial, const std::array<Rational, 3>& origin) {
    return origin == std::array<Rational, 3>{} ? polynomial.terms() : polynomial.shifted(origin).terms();
}

// Row k holds (center + half * u)^k in the basis.
std::vector<std::vector<Real>> power_rows(double center, double half, int degree, Basis basis) {
    const Real constant = center, slope = half, half_slope = half / 2;
    std::vector<std::vector<Real>> rows{{Real{1}}};
    for (int k = 1; k <= degree; ++k) {
        std::vector<Real> row(k + 1);
        for (int j = 0; j < k; ++j) {
            const Real& above = rows.back()[j];
            add_product(row[j], above, constant);
            if (basis == Basis::power || j == 0) {
                add_product(row[j + 1], above, slope);
            } else {
                const Real share = above * half_slope;
                row[j - 1] += share;
                row[j + 1] += share;
            }
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

// At a root of order m, Newton's steps shrink by the steady ratio 1 - 1/m, and m times the step is the way there.
class Accelerator {
public:
    double factor(const Vec3& step) {
        const double length = glm::length(step), last_length = glm::length(last_step_);
        const bool straight = glm::dot(step, last_step_) > 0.999 * length * last_length && length < last_length;
        const double order = straight ? last_length / (last_length - length) : 0;
        const double whole = std::round(order);
        const bool steady = whole >= 2 && whole <= max_degree && std::abs(order - whole) < 0.2 && whole == last_order_;
        last_step_ = steady ? Vec3{0} : step;
        if (!steady && straight) last_order_ = whole;
        return steady ? whole : 1;
    }

private:
    Vec3 last_step_{0};
    double last_order_ = 0;
};

}  // namespace

PreciseSurface::PreciseSurface(const Polynomial& polynomial, Rounding rounding, const Region& region,
                               const Deadline& deadline)
    : PreciseSurface(terms_about(polynomial, region.origin()), std::move(rounding), region, deadline) {}

PreciseSurface::PreciseSurface(const std::vector<Term>& terms, Rounding rounding, const Region& region,
                               const Deadline& deadline)
    : deadline_(deadline),
      rounding_(std::move(rounding)),
      scale_(region.scale()),
      support_(powers_of(terms)),
      coefficients_(support_.size()),
      size_by_degree_(support_.degree() + 1) {
    Triple<std::vector<Real>> scales;
    for (int axis = 0; axis < 3; ++axis) {
        origin_[axis] = Real{region.origin()[axis]};
        scales[axis] = {Real{1}};
        for (int k = 0; k < support_.degree(); ++k) scales[axis].push_back(scales[axis].back() * scale_[axis]);
    }
    for (const Term& term : terms) {
        const Powers& p = term.powers;
        Real& coefficient = coefficients_[support_.index_of(p)];
        coefficient = Real{term.coefficient} * scales[0][p[0]] * scales[1][p[1]] * scales[2][p[2]];
        size_by_degree_[total_degree(p)] += magnitude(coefficient);
    }
}

bool PreciseSurface::is_mirror_symmetric(int axis) const {
    std::array has_parity{false, false};
    for (int term = 0; term < support_.size(); ++term) {
        if (!is_zero(coefficients_[term])) has_parity[support_.powers(term)[axis] % 2] = true;
    }
    return has_parity[0] != has_parity[1];
}

std::vector<Real> PreciseSurface::expansion(const Box& box, Basis basis) const {
    std::vector<Real> result = coefficients_;
    for (int axis = 0; axis < 3; ++axis) {
        const int degree = static_cast<int>(support_.lines(axis).front().size()) - 1;
        const auto rows = power_rows(box.center[axis], box.half[axis], degree, basis);
        for (const Support::Line& line : support_.lines(axis)) {
            deadline_.check();
            for (std::size_t j = 0; j < line.size(); ++j) {
                Real sum;
                for (std::size_t k = j; k < line.size(); ++k) add_product(sum, result[line[k]], rows[k][j]);
                result[line[j]] = sum;
            }
        }
    }
    return result;
}

Magnitude PreciseSurface::rounding_error(const Box& box) const {
    return rounding_error({box.center.x, box.center.y, box.center.z}, box.half);
}

Magnitude PreciseSurface::rounding_error(const RealPoint& center, const Vec3& half) const {
    RealPoint in_formula = origin_;
    for (int axis = 0; axis < 3; ++axis) add_product(in_formula[axis], center[axis], scale_[axis]);
    const Vec3 extent = half * scale_;
    return rounding_.error(in_formula, {extent.x, extent.y, extent.z}) +
           arithmetic_error(glm::abs(to_vec3(center)) + half);
}

Magnitude PreciseSurface::arithmetic_error(const Vec3& point) const {
    const Magnitude radius = std::max({point.x, point.y, point.z});
    Magnitude size = 0;
    for (int degree = support_.degree(); degree >= 0; --degree) size = size * radius + size_by_degree_[degree];
    return std::ldexp(size, 12 - Real::bits);
}

Jet<Real> PreciseSurface::jet(const RealPoint& point) const {
    deadline_.check();
    BasisValues<Real> basis;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<Triple<Real>>& powers = basis[axis];
        powers.resize(support_.lines(axis).front().size());
        powers[0][0] = 1;
        Real exponent = 0;
        for (std::size_t k = 1; k < powers.size(); ++k) {
            exponent += powers[0][0];
            powers[k] = {powers[k - 1][0] * point[axis], powers[k - 1][0] * exponent, powers[k - 1][1] * exponent};
        }
    }
    return jet_of(support_, coefficients_, basis);
}

Sample PreciseSurface::judge(const RealPoint& point, const Jet<Real>& jet) const {
    Sample sample{.position = to_vec3(point), .value = static_cast<Magnitude>(jet.value)};
    Triple<Triple<Magnitude>> hessian{};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j <= i; ++j) {
            hessian[i][j] = hessian[j][i] = static_cast<Magnitude>(jet.hessian[i][j]);
            sample.bend = std::max(sample.bend, std::abs(hessian[i][j]));
        }
    }
    for (int i = 0; i < 3 && sample.bend > 0; ++i) {
        for (int j = 0; j < 3; ++j) sample.hessian[i][j] = static_cast<double>(hessian[i][j] / sample.bend);
    }
    sample.tolerance = rounding_error(point, Vec3{0}) + sample.bend * closeness * closeness;
    // The gradient may be as large as it gets where a quadratic stays within the tolerance.
    sample.singular = sample.sign() == 0 && magnitude(dot_product(jet.gradient, jet.gradient)) <=
                                                16 * sample.tolerance * (sample.bend + sample.tolerance);
    return sample;
}

Sample PreciseSurface::sample(const Vec3& point) const {
    const RealPoint precise{point.x, point.y, point.z};
    return judge(precise, jet(precise));
}

Sample PreciseSurface::descend(const Vec3& start, const Descent& descent) const {
    // In a curved valley, a long step along it is followed by several tiny ones back to its floor.
    constexpr int patience = 12;
    RealPoint point{start.x, start.y, start.z};
    Sample best;
    Magnitude least_slope = std::numeric_limits<Magnitude>::infinity();
    Accelerator accelerator;
    int tiny_steps = 0;
    for (int iteration = 0, idle = 0; iteration < (descent.thorough ? 800 : 200) && idle < patience; ++iteration) {
        const Jet<Real> here = jet(point);
        const Sample current = judge(point, here);
        const NewtonStep<Real> newton = newton_step(here, descent.directions, descent.reach);
        const Magnitude slope = std::sqrt(magnitude(newton.slope_squared));
        idle = slope < 0.9 * least_slope ? 0 : idle + 1;
        if (current.singular != best.singular ? current.singular : slope < least_slope) {
            best = current;
            least_slope = slope;
        }
        const Vec3 step = to_vec3(newton.step);
        tiny_steps = current.singular && glm::length(step) < 1e-14 ? tiny_steps + 1 : 0;
        const bool cannot_reach_zero = 1e3 * slope * descent.reach < std::abs(current.value) - current.tolerance;
        if (slope == 0 || cannot_reach_zero || tiny_steps >= (descent.thorough ? patience : 1)) break;
        const Real factor = accelerator.factor(step);
        for (int axis = 0; axis < 3; ++axis) add_product(point[axis], factor, newton.step[axis]);
        if (!(glm::distance(to_vec3(point), start) < 8 * descent.reach)) break;
    }
    return best;
}

}  // namespace zeroset::singular
