#include "app/geometry/newton.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace zeroset::geometry {
namespace {

// One Jacobi rotation, which clears the entry (p, q).
void rotate(glm::dmat3& matrix, glm::dmat3& vectors, int p, int q) {
    const double entry = matrix[p][q];
    if (std::abs(entry) <= 1e-16 * (std::abs(matrix[p][p]) + std::abs(matrix[q][q]))) return;
    const double half_gap = (matrix[q][q] - matrix[p][p]) / (2 * entry);
    const double tangent = std::copysign(1.0, half_gap) / (std::abs(half_gap) + std::sqrt(half_gap * half_gap + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;
    const int r = 3 - p - q;
    const double rp = matrix[r][p], rq = matrix[r][q];
    matrix[p][p] -= tangent * entry;
    matrix[q][q] += tangent * entry;
    matrix[p][q] = matrix[q][p] = 0;
    matrix[r][p] = matrix[p][r] = cosine * rp - sine * rq;
    matrix[r][q] = matrix[q][r] = sine * rp + cosine * rq;
    const Vec3 first = vectors[p];
    vectors[p] = cosine * first - sine * vectors[q];
    vectors[q] = sine * first + cosine * vectors[q];
}

}  // namespace

Directions plane_normal_to(const Vec3& normal) {
    const Vec3 first = glm::normalize(glm::cross(normal, std::abs(normal.x) < 0.6 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    return {{first, glm::cross(normal, first), normal}, 2};
}

Eigensystem eigensystem(glm::dmat3 matrix) {
    glm::dmat3 vectors{1};
    for (int sweep = 0; sweep < 4; ++sweep) {
        rotate(matrix, vectors, 0, 1);
        rotate(matrix, vectors, 0, 2);
        rotate(matrix, vectors, 1, 2);
    }
    std::array order{0, 1, 2};
    std::sort(order.begin(), order.end(),
              [&](int a, int b) { return std::abs(matrix[a][a]) > std::abs(matrix[b][b]); });
    Eigensystem result{};
    for (int i = 0; i < 3; ++i) {
        result.values[i] = matrix[order[i]][order[i]];
        result.vectors[i] = vectors[order[i]];
    }
    return result;
}

}  // namespace zeroset::geometry
