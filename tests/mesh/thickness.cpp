#include "tests/mesh/thickness.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <random>

#include "tests/mesh/inspection.hpp"

namespace zeroset::test {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

std::pair<Vec3, Vec3> extent_of(const Mesh& mesh) {
    Vec3 low{endless}, high{-endless};
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    return {low, high};
}

// In the wall's millimetres.
Mesh placed_inside(Mesh sheet, const Mesh& wall, double millimetres) {
    const auto [low, high] = extent_of(sheet);
    const auto [wall_low, wall_high] = extent_of(wall);
    const double scale = glm::length(wall_high - wall_low - millimetres) / glm::length(high - low);
    for (Mesh::Vertex& vertex : sheet.vertices)
        vertex.position = (wall_low + wall_high + scale * (2.0 * vertex.position - low - high)) / 2.0;
    return sheet;
}

// Finds the faces whose boxes come near a point.
class NearFaces {
public:
    explicit NearFaces(const Mesh& mesh) {
        for (const Mesh::Triangle& face : mesh.faces) {
            const Vec3 &a = mesh.vertices[face[0]].position, &b = mesh.vertices[face[1]].position,
                       &c = mesh.vertices[face[2]].position;
            const Item& item =
                items_.emplace_back(Item{face, glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
            widest_ = std::max(widest_, item.high.x - item.low.x);
        }
        std::ranges::sort(items_, {}, left_of);
    }

    std::vector<Mesh::Triangle> within(double reach, const Vec3& point) const {
        std::vector<Mesh::Triangle> faces;
        auto item = std::ranges::lower_bound(items_, point.x - reach - widest_, {}, left_of);
        for (; item != items_.end() && item->low.x <= point.x + reach; ++item) {
            const Vec3 gap = glm::clamp(point, item->low, item->high) - point;
            if (glm::dot(gap, gap) <= reach * reach) faces.push_back(item->face);
        }
        return faces;
    }

private:
    struct Item {
        Mesh::Triangle face;
        Vec3 low;
        Vec3 high;
    };
    static double left_of(const Item& item) { return item.low.x; }

    std::vector<Item> items_;
    double widest_ = 0;
};

double distance_to(const Mesh& mesh, const std::vector<Mesh::Triangle>& faces, const Vec3& point) {
    double least = endless;
    for (const Mesh::Triangle& face : faces) {
        const auto corner = [&](int i) { return mesh.vertices[face[i % 3]].position - point; };
        const Vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        bool is_over_face = true;
        for (int i = 0; i < 3; ++i) {
            const Vec3 from = corner(i), edge = corner(i + 1) - from;
            const double part = std::clamp(-glm::dot(from, edge) / glm::dot(edge, edge), 0.0, 1.0);
            least = std::min(least, glm::length(from + part * edge));
            is_over_face = is_over_face && glm::dot(glm::cross(from, edge), normal) > 0;
        }
        if (is_over_face) least = std::min(least, std::abs(glm::dot(corner(0), normal)));
    }
    return least;
}

// Between the nearest faces ahead of a point and behind it.
double span_along(const Mesh& wall, const std::vector<Mesh::Triangle>& faces, const Vec3& point, const Vec3& way) {
    double ahead = endless, behind = endless;
    for (const Mesh::Triangle& face : faces) {
        const Vec3 a = wall.vertices[face[0]].position - point, b = wall.vertices[face[1]].position - point,
                   c = wall.vertices[face[2]].position - point;
        const Vec3 weights{glm::dot(way, glm::cross(b, c)), glm::dot(way, glm::cross(c, a)),
                           glm::dot(way, glm::cross(a, b))};
        if (weights.x * weights.y < 0 || weights.y * weights.z < 0 || weights.z * weights.x < 0) continue;
        const double along = glm::dot(a, glm::cross(b, c)) / (weights.x + weights.y + weights.z);
        double& side = along > 0 ? ahead : behind;
        side = std::min(side, std::abs(along));
    }
    return ahead + behind;
}

}  // namespace

Thickness thickness_of(const Mesh& wall, double millimetres, const Mesh& sheet, int samples) {
    const Mesh middle = placed_inside(sheet, wall, millimetres);
    const NearFaces of_sheet{middle}, of_wall{wall};
    const double share = area_of(middle) / samples;
    std::mt19937 random{1};
    std::uniform_real_distribution<double> uniform;
    Thickness result{.least = endless};
    double owed = 0;
    for (const Mesh::Triangle& face : middle.faces) {
        const Vec3& a = middle.vertices[face[0]].position;
        const Vec3 u = middle.vertices[face[1]].position - a, v = middle.vertices[face[2]].position - a;
        for (owed += glm::length(glm::cross(u, v)) / 2; owed >= share; owed -= share) {
            const double out = std::sqrt(uniform(random));
            const Vec3 point = a + out * glm::mix(u, v, uniform(random));
            const Vec3 normal = glm::normalize(glm::cross(u, v));
            const auto has_room = [&](const Vec3& center) {
                return distance_to(middle, of_sheet.within(millimetres, center), center) > 0.98 * millimetres;
            };
            if (!has_room(point + millimetres * normal) || !has_room(point - millimetres * normal)) continue;
            const double thickness = span_along(wall, of_wall.within(millimetres, point), point, normal) / millimetres;
            result.measured += 1;
            result.within_3_percent += std::abs(thickness - 1) <= 0.03 ? 1 : 0;
            result.least = std::min(result.least, thickness);
            result.most = std::max(result.most, thickness);
        }
    }
    result.within_3_percent /= result.measured;
    result.measured /= samples;
    return result;
}

}  // namespace zeroset::test
