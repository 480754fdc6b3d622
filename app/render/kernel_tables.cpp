#include "app/render/kernel_tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "kernels/program.hpp"

namespace zeroset {
namespace {

using Matrix = std::array<double, std::size_t{brick_side} * brick_side>;

template <int Pairs>
std::array<Matrix, Pairs> fill_restrictions(CellRestrictions<Pairs>& kept, double pitch, double half) {
    std::array<Matrix, Pairs> whole{};
    for (int pair = 0; pair < Pairs; ++pair) {
        for (int i = 0; i < brick_side; ++i) {
            for (int a = 0; a < brick_side; ++a) {
                const double entry =
                    restriction_entry(whole[pair].data(), brick_side, i, a, (pair + 0.5) * pitch, half);
                whole[pair][i * brick_side + a] = entry;
                if (a <= high_top_degree) kept.entries[i][a][pair] = entry;
            }
        }
    }
    return whole;
}

// How much of T_i(u) T_j(v) T_k(w) lies beyond the total degree `top` in one cell. Each row is one of those three.
double loss_in_cell(std::span<const double> along, std::span<const double> down, std::span<const double> deep,
                    int top) {
    double sum = 0;
    for (int a = 0; a < std::ssize(along); ++a) {
        for (int b = 0; b < std::ssize(down); ++b) {
            for (int c = std::max(top + 1 - a - b, 0); c < std::ssize(deep); ++c)
                sum += std::abs(along[a] * down[b] * deep[c]);
        }
    }
    return sum;
}

BrickTables make_brick_tables() {
    BrickTables tables{};
    const double depth = CellGrid::half_depth(brick_slabs);
    const auto tiles = fill_restrictions(tables.matrices.tiles, 2.0 / brick_tiles, 1.0 / brick_tiles);
    const auto slabs = fill_restrictions(tables.matrices.slabs, 1 / depth, CellGrid::half_depth(1) / depth);
    const auto row = [](const Matrix& matrix, int i) { return std::span(&matrix[i * brick_side], i + 1); };
    for (int pair = 0; pair < pair_count(max_brick_degree); ++pair) {
        const auto [j, k] = pair_at(pair);
        for (int i = 0; i + j + k < brick_side; ++i) {
            for (int cell = 0; cell < 4; ++cell) {
                for (const int top : {low_top_degree, high_top_degree}) {
                    double& most = tables.cell_loss[top == high_top_degree ? 1 : 0][i][pair];
                    most = std::max(
                        most, loss_in_cell(row(tiles[cell % 2], i), row(tiles[cell / 2], j), row(slabs[0], k), top));
                }
            }
        }
    }
    return tables;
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

const std::vector<BrickTables>& brick_tables() {
    static const std::vector<BrickTables> tables{make_brick_tables()};
    return tables;
}

}  // namespace zeroset
