#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "app/geometry/mesh/field.hpp"

namespace zeroset::geometry::mesh {

// An axis-aligned box, empty at first.
struct Span {
    Vec3 low{infinity};
    Vec3 high{-infinity};

    void add(const Vec3& point, double radius = 0) {
        low = glm::min(low, point - radius);
        high = glm::max(high, point + radius);
    }
    void add(const Span& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    Vec3 center() const { return (low + high) / 2.0; }
    Vec3 size() const { return high - low; }
    double longest_side() const { return std::max({size().x, size().y, size().z}); }
    double squared_distance(const Vec3& point) const {
        const Vec3 gap = glm::clamp(point, low, high) - point;
        return glm::dot(gap, gap);
    }
    bool meets(const Span& other) const {
        return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
    }
};

// A bounding volume hierarchy over numbered items.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(const std::vector<Span>& spans);

    // Calls `visit(item)`, roughly nearest first, for at least the items whose span is within `reach` of the point.
    // `visit` returns the reach for the rest of the search.
    template <class Visit>
    void near(const Vec3& point, double reach, Visit visit) const {
        if (nodes_.empty()) return;
        std::array<std::pair<int, double>, most_depth> stack;
        int count = 0;
        stack[count++] = {0, nodes_[0].span.squared_distance(point)};
        while (count > 0) {
            const auto [index, squared] = stack[--count];
            if (squared > reach * reach) continue;
            const Node& node = nodes_[index];
            for (int i = 0; i < node.count; ++i) reach = visit(items_[node.first + i]);
            if (node.count > 0) continue;
            for (const int child : {node.first, node.first + 1}) {
                stack[count++] = {child, nodes_[child].span.squared_distance(point)};
            }
            if (stack[count - 1].second > stack[count - 2].second) std::swap(stack[count - 1], stack[count - 2]);
        }
    }

    // Calls `visit(item)` for at least the items whose span meets this one.
    template <class Visit>
    void meeting(const Span& span, Visit visit, int index = 0) const {
        if (nodes_.empty() || !nodes_[index].span.meets(span)) return;
        const Node& node = nodes_[index];
        for (int i = 0; i < node.count; ++i) visit(items_[node.first + i]);
        if (node.count > 0) return;
        meeting(span, visit, node.first);
        meeting(span, visit, node.first + 1);
    }

private:
    static constexpr int most_depth = 34;  // Each node halves its items.
    struct Node {
        Span span;
        int first = 0;  // Of its items, or of its two children.
        int count = 0;  // Of its items; 0 if it has children.
    };

    void build(int index, int first, int end, const std::vector<Span>& spans);

    std::vector<Node> nodes_;
    std::vector<int> items_;
};

}  // namespace zeroset::geometry::mesh
