#include "app/render/kernel_tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/cells/restriction.hpp"
#include "kernels/program.hpp"

namespace zeroset {
namespace {

// The most that a brick's T_i(u) T_j(v) T_k(w) has beyond the total degree `top`, in any one of its cells.
double cell_loss(int i, int j, int k, int top) {
    static constexpr auto tiles = AcrossTiles::matrices();
    static constexpr auto slabs = AcrossSlabs::matrices();
    double most = 0;
    for (const auto& along : tiles.entries) {
        for (const auto& down : tiles.entries) {
            double sum = 0;
            for (int a = 0; a <= i; ++a) {
                for (int b = 0; b <= j; ++b) {
                    for (int c = std::max(top + 1 - a - b, 0); c <= k; ++c) {
                        sum += std::abs(along[i * brick_side + a] * down[j * brick_side + b] *
                                        slabs.entries[0][k * brick_side + c]);
                    }
                }
            }
            most = std::max(most, sum);
        }
    }
    return most;
}

}  // namespace

std::vector<double> chebyshev_tables(int most_nodes, int pitch) {
    std::vector<double> rows(std::size_t(ChebyshevTables::first_row(most_nodes + 1)) * pitch);
    std::vector<long double> cosines;
    for (int n = 1; n <= most_nodes; ++n) {
        cosines.resize(std::size_t(4) * n);
        for (int m = 0; m < 4 * n; ++m) cosines[m] = std::cos(m * std::numbers::pi_v<long double> / (2 * n));
        double* nodes = &rows[std::size_t(ChebyshevTables::first_row(n)) * pitch];
        for (int i = 0; i < n; ++i) {
            const int angle = 2 * (n - 1 - i) + 1;
            nodes[i] = static_cast<double>((1 + cosines[angle]) / 2);
            for (int k = 0; k < n; ++k) {
                nodes[(i + 1) * pitch + k] = static_cast<double>((k == 0 ? 1 : 2) * cosines[angle * k % (4 * n)] / n);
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

const std::vector<double>& cell_loss_tables() {
    static const std::vector<double> tables = [] {
        std::vector<double> losses;
        for (const int top : {low_top_degree, high_top_degree}) {
            for (int a = 0; a < brick_side; ++a) {
                for (int pair = 0; pair < pair_count(max_brick_degree); ++pair) {
                    const auto [b, c] = pair_at(pair);
                    losses.push_back(a + b + c < brick_side ? cell_loss(a, b, c, top) : 0);
                }
            }
        }
        return losses;
    }();
    return tables;
}

}  // namespace zeroset
