#include "app/geometry/extent/landmarks.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "app/base/cancelled.hpp"

namespace zeroset::geometry {
namespace {

using ScaledJet = LocalPolynomial::ScaledJet;

// About how far one must go for f to change by `change`.
double reach_of_change(const ScaledJet& jet, double change) {
    if (change == 0) return 0;
    return std::min(change / glm::length(jet.gradient), std::sqrt(2 * change / jet.bend()));
}

// The shortest step that solves each equation dot(row, step) = -value that does not depend on those before it.
class ShortestStep {
public:
    void require(Vec3 row, double value, double row_size) {
        if (count_ == 3) return;
        value += glm::dot(row, step);
        for (int i = 0; i < count_; ++i) row -= glm::dot(row, basis_[i]) * basis_[i];
        const double length = glm::length(row);
        if (!(length > 1e-14 * row_size)) return;
        basis_[count_] = row / length;
        step -= basis_[count_++] * (value / length);
    }
    Vec3 step{0};

private:
    glm::dmat3 basis_{0};
    int count_ = 0;
};

}  // namespace

bool allows(const std::vector<Charts*>& conditions, const Landmark& landmark) {
    return std::ranges::all_of(conditions, [&](const Charts* condition) {
        const LocalPolynomial& chart = condition->nearest(landmark.position);
        const ScaledJet jet = chart.at(landmark.position - chart.center());
        return !(jet.value < 0) || reach_of_change(jet, -jet.value) <= 4 * landmark.error;
    });
}

LandmarkSearch::LandmarkSearch(std::vector<Vec3> rulings, std::stop_token stop)
    : rulings_(std::move(rulings)), stop_(std::move(stop)) {}

// The standard's distributions differ between libraries; its generators do not.
double LandmarkSearch::random_fraction() { return (random_() + 0.5) / 0x1p32; }

Vec3 LandmarkSearch::random_direction(const std::vector<Vec3>& normal_to) {
    for (;;) {
        Vec3 v;
        for (int axis = 0; axis < 3; ++axis) v[axis] = 2 * random_fraction() - 1;
        for (const Vec3& other : normal_to) v -= glm::dot(v, other) * other;
        if (glm::length(v) <= 1 && glm::length(v) > 0.01) return glm::normalize(v);
    }
}

ScaledJet LandmarkSearch::evaluate(const LocalPolynomial& f, const Vec3& offset) {
    if (stop_.stop_requested()) throw Cancelled();
    work_left_ -= static_cast<double>(f.term_count());
    return f.at(offset);
}

std::optional<Landmark> LandmarkSearch::descend(const LocalPolynomial& f, Vec3 offset, double scale) {
    const Vec3 normal = random_direction(rulings_);
    const Vec3 across = glm::normalize(glm::cross(normal, Vec3{0.36, 0.48, 0.8}));
    const int iterations = 40 + 2 * f.degree();
    for (int i = 0; i < iterations && work_left_ > 0; ++i) {
        const ScaledJet jet = evaluate(f, offset);
        const double slope = glm::length(jet.gradient);
        const double bend = jet.bend();
        if (!std::isfinite(slope + bend)) break;
        ShortestStep newton;
        newton.require(jet.gradient, jet.value, slope);
        for (const Vec3& tangent : {across, glm::cross(normal, across)}) {
            newton.require(jet.hessian * tangent, glm::dot(jet.gradient, tangent), bend);
        }
        const double length = glm::length(newton.step);
        const double blur = reach_of_change(jet, jet.noise());
        const double error = std::max(blur, 1e-5 * std::min(scale, finest_ + glm::length(offset)));
        const bool on_surface = reach_of_change(jet, std::abs(jet.value)) <= error;
        const bool singular = slope <= 100 * error * bend;
        if (on_surface && (length <= error || slope <= 2 * error * bend)) {
            const bool is_node = singular && std::abs(glm::determinant(jet.hessian / bend)) > 1e-3;
            return Landmark{f.center() + offset, error, singular, is_node};
        }
        // Long steps come from nearly dependent equations, and lead nowhere.
        offset += newton.step * std::min(1.0, (scale + glm::length(offset)) / length);
    }
    return std::nullopt;
}

std::vector<Landmark> LandmarkSearch::find(const LocalPolynomial& f, double scale, int starts, double work) {
    work_left_ = work;
    finest_ = f.scales().empty() ? scale : f.scales().front();
    std::vector<Landmark> found;
    for (int i = 0; i < starts && work_left_ > 0; ++i) {
        const double distance = scale * std::exp2(3 * random_fraction() - 1.5);
        if (const auto landmark = descend(f, distance * random_direction(rulings_), scale)) found.push_back(*landmark);
    }
    return found;
}

bool LandmarkSearch::is_true_zero(const LocalPolynomial& f, const Landmark& landmark) {
    constexpr int iterations = 32;
    Vec3 offset = landmark.position - f.center();
    for (int i = 0; i < iterations; ++i) {
        const ScaledJet jet = evaluate(f, offset);
        if (std::abs(jet.value) <= jet.noise() || reach_of_change(jet, std::abs(jet.value)) <= 1e-3 * landmark.error)
            return true;
        offset -= jet.value / glm::dot(jet.gradient, jet.gradient) * jet.gradient;
        if (!(glm::distance(f.center() + offset, landmark.position) < 1e3 * landmark.error)) break;
    }
    return false;
}

// Steps onto the zero set and onto the boundary of each condition that fails, or only just holds.
std::optional<Landmark> LandmarkSearch::descend_to_rim(const Subject::Part& part, Vec3 point, double scale) {
    constexpr int iterations = 48;
    const double error = 1e-5 * scale;
    const auto jet_of = [&](const Charts& charts) {
        const LocalPolynomial& chart = charts.nearest(point);
        return evaluate(chart, point - chart.center());
    };
    for (int i = 0; i < iterations && work_left_ > 0; ++i) {
        ShortestStep newton;
        const ScaledJet jet = jet_of(part.f);
        newton.require(jet.gradient, jet.value, glm::length(jet.gradient));
        bool on_rim = false;
        for (const Charts* condition : part.conditions) {
            const ScaledJet bound = jet_of(*condition);
            const double slope = glm::length(bound.gradient);
            if (bound.value > error * slope) continue;
            newton.require(bound.gradient, bound.value, 1e12 * slope);  // A boundary that runs alongside is no guide.
            on_rim = true;
        }
        const double length = glm::length(newton.step);
        if (!std::isfinite(length)) break;
        if (length <= error) {
            const Landmark landmark{point, error};
            const bool found =
                on_rim && reach_of_change(jet, std::abs(jet.value)) <= error && allows(part.conditions, landmark);
            return found ? std::optional(landmark) : std::nullopt;
        }
        point += newton.step * std::min(1.0, 2 * scale / length);
    }
    return std::nullopt;
}

std::vector<Landmark> LandmarkSearch::find_rims(const Subject::Part& part, const Ball& around, int starts,
                                                double work) {
    work_left_ = work;
    std::vector<Landmark> found;
    for (int i = 0; i < starts && work_left_ > 0; ++i) {
        const double distance = around.radius * std::exp2(2 * random_fraction() - 1);
        const Vec3 start = around.center + distance * random_direction({});
        if (const auto landmark = descend_to_rim(part, start, around.radius)) found.push_back(*landmark);
    }
    return found;
}

int LandmarkSearch::sign_on_sphere(const LocalPolynomial& f, const Vec3& center, double radius, Zeros zeros,
                                   double work) {
    constexpr int starts = 24;
    constexpr int iterations = 16;
    work_left_ = work;
    const Vec3 middle = center - f.center();
    double sign = 0;
    for (int start = 0; start < starts && work_left_ > 0; ++start) {
        Vec3 outward = random_direction(rulings_);
        for (int i = 0; i < iterations; ++i) {
            const ScaledJet jet = evaluate(f, middle + radius * outward);
            if (sign == 0) sign = std::copysign(1.0, jet.value);
            if (sign * jet.value <= (zeros == Zeros::all ? 1 : -1) * jet.noise()) return 0;
            // Overshooting a little crosses a sheet, which shows it at once.
            const Vec3 along = jet.gradient - glm::dot(jet.gradient, outward) * outward;
            const double angle = std::min(0.5, 1.5 * std::abs(jet.value) / (radius * glm::length(along)));
            if (angle < 1e-4 && zeros == Zeros::all) return 0;
            if (!(glm::length(along) > 0)) break;
            outward = glm::normalize(outward - sign * angle * glm::normalize(along));
        }
    }
    return static_cast<int>(sign);
}

}  // namespace zeroset::geometry
