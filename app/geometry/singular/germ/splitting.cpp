#include "app/geometry/singular/germ/splitting.hpp"

#include <algorithm>
#include <iterator>

namespace zeroset::geometry::singular {
namespace {

using Matrix = Triple<Triple<Uncertain>>;

// The Hessian along some axes, and the identity along the others.
Matrix hessian_along(const Taylor& f, const Axes& axes) {
    Matrix matrix;
    for (int i = 0; i < 3; ++i) matrix[i][i] = Uncertain{1};
    for (const int i : axes) {
        for (const int j : axes) {
            const Uncertain entry = coefficient(f, Monomial::of(i) * Monomial::of(j));
            matrix[i][j] = i == j ? entry + entry : entry;
        }
    }
    return matrix;
}

Uncertain cofactor(const Matrix& matrix, int i, int j) {
    const int a = (i + 1) % 3, b = (i + 2) % 3, c = (j + 1) % 3, d = (j + 2) % 3;
    return matrix[a][c] * matrix[b][d] - matrix[a][d] * matrix[b][c];
}

Uncertain determinant(const Matrix& matrix) {
    Uncertain sum;
    for (int j = 0; j < 3; ++j) add_product(sum, matrix[0][j], cofactor(matrix, 0, j));
    return sum;
}

// Sylvester's criterion.
int definite_sign(const Taylor& f, const Axes& axes) {
    if (axes.empty()) return 0;
    const bool positive = hessian_along(f, axes)[axes[0]][axes[0]].is_positive();
    for (Axes leading; const int axis : axes) {
        leading.push_back(axis);
        const Uncertain minor = determinant(hessian_along(f, leading));
        if (minor.may_be_zero() || minor.is_positive() != (positive || leading.size() % 2 == 0)) return 0;
    }
    return positive ? 1 : -1;
}

// A symmetric matrix of rank r has an invertible r by r block on its diagonal.
void choose_steep_axes(const Taylor& f, const Axes& axes, double least_balance, Splitting& splitting) {
    Magnitude strongest = 0;
    for (const int i : axes) {
        for (const int j : axes) {
            const Magnitude size = coefficient(f, Monomial::of(i) * Monomial::of(j)).size();
            strongest = std::max(strongest, i == j ? 2 * size : size);
        }
    }
    std::array<Magnitude, 4> largest_minor{1, 0, 0, 0};
    std::array<Axes, 4> best;
    for (unsigned subset = 1; subset < 1U << axes.size(); ++subset) {
        Axes chosen;
        for (std::size_t i = 0; i < axes.size(); ++i) {
            if ((subset >> i & 1) != 0) chosen.push_back(axes[i]);
        }
        const Uncertain minor = determinant(hessian_along(f, chosen));
        if (minor.size() <= largest_minor[chosen.size()] || minor.may_be_zero()) continue;
        largest_minor[chosen.size()] = minor.size();
        best[chosen.size()] = chosen;
    }
    for (int rank = 3; rank > 0 && splitting.steep.empty(); --rank) {
        if (best[rank].empty()) continue;
        // The product of the stronger eigenvalues.
        const Magnitude others =
            rank == 3 ? std::max(largest_minor[2], largest_minor[3] / strongest) : power(strongest, rank - 1);
        const Magnitude balance = largest_minor[rank] / (others * strongest);
        if (balance < least_balance) continue;
        splitting.steep = best[rank];
        splitting.balance = std::min<Magnitude>(balance, 1);
    }
}

// The steep coordinates, as series in the flat ones, at which the steep derivatives are 0. Each round gains an order.
Triple<Taylor> valley_floor(const Taylor& f, const Axes& steep, int order, Evidence& evidence) {
    const Matrix hessian = hessian_along(f, steep);
    const Uncertain minor = determinant(hessian);
    evidence.take_as_not_zero(minor);
    const Uncertain scale = -minor.inverse();
    Matrix weights;
    Triple<Taylor> slopes, floor;
    for (const int i : steep) {
        slopes[i] = derivative(truncated(f, order + 3), i);
        evidence.take_as_zero(coefficient(slopes[i], {}));
        for (const int j : steep) weights[i][j] = scale * cofactor(hessian, i, j);
    }
    for (int round = 0; round <= order + 1; ++round) {
        const int reached = std::min(round, order);
        Triple<Taylor> left;
        for (const int i : steep) {
            left[i] = substituted(truncated(slopes[i], reached + 2), steep, floor, reached, evidence);
        }
        for (const int i : steep) {
            for (const int j : steep) add_multiple(floor[i], weights[i][j], left[j]);
        }
    }
    return floor;
}

}  // namespace

Splitting split(const Taylor& f, const Axes& axes, double least_balance, int order, Evidence& evidence) {
    Splitting splitting;
    choose_steep_axes(f, axes, least_balance, splitting);
    std::ranges::set_difference(axes, splitting.steep, std::back_inserter(splitting.flat));
    splitting.definite_sign = definite_sign(f, splitting.steep);
    // f is stationary on the floor, so half the order is enough for that.
    const Triple<Taylor> floor = valley_floor(f, splitting.steep, order / 2, evidence);
    splitting.rest = substituted(truncated(f, order + 3), splitting.steep, floor, order, evidence);
    return splitting;
}

}  // namespace zeroset::geometry::singular
