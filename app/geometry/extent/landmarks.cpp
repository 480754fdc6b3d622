#include "app/geometry/extent/landmarks.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <limits>

#include "app/base/cancelled.hpp"

namespace zeroset {
namespace {

using Jet = LocalPolynomial::Jet;

Wide rounding_error(const Jet& jet) { return 8 * std::numeric_limits<Wide>::epsilon() * jet.magnitude; }

Wide norm(const WideMatrix& m) { return std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2])); }

// About how far one must go for f to change by `change`.
Wide reach(const Jet& jet, Wide change) {
    if (change == 0) return 0;
    return std::min(change / glm::length(jet.gradient), std::sqrt(2 * change / norm(jet.hessian)));
}

// The shortest step that solves each equation dot(row, step) = -value that does not depend on those before it.
class ShortestStep {
public:
    void require(WideVec row, Wide value, Wide row_size) {
        value += glm::dot(row, step);
        for (int i = 0; i < count_; ++i) row -= glm::dot(row, basis_[i]) * basis_[i];
        const Wide length = glm::length(row);
        if (!(length > 1e-15L * row_size)) return;
        basis_[count_] = row / length;
        step -= basis_[count_++] * (value / length);
    }
    WideVec step{0};

private:
    WideMatrix basis_{0};
    int count_ = 0;
};

}  // namespace

LandmarkSearch::LandmarkSearch(std::vector<WideVec> rulings, std::stop_token stop)
    : rulings_(std::move(rulings)), stop_(std::move(stop)) {}

// The standard's distributions differ between libraries; its generators do not.
Wide LandmarkSearch::random_fraction() { return (random_() + 0.5L) / 0x1p32L; }

WideVec LandmarkSearch::random_direction() {
    for (;;) {
        WideVec v;
        for (int axis = 0; axis < 3; ++axis) v[axis] = 2 * random_fraction() - 1;
        for (const WideVec& ruling : rulings_) v -= glm::dot(v, ruling) * ruling;
        if (glm::length(v) <= 1 && glm::length(v) > 0.01L) return glm::normalize(v);
    }
}

Jet LandmarkSearch::evaluate(const LocalPolynomial& f, const WideVec& offset) {
    if (stop_.stop_requested()) throw Cancelled();
    work_left_ -= static_cast<double>(f.terms().size());
    return f.at(offset);
}

std::optional<Landmark> LandmarkSearch::descend(const LocalPolynomial& f, WideVec offset, Wide scale) {
    const WideVec normal = random_direction();
    const WideVec across = glm::normalize(glm::cross(normal, WideVec{0.36L, 0.48L, 0.8L}));
    const int iterations = 40 + 2 * f.degree();
    for (int i = 0; i < iterations && work_left_ > 0; ++i) {
        const Jet jet = evaluate(f, offset);
        const Wide slope = glm::length(jet.gradient);
        const Wide bend = norm(jet.hessian);
        if (!std::isfinite(slope + bend)) break;
        ShortestStep newton;
        newton.require(jet.gradient, jet.value, slope);
        for (const WideVec& tangent : {across, glm::cross(normal, across)}) {
            newton.require(jet.hessian * tangent, glm::dot(jet.gradient, tangent), bend);
        }
        const Wide length = glm::length(newton.step);
        const Wide blur = reach(jet, rounding_error(jet));
        const Wide error = std::max(blur, 1e-5L * std::min(scale, finest_ + glm::length(offset)));
        const bool on_surface = reach(jet, std::abs(jet.value)) <= error;
        const bool singular = slope <= 100 * error * bend;
        if (on_surface && (length <= error || slope <= 2 * error * bend)) {
            return Landmark{WideVec(f.center()) + offset, error, singular};
        }
        // Long steps come from nearly dependent equations, and lead nowhere.
        offset += newton.step * std::min(Wide{1}, (scale + glm::length(offset)) / length);
    }
    return std::nullopt;
}

std::vector<Landmark> LandmarkSearch::find(const LocalPolynomial& f, Wide scale, int starts, double work) {
    work_left_ = work;
    finest_ = f.scales().empty() ? scale : f.scales().front();
    std::vector<Landmark> found;
    for (int i = 0; i < starts && work_left_ > 0; ++i) {
        const Wide distance = scale * std::exp2(3 * random_fraction() - 1.5L);
        if (const auto landmark = descend(f, distance * random_direction(), scale)) found.push_back(*landmark);
    }
    return found;
}

int LandmarkSearch::sign_on_sphere(const LocalPolynomial& f, const WideVec& center, Wide radius, Zeros zeros,
                                   double work) {
    constexpr int starts = 24;
    constexpr int iterations = 16;
    work_left_ = work;
    const WideVec middle = center - WideVec(f.center());
    Wide sign = 0;
    for (int start = 0; start < starts && work_left_ > 0; ++start) {
        WideVec outward = random_direction();
        for (int i = 0; i < iterations; ++i) {
            const Jet jet = evaluate(f, middle + radius * outward);
            if (sign == 0) sign = std::copysign(Wide{1}, jet.value);
            if (sign * jet.value <= (zeros == Zeros::all ? 1 : -1) * rounding_error(jet)) return 0;
            // Overshooting a little crosses a sheet, which shows it at once.
            const WideVec along = jet.gradient - glm::dot(jet.gradient, outward) * outward;
            const Wide angle = std::min(0.5L, 1.5L * std::abs(jet.value) / (radius * glm::length(along)));
            if (angle < 1e-4L && zeros == Zeros::all) return 0;
            if (!(glm::length(along) > 0)) break;
            outward = glm::normalize(outward - sign * angle * glm::normalize(along));
        }
    }
    return static_cast<int>(sign);
}

}  // namespace zeroset
