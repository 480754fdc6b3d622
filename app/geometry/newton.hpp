#pragma once

#include "app/geometry/numbers.hpp"

// Newton's steps towards a critical point, written once for double and for Real.
namespace zeroset::geometry {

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

inline bool is_zero(double a) { return a == 0; }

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

}  // namespace zeroset::geometry
