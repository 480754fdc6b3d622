#include "app/geometry/mesh/shape.hpp"

namespace zeroset::geometry::mesh {
namespace {

Vec3 nearest_on_segment(const Vec3& point, const Vec3& a, const Vec3& b) {
    const double along = glm::dot(point - a, b - a), whole = glm::dot(b - a, b - a);
    return along <= 0 ? a : along >= whole ? b : a + along / whole * (b - a);
}

// Moves `nearest` to the simplex, if that has a point whose squared distance is under `least`.
bool approach(const Vec3& point, const Simplex& corners, Vec3& nearest, double& least) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const double area = glm::dot(normal, normal), height = glm::dot(point - corners[0], normal);
    if (height * height > least * area) return false;
    bool found = false, over_face = true;
    const auto offer = [&](const Vec3& candidate) {
        const double squared = glm::dot(candidate - point, candidate - point);
        if (!(squared < least)) return;
        nearest = candidate;
        least = squared;
        found = true;
    };
    for (int i = 0; i < 3; ++i) {
        const Vec3 &from = corners[i], &to = corners[i == 2 ? 0 : i + 1];
        const Vec3 edge = to - from;
        const double inwards = glm::dot(glm::cross(edge, point - from), normal);
        if (inwards > 0) continue;
        // The edge's whole line is too far. Most triangles end here, before any division.
        if (inwards * inwards > (least * area - height * height) * glm::dot(edge, edge)) return false;
        over_face = false;
        offer(nearest_on_segment(point, from, to));
    }
    if (over_face) offer(point - height / area * normal);
    return found;
}

}  // namespace

Span span_of(const Simplex& simplex) {
    Span span;
    for (const Vec3& corner : simplex) span.add(corner);
    return span;
}

double volume_under(const Simplex& triangle, const Vec3& apex) {
    return glm::dot(triangle[0] - apex, glm::cross(triangle[1] - apex, triangle[2] - apex)) / 6;
}

Shape::Shape(std::vector<Simplex> simplices) : simplices_(std::move(simplices)) {
    std::vector<Span> spans;
    spans.reserve(simplices_.size());
    for (const Simplex& simplex : simplices_) {
        spans.push_back(span_of(simplex));
        span_.add(spans.back());
    }
    tree_ = BoxTree{spans};
}

double Shape::area() const {
    double sum = 0;
    for (const auto& [a, b, c] : simplices_) sum += glm::length(glm::cross(b - a, c - a)) / 2;
    return sum;
}

Shape::Nearest Shape::nearest(const Vec3& point, double reach) const {
    Nearest found{reach};
    double least = reach * reach;
    tree_.near(point, reach, [&](int index) {
        if (approach(point, simplices_[index], found.point, least)) {
            found.simplex = index;
            found.distance = std::sqrt(least);
        }
        return found.distance;
    });
    return found;
}

bool Shape::is_within(const Vec3& point, double reach) const {
    bool found = false;
    Vec3 ignored;
    double least = reach * reach;
    tree_.near(point, reach, [&](int index) {
        found = approach(point, simplices_[index], ignored, least);
        return found ? -1 : reach;
    });
    return found;
}

Reading Shape::thickened(const Vec3& point, double radius, double reach) const {
    const Nearest found = nearest(point, reach);
    const bool has_direction = found.simplex >= 0 && found.distance > 0;
    return {found.distance - radius, has_direction ? (point - found.point) / found.distance : Vec3{0}};
}

}  // namespace zeroset::geometry::mesh
