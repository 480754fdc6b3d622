#include "app/geometry/singular/patch.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace zeroset::singular {
namespace {

constexpr double roundoff = 0x1p-53;
constexpr int most_terms = max_degree + 1;
using HalvingMatrix = std::array<std::array<double, most_terms>, most_terms>;

// Entry [j][k] is the coefficient of T_j(u) in T_k((u + 1) / 2).
HalvingMatrix make_halving_matrix() {
    HalvingMatrix matrix{};
    std::vector<long double> before(most_terms + 1), current = before;
    current[0] = 1;
    for (int k = 0; k < most_terms; ++k) {
        std::vector<long double> next(most_terms + 1);
        for (int j = 0; j <= k; ++j) {
            matrix[j][k] = static_cast<double>(current[j]);
            const long double weight = k == 0 ? current[j] / 2 : current[j];
            next[j] += weight - before[j];
            next[j + 1] += weight / 2;
            next[std::abs(j - 1)] += weight / 2;
        }
        before = current;
        current = next;
    }
    return matrix;
}

// Markov's inequality turns a bound on a polynomial into bounds on its derivatives.
void add_error(Patch& patch, double error) {
    const double markov = patch.support->degree() * patch.support->degree();
    patch.value_error += error;
    patch.slope_error += markov * error;
    patch.bend_error += markov * markov * error;
}

// Drops the top degrees that have sunk to the level of rounding, and sums the rest.
void tidy(Patch& patch) {
    patch.variation = absolute_sum(patch.series, 1, patch.support->size());
    while (patch.support->degree() > 2) {
        const int kept = patch.support->size_below(patch.support->degree());
        const double top = absolute_sum(patch.series, kept, patch.support->size());
        if (top > 64 * roundoff * patch.variation) break;
        add_error(patch, top);
        patch.support = &patch.support->without_top_degree();
        patch.series.resize(kept + 1);
        patch.series.back() = 0;
    }
}

void chebyshev_values(double u, int count, std::vector<Triple<double>>& values) {
    values.resize(count);
    values[0] = {1, 0, 0};
    values[1] = {u, 1, 0};
    for (int k = 2; k < count; ++k) {
        const Triple<double>&a = values[k - 1], &b = values[k - 2];
        values[k] = {2 * u * a[0] - b[0], 2 * (a[0] + u * a[1]) - b[1], 2 * (2 * a[1] + u * a[2]) - b[2]};
    }
}

}  // namespace

void Patch::expand(const PreciseSurface& surface) {
    const std::vector<Real> precise = surface.expansion(box, Basis::chebyshev);
    const Magnitude rounding = surface.rounding_error(box);
    std::vector<Magnitude> wide;
    wide.reserve(precise.size());
    unit = rounding;
    for (const Real& coefficient : precise) {
        wide.push_back(static_cast<Magnitude>(coefficient));
        unit += std::abs(wide.back());
    }
    support = &surface.support();
    series.assign(wide.size() + 1, 0);
    for (std::size_t term = 0; term < wide.size(); ++term) series[term] = static_cast<double>(wide[term] / unit);
    value_error = 0;
    slope_error = bend_error = Vec3{0};
    add_error(*this, static_cast<double>(rounding / unit) + 2 * roundoff);
    tidy(*this);
}

bool Patch::needs_expanding() const {
    // A fresh series sums to 1. Until it has shrunk, expanding it again would gain nothing.
    const double error = std::max({value_error, bend_error.x, bend_error.y, bend_error.z});
    return error > 1e-2 * variation && variation + std::abs(series[0]) < 1e-3;
}

void Patch::halve(Patch& lower, Patch& upper) const {
    static const HalvingMatrix matrix = make_halving_matrix();
    const int axis = level % 3;
    lower = upper = *this;
    std::array<double, most_terms + 1> along;
    for (const Support::Line& line : support->lines(axis)) {
        const std::size_t count = line.size();
        if (count == 1) continue;
        for (std::size_t k = 0; k < count; ++k) along[k] = series[line[k]];
        for (std::size_t j = 0; j < count; ++j) {
            // The lower half's matrix differs only by the sign (-1)^(j + k).
            double same = 0, other = 0;
            std::size_t k = j;
            for (; k + 1 < count; k += 2) {
                same += matrix[j][k] * along[k];
                other += matrix[j][k + 1] * along[k + 1];
            }
            if (k < count) same += matrix[j][k] * along[k];
            lower.series[line[j]] = same - other;
            upper.series[line[j]] = same + other;
        }
    }
    const double terms = support->degree() + 1;
    const double error = (terms / 2 + 3) * std::sqrt(2 * terms) * roundoff * (variation + std::abs(series[0]));
    for (Patch* half : {&lower, &upper}) {
        ++half->level;
        half->box.half[axis] /= 2;
        half->box.center[axis] += half == &lower ? -half->box.half[axis] : half->box.half[axis];
        half->slope_error[axis] /= 2;
        half->bend_error[axis] /= 4;
        add_error(*half, error);
        tidy(*half);
    }
}

void Patch::differentiate(const Series& of, int axis, Series& derivative) const {
    const std::vector<Support::Recurrence>& recurrences = support->derivative(axis);
    const int count = support->size_below(support->degree());
    derivative.resize(series.size());
    std::fill(derivative.begin() + count, derivative.end(), 0.0);
    for (int term = count - 1; term >= 0; --term) {
        const Support::Recurrence& r = recurrences[term];
        derivative[term] = r.factor * of[r.next] + r.carry * derivative[r.after_next];
    }
}

std::optional<double> Patch::descend(Vec3& point, const Directions& directions) const {
    static thread_local BasisValues<double> basis;
    for (int iteration = 0; iteration < 12 && glm::length(point) < 4; ++iteration) {
        for (int axis = 0; axis < 3; ++axis) chebyshev_values(point[axis], support->degree() + 1, basis[axis]);
        const Jet<double> jet = jet_of(*support, series, basis);
        const Vec3 step = to_vec3(newton_step(jet, directions, 1e9).step);
        point += step;
        if (glm::length(step) < 1e-6) return jet.value + glm::dot(to_vec3(jet.gradient), step) / 2;
    }
    return std::nullopt;
}

}  // namespace zeroset::singular
