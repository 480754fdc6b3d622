#include "app/geometry/mesh/box_tree.hpp"

#include <algorithm>

namespace zeroset::geometry::mesh {

BoxTree::BoxTree(const std::vector<Span>& spans) {
    if (spans.empty()) return;
    std::vector<Item> items;
    items.reserve(spans.size());
    for (const Span& span : spans) items.push_back({span.center(), static_cast<int>(items.size())});
    nodes_.reserve(spans.size() / 2);
    add_node(items, spans);
}

Span BoxTree::add_node(std::span<Item> items, const std::vector<Span>& spans) {
    const int size = static_cast<int>(items.size());
    // No more children than leaves the lowest nodes nearly full.
    const int count = size <= width ? size : std::min(width, (size + width - 1) / width);
    nodes_.emplace_back();
    return add_children(nodes_.size() - 1, count, items, spans);
}

Span BoxTree::add_children(std::size_t node, int count, std::span<Item> items, const std::vector<Span>& spans) {
    if (count == 1) {
        const int child = items.size() == 1 ? ~items[0].number : static_cast<int>(nodes_.size());
        const Span span = child < 0 ? spans[~child] : add_node(items, spans);
        Node& parent = nodes_[node];
        for (int axis = 0; axis < 3; ++axis) {
            parent.low[axis][parent.count] = static_cast<float>(span.low[axis] - rounding * std::abs(span.low[axis]));
            parent.high[axis][parent.count] =
                static_cast<float>(span.high[axis] + rounding * std::abs(span.high[axis]));
        }
        parent.children[parent.count++] = child;
        return span;
    }
    Span centers;
    for (const Item& item : items) centers.add(item.center);
    const Vec3 size = centers.size();
    const int axis = size.x == centers.longest_side() ? 0 : size.y > size.z ? 1 : 2;
    const int lower = count / 2;
    const std::size_t middle = items.size() * lower / count;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(middle), {},
                             [axis](const Item& item) { return item.center[axis]; });
    Span span = add_children(node, lower, items.first(middle), spans);
    span.add(add_children(node, count - lower, items.subspan(middle), spans));
    return span;
}

}  // namespace zeroset::geometry::mesh
