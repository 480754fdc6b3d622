#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>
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
};

// A bounding volume hierarchy over numbered items. Most of a body's time goes into searching it, so a node holds
// the boxes of four children in float, and they are tested side by side.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(const std::vector<Span>& spans);

    // Calls `visit(item)`, roughly nearest first, for at least the items whose span is within `reach` of the point.
    // `visit` returns the reach for the rest of the search, which ends at once if that is negative.
    template <class Visit>
    void near(const Vec3& point, double reach, Visit visit) const {
        if (nodes_.empty()) return;
        struct Waiting {
            int child;
            float squared;
        };
        std::array<Waiting, width * most_depth> stack;
        stack[0] = {0, 0};
        const glm::vec3 rounded{point};
        for (int count = 1; count > 0 && reach >= 0;) {
            const Waiting next = stack[--count];
            const double limit = reach * reach * (1 + rounding);
            if (next.squared > limit) continue;
            if (next.child < 0) {
                reach = visit(~next.child);
                continue;
            }
            const Node& node = nodes_[next.child];
            const Lanes squared = node.squared_distances(rounded);
            const int first = count;
            for (int i = 0; i < width; ++i) {
                stack[count] = {node.children[i], squared[i]};
                count += static_cast<int>(squared[i] <= limit) & static_cast<int>(i < node.count);
            }
            for (int i = first; i < count - 1; ++i) {
                if (stack[i].squared < stack[count - 1].squared) std::swap(stack[i], stack[count - 1]);
            }
        }
    }

    // Calls `visit(item)` for at least the items whose span meets this one.
    template <class Visit>
    void meeting(const Span& span, Visit visit) const {
        if (nodes_.empty()) return;
        std::array<int, width * most_depth> stack;
        stack[0] = 0;
        const glm::vec3 low{span.low}, high{span.high};
        for (int count = 1; count > 0;) {
            const int child = stack[--count];
            if (child < 0) {
                visit(~child);
                continue;
            }
            const Node& node = nodes_[child];
            const Lanes gaps = node.gaps(low, high);
            for (int i = 0; i < width; ++i) {
                stack[count] = node.children[i];
                count += static_cast<int>(gaps[i] <= 0) & static_cast<int>(i < node.count);
            }
        }
    }

private:
    static constexpr int width = 4;
    static constexpr int most_depth = 17;  // Each node quarters its items.
    // Boxes and reaches are widened by this part, so that rounding to float hides no item.
    static constexpr double rounding = 0x1p-20;
    using Lanes = std::array<float, width>;

    struct Node {
        std::array<Lanes, 3> low{};  // By axis, and then by child.
        std::array<Lanes, 3> high{};
        std::array<int, width> children{};  // A node's number, or the complement of an item's.
        int count = 0;

        float gap(int axis, int child, float from, float to) const {
            return std::max(low[axis][child] - to, from - high[axis][child]);
        }
        // Left to itself, the compiler may make this a call, in the innermost loop of a wall.
        [[gnu::always_inline]] Lanes squared_distances(const glm::vec3& point) const {
            Lanes sums;
            for (int i = 0; i < width; ++i) {
                const auto squared = [&](int axis, float at) {
                    const float apart = gap(axis, i, at, at), twice = apart + std::abs(apart);
                    return twice * twice;
                };
                sums[i] = 0.25F * (squared(0, point.x) + squared(1, point.y) + squared(2, point.z));
            }
            return sums;
        }
        // From a box, along the axis where they are widest.
        Lanes gaps(const glm::vec3& from, const glm::vec3& to) const {
            Lanes widest;
            for (int i = 0; i < width; ++i) {
                const float flat = std::max(gap(0, i, from.x, to.x), gap(1, i, from.y, to.y));
                widest[i] = std::max(flat, gap(2, i, from.z, to.z));
            }
            return widest;
        }
    };
    struct Item {
        glm::vec3 center;
        int number;
    };

    // Each gives the span around its items.
    Span add_node(std::span<Item> items, const std::vector<Span>& spans);
    Span add_children(std::size_t node, int count, std::span<Item> items, const std::vector<Span>& spans);

    std::vector<Node> nodes_;
};

}  // namespace zeroset::geometry::mesh
