#pragma once

#include <array>
#include <vector>

#include "app/algebra/limits.hpp"
#include "app/geometry/singular/real.hpp"
#include "app/geometry/singular/support.hpp"
#include "app/scene/scene.hpp"

// Derivatives and Newton steps, written once for double and for Real.
namespace zeroset::singular {

template <class T>
using Triple = std::array<T, 3>;

template <class T>
struct Jet {
    T value{};
    Triple<T> gradient{};
    Triple<Triple<T>> hessian{};
};

// For each axis and degree: a basis polynomial's value, first and second derivative at one point.
template <class T>
using BasisValues = Triple<std::vector<Triple<T>>>;

template <class T>
Jet<T> jet_of(const Support& support, const std::vector<T>& coefficients, const BasisValues<T>& basis) {
    Triple<Triple<Triple<T>>> total{};  // By the order of the derivative in x, y and z.
    const std::vector<Support::Line>& lines = support.lines(2);
    for (auto line = lines.begin(); line != lines.end();) {
        const int i = support.powers(line->front())[0];
        Triple<Triple<T>> plane{};
        for (int j = 0; line != lines.end() && support.powers(line->front())[0] == i; ++line, ++j) {
            Triple<T> row{};
            for (std::size_t k = 0; k < line->size(); ++k) {
                for (int c = 0; c < 3; ++c) add_product(row[c], coefficients[(*line)[k]], basis[2][k][c]);
            }
            for (int b = 0; b < 3; ++b) {
                for (int c = 0; b + c < 3; ++c) add_product(plane[b][c], row[c], basis[1][j][b]);
            }
        }
        for (int a = 0; a < 3; ++a) {
            for (int b = 0; a + b < 3; ++b) {
                for (int c = 0; a + b + c < 3; ++c) add_product(total[a][b][c], plane[b][c], basis[0][i][a]);
            }
        }
    }
    return {total[0][0][0],
            {total[1][0][0], total[0][1][0], total[0][0][1]},
            {{{total[2][0][0], total[1][1][0], total[1][0][1]},
              {total[1][1][0], total[0][2][0], total[0][1][1]},
              {total[1][0][1], total[0][1][1], total[0][0][2]}}}};
}

// The first `count` columns of an orthonormal frame: where a point may move.
struct Directions {
    glm::dmat3 frame{1};
    int count = 3;
};

Directions plane_normal_to(const Vec3& normal);

// A symmetric matrix's eigenvalues, by falling absolute value, and their eigenvectors as columns.
struct Eigensystem {
    Vec3 values;
    glm::dmat3 vectors;
};

Eigensystem eigensystem(glm::dmat3 matrix);

template <class T>
T dot_product(const Triple<T>& a, const Triple<T>& b) {
    T sum{};
    for (int i = 0; i < 3; ++i) add_product(sum, a[i], b[i]);
    return sum;
}

// Solves a positive definite system of `count` equations, leaving the answer in `right`.
template <class T>
void solve_in_place(Triple<Triple<T>>& matrix, Triple<T>& right, int count) {
    for (int pivot = 0; pivot < count; ++pivot) {
        if (is_zero(matrix[pivot][pivot])) continue;
        const T inverse = T(1) / matrix[pivot][pivot];
        for (int j = pivot + 1; j < count; ++j) matrix[pivot][j] = matrix[pivot][j] * inverse;
        right[pivot] = right[pivot] * inverse;
        for (int i = 0; i < count; ++i) {
            if (i == pivot) continue;
            const T factor = T{} - matrix[i][pivot];
            for (int j = pivot + 1; j < count; ++j) add_product(matrix[i][j], factor, matrix[pivot][j]);
            add_product(right[i], factor, right[pivot]);
        }
    }
}

template <class T>
struct NewtonStep {
    Triple<T> step{};
    T slope_squared{};  // Of the gradient's part along the directions.
};

// A Levenberg-Marquardt step towards a critical point of f along `directions`, never longer than reach / 2.
// The damping fades with the gradient, so it also converges where the critical points form a curve or a sheet.
template <class T>
NewtonStep<T> newton_step(const Jet<T>& jet, const Directions& directions, double reach) {
    const int count = directions.count;
    Triple<Triple<T>> frame{}, hessian{}, normal_matrix{};
    Triple<T> gradient{}, solution{};
    for (int i = 0; i < count; ++i) {
        for (int axis = 0; axis < 3; ++axis) frame[i][axis] = directions.frame[i][axis];
        gradient[i] = dot_product(frame[i], jet.gradient);
        Triple<T> bent{};
        for (int axis = 0; axis < 3; ++axis) bent[axis] = dot_product(frame[i], jet.hessian[axis]);
        for (int j = 0; j <= i; ++j) hessian[i][j] = hessian[j][i] = dot_product(bent, frame[j]);
    }
    NewtonStep<T> result{.slope_squared = dot_product(gradient, gradient)};
    const T damping = result.slope_squared * T(1 / (reach * reach));
    for (int i = 0; i < count; ++i) {
        for (int j = 0; j <= i; ++j) normal_matrix[i][j] = normal_matrix[j][i] = dot_product(hessian[i], hessian[j]);
        normal_matrix[i][i] += damping;
        solution[i] = T{} - dot_product(hessian[i], gradient);
    }
    solve_in_place(normal_matrix, solution, count);
    for (int i = 0; i < count; ++i) {
        for (int axis = 0; axis < 3; ++axis) add_product(result.step[axis], solution[i], frame[i][axis]);
    }
    return result;
}

template <class T>
Vec3 to_vec3(const Triple<T>& v) {
    return {static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2])};
}

}  // namespace zeroset::singular
