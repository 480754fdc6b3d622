#include "app/geometry/mesh/box_tree.hpp"

#include <algorithm>
#include <numeric>

namespace zeroset::geometry::mesh {

BoxTree::BoxTree(const std::vector<Span>& spans) : items_(spans.size()) {
    if (spans.empty()) return;
    std::iota(items_.begin(), items_.end(), 0);
    nodes_.reserve(spans.size());
    nodes_.resize(1);
    build(0, 0, static_cast<int>(spans.size()), spans);
}

void BoxTree::build(int index, int first, int end, const std::vector<Span>& spans) {
    Span span;
    for (int i = first; i < end; ++i) span.add(spans[items_[i]]);
    nodes_[index] = {span, first, end - first};
    if (end - first <= 3) return;
    const Vec3 size = span.size();
    const int axis = size.x == span.longest_side() ? 0 : size.y > size.z ? 1 : 2;
    const int middle = (first + end) / 2, children = static_cast<int>(nodes_.size());
    std::nth_element(items_.begin() + first, items_.begin() + middle, items_.begin() + end, [&](int a, int b) {
        return spans[a].low[axis] + spans[a].high[axis] < spans[b].low[axis] + spans[b].high[axis];
    });
    nodes_[index] = {span, children, 0};
    nodes_.resize(children + 2);
    build(children, first, middle, spans);
    build(children + 1, middle, end, spans);
}

}  // namespace zeroset::geometry::mesh
