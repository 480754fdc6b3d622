#include "app/algebra/numeric/chebyshev_series.hpp"

#include <algorithm>

#include "app/algebra/limits.hpp"
#include "app/algebra/numeric/doubled.hpp"
#include "kernels/math/restriction.hpp"

namespace zeroset::numeric {
namespace {

constexpr int most_terms = max_degree + 1;
using HalvingMatrix = std::array<std::array<double, most_terms>, most_terms>;

// Entry [j][k] is the coefficient of T_j(u) in T_k((u + 1) / 2). Bounds on a halving's error allow for one rounding of
// each entry, so the recurrence runs in higher precision.
HalvingMatrix make_halving_matrix() {
    HalvingMatrix matrix{};
    std::vector<Doubled> precise(most_terms * most_terms);
    const Doubled half = 0.5;
    for (int k = 0; k < most_terms; ++k) {
        for (int j = 0; j <= k; ++j) {
            precise[k * most_terms + j] = restriction_entry(precise.data(), most_terms, k, j, half, half);
            matrix[j][k] = static_cast<double>(precise[k * most_terms + j]);
        }
    }
    return matrix;
}

}  // namespace

void halve(const Support& support, const Series& series, int axis, Series& lower, Series& upper) {
    static const HalvingMatrix matrix = make_halving_matrix();
    std::array<double, most_terms + 1> along;
    for (const Support::Line& line : support.lines(axis)) {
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
            lower[line[j]] = same - other;
            upper[line[j]] = same + other;
        }
    }
}

void differentiate(const Support& support, const Series& of, int axis, Series& derivative) {
    const std::vector<Support::Recurrence>& recurrences = support.derivative(axis);
    const int count = support.size_below(support.degree());
    derivative.resize(support.size() + 1);
    std::fill(derivative.begin() + count, derivative.end(), 0.0);
    for (int term = count - 1; term >= 0; --term) {
        const Support::Recurrence& r = recurrences[term];
        derivative[term] = r.factor * of[r.next] + r.carry * derivative[r.after_next];
    }
}

void fill_with_chebyshev(AxisValues<double>& values, double u, int degree) {
    values.resize(degree + 1);
    values[0] = {1, 0, 0};
    values[1] = {u, 1, 0};
    for (int k = 2; k <= degree; ++k) {
        const Triple<double>&a = values[k - 1], &b = values[k - 2];
        values[k] = {2 * u * a[0] - b[0], 2 * (a[0] + u * a[1]) - b[1], 2 * (2 * a[1] + u * a[2]) - b[2]};
    }
}

}  // namespace zeroset::numeric
