#include "app/geometry/curves/precise_system.hpp"

#include <glm/geometric.hpp>

#include <numeric>

#include "app/geometry/newton.hpp"

namespace zeroset::geometry::curves {
namespace {

// At a multiple zero, a step gains only a bit or two of the residual.
constexpr int most_steps = 400;
constexpr int most_idle_steps = 8;

// Levenberg-Marquardt steps on some of a system's equations, each weighted by its size near the start.
class Descent {
public:
    Descent(const PreciseSystem& system, std::vector<int> chosen, const Vec3& start, double scale)
        : system_(system), chosen_(std::move(chosen)), start_(start), scale_(scale), point_{start.x, start.y, start.z} {
        evaluate();
    }

    Vec3 position() const { return to_vec3(point_); }
    Magnitude misfit() const { return misfit_; }        // A weighted sum of squares, about 1 across the box.
    Magnitude allowance() const { return allowance_; }  // The same for the equations' rounding.
    double last_step() const { return last_step_; }
    bool is_slow() const { return is_slow_; }  // It converges as to a multiple zero.

    void move_to(const Descent& other) {
        point_ = other.point_;
        evaluate();
    }

    // False if it has stalled or strayed. With `to_singular`, the gradients' cross products are to vanish too.
    bool step(bool to_singular, double reach) {
        matrix_ = {};
        right_ = {};
        residual_ = {};
        for (std::size_t a = 0; a < jets_.size(); ++a) {
            add_row(jets_[a].value, jets_[a].gradient, weights_[a]);
            for (std::size_t b = 0; to_singular && b < a; ++b) add_cross_product(a, b);
        }
        const Magnitude residual = magnitude(residual_);
        idle_steps_ = residual < 0.5 * least_residual_ ? 0 : idle_steps_ + 1;
        if (idle_steps_ == 0) least_residual_ = residual;
        if (idle_steps_ > most_idle_steps) return false;

        const Real damping = residual_ * Real(1 / (reach * reach));
        for (int i = 0; i < 3; ++i) {
            matrix_[i][i] += damping;
            for (int j = 0; j < i; ++j) matrix_[j][i] = matrix_[i][j];
        }
        solve_in_place(matrix_, right_, 3);
        const double length = glm::length(to_vec3(right_));
        is_slow_ = idle_steps_ == 0 && length > 0.1 * last_step_;
        last_step_ = length;
        for (int axis = 0; axis < 3; ++axis) point_[axis] = point_[axis] - right_[axis];
        if (!(glm::distance(position(), start_) <= reach)) {
            misfit_ = Magnitude::infinity();
            return false;
        }
        evaluate();
        return true;
    }

private:
    Real weight_of(const Jet<Real>& jet) const {
        const Real area = scale_ * scale_;
        Real bend;
        for (const Triple<Real>& row : jet.hessian) bend += dot_product(row, row);
        const Real size = jet.value * jet.value + area * (dot_product(jet.gradient, jet.gradient) + area * bend);
        return is_zero(size) ? Real(1) : Real(1) / size;
    }

    void evaluate() {
        jets_.clear();
        misfit_ = allowance_ = 0;
        const Vec3 here = position();
        for (std::size_t i = 0; i < chosen_.size(); ++i) {
            const PreciseSurface& surface = system_[chosen_[i]];
            const Jet<Real>& jet = jets_.emplace_back(surface.jet(point_));
            if (weights_.size() == i) weights_.push_back(weight_of(jet));
            const Magnitude weight = magnitude(weights_[i]), value = magnitude(jet.value);
            const Magnitude rounding = surface.rounding_error({here, Vec3{scale_ / 1024}});
            misfit_ += weight * value * value;
            allowance_ += weight * rounding * rounding;
        }
    }

    void add_row(const Real& value, const Triple<Real>& gradient, const Real& weight) {
        add_product(residual_, value * weight, value);
        for (int i = 0; i < 3; ++i) {
            if (is_zero(gradient[i])) continue;
            const Real weighted = gradient[i] * weight;
            add_product(right_[i], weighted, value);
            for (int j = 0; j <= i; ++j) add_product(matrix_[i][j], weighted, gradient[j]);
        }
    }

