#include "app/geometry/extent/local_polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "app/algebra/limits.hpp"

namespace zeroset {
namespace {

// Powers of one coordinate, each with its first and second derivative.
using PowerTable = std::array<WideVec, max_degree + 1>;

void fill_powers(PowerTable& table, Wide x, int degree) {
    table[0] = {1, 0, 0};
    for (int k = 1; k <= degree; ++k) table[k] = {table[k - 1][0] * x, k * table[k - 1][0], k * table[k - 1][1]};
}

// Times 2^-shift, with the full precision of Wide.
Wide to_wide(const Rational& value, long shift) {
    const long exponent = value.log2_magnitude();
    const Rational mantissa = value.times_power_of_two(-exponent);
    const double high = mantissa.to_double();
    const double low = (mantissa - Rational::from_double(high)).to_double();
    return std::ldexp(Wide{high} + low, static_cast<int>(exponent - shift));
}

// The coefficients of a homogeneous polynomial, by the powers of x and y.
using Coefficients = std::vector<Wide>;

Wide dot(const Coefficients& a, const Coefficients& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), Wide{0});
}

// How a step in `direction` changes the terms of one degree.
struct Effect {
    WideVec direction;
    Coefficients change;
    Wide gross = 0;  // The square of its size, had nothing cancelled.
};

Effect effect_on_degree(const LocalPolynomial& f, int degree, const WideVec& direction) {
    Effect effect{direction, Coefficients((degree + 1) * (degree + 1))};
    for (const LocalPolynomial::RoundedTerm& term : f.terms()) {
        if (term.degree() != degree + 1) continue;
        for (int axis = 0; axis < 3; ++axis) {
            if (term.powers[axis] == 0) continue;
            const Wide part = term.coefficient * term.powers[axis] * direction[axis];
            effect.change[(term.powers[0] - (axis == 0)) * (degree + 1) + term.powers[1] - (axis == 1)] += part;
            effect.gross += part * part;
        }
    }
    return effect;
}

// The least-squares step, within `free`, against the terms of one degree. Leaves in `free` what has no effect on them.
WideVec step_against_degree(const LocalPolynomial& f, int degree, std::vector<WideVec>& free) {
    Coefficients present((degree + 1) * (degree + 1));
    for (const LocalPolynomial::RoundedTerm& term : f.terms()) {
        if (term.degree() == degree) present[term.powers[0] * (degree + 1) + term.powers[1]] = term.coefficient;
    }
    WideVec step{0};
    std::vector<Effect> orthogonal;
    for (const WideVec& direction : std::exchange(free, {})) {
        Effect effect = effect_on_degree(f, degree, direction);
        for (const Effect& earlier : orthogonal) {
            const Wide overlap = dot(effect.change, earlier.change) / dot(earlier.change, earlier.change);
            effect.direction -= overlap * earlier.direction;
            for (std::size_t i = 0; i < present.size(); ++i) effect.change[i] -= overlap * earlier.change[i];
        }
        const Wide net = dot(effect.change, effect.change);
        if (net <= 1e-26L * effect.gross) {
            free.push_back(effect.direction);
        } else {
            step -= effect.direction * (dot(effect.change, present) / net);
            orthogonal.push_back(effect);
        }
    }
    return step;
}

}  // namespace

LocalPolynomial::LocalPolynomial(const Polynomial& f, const Vec3& center) : center_(center), degree_(f.degree()) {
    const auto exact = [&](int axis) { return Rational::from_double(center[axis]); };
    const std::vector<Term> terms = center == Vec3{0} ? f.terms() : f.shifted({exact(0), exact(1), exact(2)}).terms();
    long largest = std::numeric_limits<long>::min();
    for (const Term& term : terms) largest = std::max(largest, term.coefficient.log2_magnitude());
    for (const Term& term : terms) terms_.push_back({to_wide(term.coefficient, largest), term.powers});
}

LocalPolynomial::Jet LocalPolynomial::at(const WideVec& offset) const {
    std::array<PowerTable, 3> powers;
    for (int axis = 0; axis < 3; ++axis) fill_powers(powers[axis], offset[axis], degree_);
    Jet jet;
    WideMatrix& h = jet.hessian;
    for (auto term = terms_.begin(); term != terms_.end();) {
        const int i = term->powers[0];
        const int j = term->powers[1];
        WideVec z{0};
        Wide magnitude = 0;
        for (; term != terms_.end() && term->powers[0] == i && term->powers[1] == j; ++term) {
            z += term->coefficient * powers[2][term->powers[2]];
            magnitude += std::abs(term->coefficient * powers[2][term->powers[2]][0]);
        }
        const WideVec& x = powers[0][i];
        const WideVec& y = powers[1][j];
        const WideVec xy{x[1] * y[0], x[0] * y[1], x[0] * y[0]};
        jet.value += xy.z * z[0];
        jet.magnitude += std::abs(xy.z) * magnitude;
        jet.gradient += WideVec{xy.x * z[0], xy.y * z[0], xy.z * z[1]};
        h[0][0] += x[2] * y[0] * z[0];
        h[1][0] += x[1] * y[1] * z[0];
        h[1][1] += x[0] * y[2] * z[0];
        h[2] += WideVec{xy.x * z[1], xy.y * z[1], xy.z * z[2]};
    }
    h[0][1] = h[1][0];
    h[0][2] = h[2][0];
    h[1][2] = h[2][1];
    return jet;
}

std::vector<Wide> LocalPolynomial::scales() const {
    std::vector<Wide> size(degree_ + 1);
    for (const RoundedTerm& term : terms_)
        size[term.degree()] = std::max(size[term.degree()], std::abs(term.coefficient));
    const Wide least = 1e-13L * glm::length(center_);
    std::vector<Wide> result;
    for (int low = 0; low < degree_;) {
        int next = low + 1;
        Wide nearest = std::numeric_limits<Wide>::infinity();
        for (int high = low + 1; high <= degree_ && size[low] > 0; ++high) {
            if (size[high] == 0) continue;
            const Wide scale = std::pow(size[low] / size[high], Wide{1} / (high - low));
            if (scale > nearest) continue;
            nearest = scale;
            next = high;
        }
        if (nearest > least && std::isfinite(nearest)) result.push_back(nearest);
        low = next;
    }
    return result;
}

NaturalCenter find_natural_center(const Polynomial& f, const LocalPolynomial& about_origin) {
    std::vector<WideVec> free{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    std::optional<LocalPolynomial> moved;
    WideVec center{0};
    for (int degree = f.degree() - 1; degree >= 0 && !free.empty(); --degree) {
        const Vec3 expanded_about = moved ? moved->center() : Vec3{0};
        if (expanded_about != Vec3(center)) moved.emplace(f, Vec3(center));
        const WideVec step = step_against_degree(moved ? *moved : about_origin, degree, free);
        if (!(glm::length(step) < 1e80L)) return {};
        center += step;
    }
    NaturalCenter result;
    for (WideVec direction : free) {
        for (const WideVec& earlier : result.rulings) direction -= glm::dot(direction, earlier) * earlier;
        direction = glm::normalize(direction);
        center -= glm::dot(center, direction) * direction;
        result.rulings.push_back(direction);
    }
    result.point = center;
    return result;
}

}  // namespace zeroset
