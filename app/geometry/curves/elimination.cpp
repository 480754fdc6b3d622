#include "app/geometry/curves/elimination.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace zeroset::geometry::curves {
namespace {

// Below 1 the two equations have one solution on each slice. Below 1/3 Newton's method finds it from anywhere.
constexpr double most_drift = 0.33;

// A combination of the patches: its terms up to degree 2, and bounds on the rest with the errors.
struct Row {
    static constexpr int terms = 10;
    std::array<double, terms> series{};
    double rest = 0;
    double rest_slope = 0;
    int equation = 0;  // That it started as.

    double slope(int axis) const { return series[1 + axis]; }

    bool has_zero() const {
        double variation = rest;
        for (int term = 1; term < terms; ++term) variation += std::abs(series[term]);
        return !(std::abs(series[0]) > variation);
    }

    // A bound on the sum of the partial derivatives' distances from the linear terms.
    double drift() const {
        const auto size = [&](int a, int b, int c) {
            return std::abs(series[a]) + std::abs(series[b]) + std::abs(series[c]);
        };
        return 4 * size(4, 7, 9) + 2 * size(5, 6, 8) + rest_slope;
    }

    void clear_slope(int axis, const Row& pivot) {
        const double factor = slope(axis) / pivot.slope(axis);
        for (int term = 0; term < terms; ++term) series[term] -= factor * pivot.series[term];
        series[1 + axis] = 0;
        rest += std::abs(factor) * pivot.rest;
        rest_slope += std::abs(factor) * pivot.rest_slope;
    }

    int steepest_axis() const {
        const auto first = series.begin() + 1;
        return static_cast<int>(std::ranges::max_element(first, first + 3, {}, [](double c) { return std::abs(c); }) -
                                first);
    }
    double linearity() const { return std::abs(slope(steepest_axis())) / drift(); }
};

Row row_of(const Patch& patch, int equation) {
    Row row{.equation = equation};
    std::copy_n(patch.series.begin(), Row::terms, row.series.begin());
    // The combinations' own rounding, amply.
    const double rounding = 0x1p-48 * (patch.variation + std::abs(patch.series[0])) + 1e-300;
    row.rest = patch.value_error + rounding;
    row.rest_slope = patch.slope_error.x + patch.slope_error.y + patch.slope_error.z + rounding;
    const std::vector<double>& steepness = patch.support->steepness();
    for (int term = Row::terms; term < patch.support->size(); ++term) {
        row.rest += std::abs(patch.series[term]);
        row.rest_slope += std::abs(patch.series[term]) * steepness[term];
    }
    return row;
}

}  // namespace

BoxVerdict eliminate(const std::vector<Patch>& patches) {
    static thread_local std::vector<Row> rows;
    rows.clear();
    for (int i = 0; i < std::ssize(patches); ++i) rows.push_back(row_of(patches[i], i));

    BoxVerdict verdict;
    std::array<int, 3> axes{};
    for (int done = 0; done < std::min(3, static_cast<int>(rows.size())); ++done) {
        std::iter_swap(rows.begin() + done,
                       std::ranges::max_element(std::span(rows).subspan(done), {}, &Row::linearity));
        const Row& pivot = rows[done];
        if (!(pivot.linearity() > 1e-3)) break;
        axes[done] = pivot.steepest_axis();
        for (Row& row : rows) {
            if (&row == &pivot) continue;
            row.clear_slope(axes[done], pivot);
            if (!row.has_zero()) return {BoxVerdict::Kind::empty};
        }
        if (done != 1) continue;
        const double drift = std::max(rows[0].drift() / std::abs(rows[0].slope(axes[0])),
                                      rows[1].drift() / std::abs(rows[1].slope(axes[1])));
        if (drift < most_drift) {
            verdict = {BoxVerdict::Kind::graph,
                       {{rows[0].equation, rows[1].equation}, {axes[0], axes[1]}, 3 - axes[0] - axes[1], drift}};
        }
    }
    return verdict;
}

}  // namespace zeroset::geometry::curves