    void add_cross_product(std::size_t first, std::size_t second) {
        const Jet<Real>&a = jets_[first], &b = jets_[second];
        const Real weight = weights_[first] * weights_[second] * Real(scale_ * scale_ * scale_ * scale_);
        for (int i = 0; i < 3; ++i) {
            const int j = (i + 1) % 3;
            const Real minus_a = -a.gradient[j], minus_b = -b.gradient[i];
            Real value;
            add_product(value, a.gradient[i], b.gradient[j]);
            add_product(value, minus_a, b.gradient[i]);
            Triple<Real> gradient{};
            for (int k = 0; k < 3; ++k) {
                add_product(gradient[k], a.hessian[i][k], b.gradient[j]);
                add_product(gradient[k], a.gradient[i], b.hessian[j][k]);
                add_product(gradient[k], a.hessian[j][k], minus_b);
                add_product(gradient[k], minus_a, b.hessian[i][k]);
            }
            add_row(value, gradient, weight);
        }
    }

    const PreciseSystem& system_;
    std::vector<int> chosen_;
    Vec3 start_;
    double scale_;
    RealPoint point_;
    std::vector<Jet<Real>> jets_;
    std::vector<Real> weights_;  // Of the squares.
    Magnitude misfit_ = 0;
    Magnitude allowance_ = 0;

    Triple<Triple<Real>> matrix_{};  // The normal equations.
    Triple<Real> right_{};
    Real residual_;
    Magnitude least_residual_ = Magnitude::infinity();
    int idle_steps_ = 0;
    double last_step_ = 1;
    bool is_slow_ = false;
};

std::vector<int> all_of_them(const PreciseSystem& system) {
    std::vector<int> indices(system.size());
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

}  // namespace

PreciseSystem::PreciseSystem(const std::vector<AlgebraicSurface>& equations, double tolerance, const Region& region,
                             const Deadline& deadline)
    : region_(region), deadline_(deadline) {
    for (const AlgebraicSurface& each : equations) {
        surfaces_.emplace_back(each.odd.expanded * each.even.expanded, WrittenForm{each, tolerance}, region, deadline);
    }
}

std::optional<Vec3> PreciseSystem::find_zero(const Vec3& start, double scale, double reach) const {
    Descent descent{*this, all_of_them(*this), start, scale};
    for (int count = 0; count < most_steps && descent.step(false, reach); ++count) {
        if (descent.misfit() <= descent.allowance()) return descent.position();
    }
    return std::nullopt;
}

std::optional<Vec3> PreciseSystem::find_singular_zero(const Vec3& start, double scale, double reach) const {
    // A near miss stalls. What still gains steadily at this misfit is taken to go on so.
    constexpr double negligible = 0x1p-240;
    Descent descent{*this, all_of_them(*this), start, scale};
    const auto fits = [&] { return descent.misfit() <= descent.allowance() + (descent.is_slow() ? negligible : 0); };
    for (int count = 0; count < most_steps && descent.step(true, reach); ++count) {
        if (descent.last_step() < 0x1p-36 * scale && fits()) break;
    }
    return fits() ? std::optional(descent.position()) : std::nullopt;
}

bool PreciseSystem::holds_on_arc(int first, int second, const Vec3& start, double scale) const {
    constexpr double settled = 0x1p-200;
    constexpr double slack = 0x1p20;  // The arc is as uncertain as its two equations, whose errors the others inherit.
    Descent arc{*this, {first, second}, start, scale};
    for (int count = 0; count < 8 && arc.misfit() > settled; ++count) {
        if (!arc.step(false, scale)) return false;
    }
    Descent all{*this, all_of_them(*this), start, scale};
    all.move_to(arc);
    return all.misfit() <= slack * (all.allowance() + settled);
}

}  // namespace zeroset::geometry::curves
