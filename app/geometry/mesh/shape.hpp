#pragma once

#include "app/geometry/mesh/box_tree.hpp"

namespace zeroset::geometry::mesh {

Span span_of(const Simplex& simplex);
double volume_under(const Simplex& triangle, const Vec3& apex);  // Negative if the triangle faces the apex.

// A set of simplices, and the true distance to it. Threads may share it.
class Shape {
public:
    Shape() = default;
    explicit Shape(std::vector<Simplex> simplices);

    const std::vector<Simplex>& simplices() const { return simplices_; }
    const Span& span() const { return span_; }
    double area() const;

    struct Nearest {
        double distance;
        Vec3 point{0};
        int simplex = -1;  // If there is none within the reach, which is then the distance.
    };
    Nearest nearest(const Vec3& point, double reach) const;
    bool is_within(const Vec3& point, double reach) const;

    // Negative within `radius` of the shape. Beyond `reach` it is constant.
    Reading thickened(const Vec3& point, double radius, double reach) const;

private:
    std::vector<Simplex> simplices_;
    Span span_;
    BoxTree tree_;
};

}  // namespace zeroset::geometry::mesh
