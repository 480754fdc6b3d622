#include "app/compile/kernel_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/field/program.hpp"
#include "kernels/math/double_double.hpp"

namespace zeroset {
namespace {

constexpr DoubleDouble one{1, 0};

DoubleDouble quotient(double dividend, double divisor) {
    const double high = dividend / divisor;
    return {high, std::fma(-high, divisor, dividend) / divisor};
}

// cos(m/n pi/2) for m up to n, by Taylor's series. The extra bits let the tables be rounded only once.
DoubleDouble cosine_of_right_angles(int m, int n) {
    constexpr DoubleDouble right_angle{std::numbers::pi / 2, 6.123233995736766e-17};
    const DoubleDouble angle = right_angle * quotient(m, n);
    DoubleDouble sum = one;
    for (int k = 30; k > 0; k -= 2) sum = one - sum * angle * angle * quotient(1, k * (k - 1));
    return sum;
}

}  // namespace

std::vector<double> chebyshev_tables(int most_nodes, int pitch) {
    std::vector<double> rows(std::size_t(ChebyshevTables::first_row(most_nodes + 1)) * pitch);
    std::vector<DoubleDouble> cosines;
    for (int n = 1; n <= most_nodes; ++n) {
        cosines.resize(std::size_t(4) * n);
        for (int m = 0; m <= n; ++m) {
            const DoubleDouble cosine = cosine_of_right_angles(m, n);
            cosines[2 * n - m] = cosines[2 * n + m] = -cosine;
            cosines[m] = cosines[(4 * n - m) % (4 * n)] = cosine;
        }
        double* nodes = &rows[std::size_t(ChebyshevTables::first_row(n)) * pitch];
        for (int i = 0; i < n; ++i) {
            const int angle = 2 * (n - 1 - i) + 1;
            nodes[i] = (one + cosines[angle]).high / 2;
            for (int k = 0; k < n; ++k) {
                nodes[(i + 1) * pitch + k] = (cosines[angle * k % (4 * n)] * quotient(k == 0 ? 1 : 2, n)).high;
            }
        }
    }
    return rows;
}

std::vector<double> stencil_tables() {
    std::vector<double> rows(static_cast<std::size_t>(Stencil::count) * stencil_pitch);
    const auto at = [&](Stencil row, int i) -> double& { return rows[static_cast<int>(row) * stencil_pitch + i]; };
    for (int axis = 0; axis < 3; ++axis) {
        at(static_cast<Stencil>(axis), 2 * axis + 1) = 1;
        at(static_cast<Stencil>(axis), 2 * axis + 2) = -1;
    }
    at(Stencil::middle_discs, 0) = 1;
    at(Stencil::middle_discs, 7) = inner_disc;
    for (int i = 0; i < 8; ++i) {
        at(Stencil::eighths, i) = i + 0.5;
        at(Stencil::eighth_radii, i) = 0.501;
    }
    const std::vector<double> tables = chebyshev_tables(short_window_nodes, short_window_nodes);
    std::copy_n(ChebyshevTables{tables.data(), short_window_nodes}.nodes(short_window_nodes), short_window_nodes,
                &at(Stencil::short_window, 0));
    for (int disc = 0; disc < short_window_discs; ++disc) {
        at(Stencil::short_window, short_window_nodes + disc) = 0.5;
        at(Stencil::short_window_radii, short_window_nodes + disc) = disc_radius(disc) / 2;
    }
    return rows;
}

}  // namespace zeroset
