#include "app/geometry/precise_surface.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace zeroset::geometry {
namespace {

// A point this close to a singular point is one. Exact constants get no other tolerance.
constexpr double closeness = 0x1p-80;

std::vector<Powers> powers_of(const std::vector<Term>& terms) {
    std::vector<Powers> powers;
    powers.reserve(terms.size());
    for (const Term& term : terms) powers.push_back(term.powers);
    return powers;
}

std::vector<Term> terms_about(Polynomial polynomial, const std::array<Rational, 3>& origin, const Deadline& deadline) {
    for (int axis = 0; axis < 3; ++axis) {
        if (origin[axis].sign() == 0) continue;
        deadline.check();
        std::array<Rational, 3> shift;
        shift[axis] = origin[axis];
        polynomial = polynomial.shifted(shift);
    }
    return polynomial.terms();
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

}  // namespace

PreciseSurface::PreciseSurface(const Polynomial& polynomial, WrittenForm written, const Region& region,
                               const Deadline& deadline)
    : PreciseSurface(terms_about(polynomial, region.origin(), deadline), std::move(written), region, deadline) {}

PreciseSurface::PreciseSurface(const std::vector<Term>& terms, WrittenForm written, const Region& region,
                               const Deadline& deadline)
    : deadline_(deadline),
      written_(std::move(written)),
      region_(region),
      support_(powers_of(terms)),
      coefficients_(support_.size()),
      size_by_degree_(support_.degree() + 1) {
    Triple<std::vector<Real>> scales;
    for (int axis = 0; axis < 3; ++axis) {
        origin_[axis] = static_cast<Magnitude>(Real{region.origin()[axis]});
        scales[axis] = {Real{1}};
        for (int k = 0; k < support_.degree(); ++k) scales[axis].push_back(scales[axis].back() * region_.scale()[axis]);
    }
    for (const Term& term : terms) {
        const Powers& p = term.powers;
        Real& coefficient = coefficients_[support_.index_of(p)];
        coefficient = Real{term.coefficient} * scales[0][p[0]] * scales[1][p[1]] * scales[2][p[2]];
        size_by_degree_[total_degree(p)] += magnitude(coefficient);
    }
}

Real PreciseSurface::coefficient(const Powers& powers) const {
    const int term = support_.index_of(powers);
    return term < support_.size() && support_.powers(term) == powers ? coefficients_[term] : Real{};
}

std::unique_ptr<PreciseSurface> PreciseSurface::twin() const {
    return std::make_unique<PreciseSurface>(written_.disturbed(deadline_.stop), written_, region_, deadline_);
}

bool PreciseSurface::is_mirror_symmetric(int axis) const {
    std::array has_parity{false, false};
    for (int term = 0; term < support_.size(); ++term) {
        if (!is_zero(coefficients_[term])) has_parity[support_.powers(term)[axis] % 2] = true;
    }
    return has_parity[0] != has_parity[1];
}

bool PreciseSurface::is_unchanged_by(const std::array<int, 3>& permutation) const {
    for (int term = 0; term < support_.size(); ++term) {
        const Powers& powers = support_.powers(term);
        const Real image = coefficient({powers[permutation[0]], powers[permutation[1]], powers[permutation[2]]});
        if (magnitude(coefficients_[term] - image) > 1e-50 * magnitude(coefficients_[term])) return false;
    }
    return true;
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

WrittenForm::Intervals PreciseSurface::in_formula(const Box& box) const {
    WrittenForm::Intervals intervals;
    for (int axis = 0; axis < 3; ++axis) {
        intervals[axis] =
            Interval::around(origin_[axis], numeric::conversion_error * abs(origin_[axis])) +
            Interval{region_.scale()[axis], region_.scale()[axis]} * Interval::around(box.center[axis], box.half[axis]);
    }
    return intervals;
}

Magnitude PreciseSurface::rounding_error(const Box& box) const {
    return written_.rounding_error(in_formula(box)) +
           ldexp(size_of_terms(glm::abs(box.center) + box.half), 12 - Real::bits);
}

Magnitude PreciseSurface::size_of_terms(const Vec3& point) const {
    const Magnitude radius = std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
    Magnitude size = 0;
    for (int degree = support_.degree(); degree >= 0; --degree) size = size * radius + size_by_degree_[degree];
    return size;
}

Jet<Real> PreciseSurface::jet(const RealPoint& point) const {
    deadline_.check();
    numeric::BasisValues<Real> basis;
    for (int axis = 0; axis < 3; ++axis) {
        numeric::fill_with_powers(basis[axis], point[axis], static_cast<int>(support_.lines(axis).front().size()) - 1);
    }
    return jet_of(support_.in_rows(), coefficients_, basis);
}

Sample PreciseSurface::judge(const RealPoint& point, const Jet<Real>& jet) const {
    Sample sample{.position = to_vec3(point), .value = static_cast<Magnitude>(jet.value)};
    Triple<Triple<Magnitude>> hessian{};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j <= i; ++j) {
            hessian[i][j] = hessian[j][i] = static_cast<Magnitude>(jet.hessian[i][j]);
            sample.bend = std::max(sample.bend, abs(hessian[i][j]));
        }
    }
    for (int i = 0; i < 3 && sample.bend > 0; ++i) {
        for (int j = 0; j < 3; ++j) sample.hessian[i][j] = static_cast<double>(hessian[i][j] / sample.bend);
    }
    sample.tolerance =
        rounding_error({sample.position, 0x1p-52 * glm::abs(sample.position)}) + sample.bend * closeness * closeness;
    sample.slope = sqrt(magnitude(dot_product(jet.gradient, jet.gradient)));
    return sample;
}

Sample PreciseSurface::sample(const Vec3& point) const {
    const RealPoint precise{point.x, point.y, point.z};
    return judge(precise, jet(precise));
}

RealPoint PreciseSurface::simplest_near(const Vec3& point, double distance) const {
    RealPoint simplest;
    for (int axis = 0; axis < 3; ++axis) {
        const Rational& origin = region_.origin()[axis];
        const double scale = region_.scale()[axis];
        const Rational low = origin + Rational::from_double(scale * (point[axis] - distance));
        const Rational high = origin + Rational::from_double(scale * (point[axis] + distance));
        Rational fraction;
        if (low.sign() * high.sign() > 0) fmpq_simplest_between(fraction.raw(), low.raw(), high.raw());
        simplest[axis] = Real{fraction - origin} / scale;
    }
    return simplest;
}

}  // namespace zeroset::geometry
