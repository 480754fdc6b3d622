#include "app/geometry/mesh/census.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "app/geometry/mesh/box_tree.hpp"
#include "app/geometry/mesh/disjoint_sets.hpp"

namespace zeroset::geometry::mesh {

void count_topology(const std::vector<Mesh::Triangle>& faces, const std::vector<int>& twins, MeshReport& report) {
    const auto for_each_edge = [&](auto visit) {
        for (const Mesh::Triangle& face : faces) {
            for (int i = 0; i < 3; ++i) {
                const int a = twins[face[i]], b = twins[face[(i + 1) % 3]];
                visit(std::min(a, b), std::max(a, b));
            }
        }
    };
    // The higher ends of the edges, sorted by their lower ends: those of vertex v start at starts[v].
    const int count = static_cast<int>(twins.size());
    std::vector<int> starts(count + 1), ends(3 * faces.size());
    for_each_edge([&](int low, int /*high*/) { ++starts[low]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for_each_edge([&](int low, int high) { ends[--starts[low]] = high; });

    DisjointSets pieces{twins.size()}, rims{twins.size()};
    std::vector<bool> used(count), on_rim(count);
    long edges = 0, joins = 0, rim_joins = 0;
    for (int low = 0; low < count; ++low) {
        const auto last = ends.begin() + starts[low + 1];
        std::sort(ends.begin() + starts[low], last);
        for (auto edge = ends.begin() + starts[low]; edge != last; ++edges) {
            const int high = *edge;
            const auto next = std::upper_bound(edge, last, high);
            used[low] = used[high] = true;
            if (pieces.join(low, high)) ++joins;
            if (next - edge == 1) {
                on_rim[low] = on_rim[high] = true;
                if (rims.join(low, high)) ++rim_joins;
            }
            edge = next;
        }
    }
    const long vertices = std::count(used.begin(), used.end(), true);
    report.pieces = static_cast<int>(vertices - joins);
    report.rims = static_cast<int>(std::count(on_rim.begin(), on_rim.end(), true) - rim_joins);
    report.euler_number = vertices - edges + std::ssize(faces);
}

std::vector<MeshReport::Spot> spots_around(const std::vector<Vec3>& points, const Space& space) {
    // Points belong together if their cells touch.
    constexpr double cell = 1.0 / 32;
    using Cell = std::array<int, 3>;
    std::map<Cell, int> numbers;
    std::vector<Span> spans;
    for (const Vec3& point : points) {
        const glm::ivec3 at = glm::floor(point / cell);
        const auto [entry, is_new] = numbers.try_emplace({at.x, at.y, at.z}, static_cast<int>(spans.size()));
        if (is_new) spans.emplace_back();
        spans[entry->second].add(point);
    }
    DisjointSets clusters{spans.size()};
    for (const auto& [at, number] : numbers) {
        for (int i = 0; i < 27; ++i) {
            const auto other = numbers.find({at[0] + i % 3 - 1, at[1] + i / 3 % 3 - 1, at[2] + i / 9 - 1});
            if (other != numbers.end()) clusters.join(number, other->second);
        }
    }
    std::vector<MeshReport::Spot> spots;
    for (int number = static_cast<int>(spans.size()) - 1; number >= 0; --number) {
        const Span span = spans[number];
        spans[clusters.root(number)].add(span);
        if (clusters.root(number) != number) continue;
        constexpr double least_radius = 1e-3;
        spots.push_back(
            {space.to_scene(span.center()), space.radius() * (glm::length(span.size()) / 2 + least_radius)});
    }
    std::stable_sort(spots.begin(), spots.end(), [](const auto& a, const auto& b) { return a.radius > b.radius; });
    return spots;
}

}  // namespace zeroset::geometry::mesh
