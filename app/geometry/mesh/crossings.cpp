#include "app/geometry/mesh/crossings.hpp"

namespace zeroset::geometry::mesh {
namespace {

// Whether an edge of `other` goes through the face. One that starts at a common corner does not, as its height is 0.
bool is_pierced(const Simplex& face, const Vec3& normal, const Simplex& other, double depth) {
    Vec3 heights;
    for (int i = 0; i < 3; ++i) heights[i] = glm::dot(other[i] - face[0], normal);
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        if (std::min(heights[from], heights[to]) >= -depth || std::max(heights[from], heights[to]) <= depth) continue;
        const Vec3 point = glm::mix(other[from], other[to], heights[from] / (heights[from] - heights[to]));
        const auto is_left_of = [&](int i) {
            return glm::dot(glm::cross(face[(i + 1) % 3] - face[i], point - face[i]), normal) >= 0;
        };
        if (is_left_of(0) && is_left_of(1) && is_left_of(2)) return true;
    }
    return false;
}

}  // namespace

std::vector<Simplex> crossed_triangles(const EditableMesh& mesh, double depth, Workers& workers) {
    std::vector<Span> spans;
    spans.reserve(mesh.triangles().size());
    for (const Triangle& t : mesh.triangles()) spans.push_back(span_of(mesh.corners(t)));
    const BoxTree tree{spans};
    Marks crossed(spans.size());
    workers.for_each(spans.size(), 1024, [&](int triangle) {
        const Simplex face = mesh.corners(mesh.triangle(triangle));
        const Vec3 normal = glm::normalize(glm::cross(face[1] - face[0], face[2] - face[0]));
        tree.meeting(spans[triangle], [&](int other) {
            if (is_pierced(face, normal, mesh.corners(mesh.triangle(other)), depth)) crossed[triangle] = true;
        });
    });
    std::vector<Simplex> found;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (crossed[triangle]) found.push_back(mesh.corners(mesh.triangle(triangle)));
    }
    return found;
}

}  // namespace zeroset::geometry::mesh
