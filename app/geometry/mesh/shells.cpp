#include "app/geometry/mesh/shells.hpp"

#include <numbers>

#include "app/geometry/mesh/disjoint_sets.hpp"
#include "app/geometry/mesh/shape.hpp"

namespace zeroset::geometry::mesh {
namespace {

struct Shell {
    Vec3 origin;  // One of its vertices.
    std::vector<int> triangles = {};
    Span span = {};
    double volume = 0;  // Negative for a cavity.
};

std::vector<Shell> shells_of(const EditableMesh& mesh) {
    DisjointSets pieces{mesh.vertices.size()};
    for (const Triangle& t : mesh.triangles()) {
        pieces.join(t[0], t[1]);
        pieces.join(t[0], t[2]);
    }
    std::vector<Shell> shells;
    std::vector<int> numbers(mesh.vertices.size(), -1);
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const Simplex corners = mesh.corners(mesh.triangle(triangle));
        int& number = numbers[pieces.root(mesh.triangle(triangle)[0])];
        if (number < 0) {
            number = static_cast<int>(shells.size());
            shells.push_back({corners[0]});
        }
        Shell& shell = shells[number];
        shell.triangles.push_back(triangle);
        shell.span.add(corners[0]);
        shell.volume += volume_under(corners, shell.origin);
    }
    return shells;
}

// By the solid angle that the shell fills, seen from the point: all or nothing.
bool surrounds(const Shell& shell, const Vec3& point, const EditableMesh& mesh) {
    if (shell.span.squared_distance(point) > 0) return false;
    double angle = 0;
    for (const int triangle : shell.triangles) {
        Simplex rays = mesh.corners(mesh.triangle(triangle));
        for (Vec3& ray : rays) ray = glm::normalize(ray - point);
        const auto& [a, b, c] = rays;
        angle += 2 * std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return std::abs(angle) > 2 * std::numbers::pi;
}

}  // namespace

ShellCount sort_out_shells(EditableMesh& mesh, double least_volume, bool fill) {
    const std::vector<Shell> shells = shells_of(mesh);
    std::vector<const Shell*> cavities, removed;
    for (const Shell& shell : shells) {
        if (shell.volume <= -least_volume) cavities.push_back(&shell);
    }
    ShellCount count{.cavities = static_cast<int>(cavities.size())};
    for (const Shell& shell : shells) {
        const auto holds_it = [&](const Shell* cavity) { return surrounds(*cavity, shell.origin, mesh); };
        if (std::abs(shell.volume) < least_volume ||
            (fill && (shell.volume < 0 || std::any_of(cavities.begin(), cavities.end(), holds_it)))) {
            removed.push_back(&shell);
        } else if (shell.volume > 0) {
            ++count.bodies;
        }
    }
    for (const Shell* shell : removed) {
        for (const int triangle : shell->triangles) mesh.remove_triangle(triangle);
    }
    if (!removed.empty()) mesh.compact();
    return count;
}

}  // namespace zeroset::geometry::mesh
