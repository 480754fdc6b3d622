#include "app/geometry/curves/joining.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>

#include "app/geometry/curves/point_grid.hpp"

namespace zeroset::geometry::curves {
namespace {

// A path between two numbered nodes.
struct Strand {
    Path path;
    std::array<int, 2> nodes;
};

// Runs on through each node where just two strands meet.
std::vector<Path> chained(std::vector<Strand> strands, std::size_t node_count) {
    std::vector<std::vector<int>> at_node(node_count);
    for (int i = 0; i < std::ssize(strands); ++i) {
        for (const int node : strands[i].nodes) at_node[node].push_back(i);
    }
    std::vector<bool> used(strands.size());
    std::vector<Path> paths;
    const auto follow = [&](int start, int strand) {
        Path& path = paths.emplace_back();
        for (int node = start; !used[strand];) {
            used[strand] = true;
            auto& [part, nodes] = strands[strand];
            if (nodes[0] != node) std::ranges::reverse(part);
            path.insert(path.end(), part.begin() + (path.empty() ? 0 : 1), part.end());
            node = nodes[nodes[0] == node ? 1 : 0];
            if (node == start) path.back() = path.front();
            if (at_node[node].size() == 2) strand = at_node[node][at_node[node][0] == strand ? 1 : 0];
        }
    };
    for (const bool in_loops : {false, true}) {
        for (int node = 0; node < std::ssize(at_node); ++node) {
            for (const int strand : at_node[node]) {
                if (!used[strand] && (in_loops || at_node[node].size() != 2)) follow(node, strand);
            }
        }
    }
    return paths;
}

std::vector<Vec3> ends_of(const std::vector<Path>& paths) {
    std::vector<Vec3> ends;
    for (const Path& path : paths) ends.insert(ends.end(), {path.front(), path.back()});
    return ends;
}

bool stays_within(const Path& path, double distance) {
    return std::ranges::all_of(path, [&](const Vec3& point) { return glm::distance(point, path[0]) <= distance; });
}

// The arcs of neighbouring boxes end at one point, but for rounding.
std::vector<Path> end_to_end(std::vector<Path> arcs, const Grain& grain) {
    const double reach = grain.leaf / 8;
    std::erase_if(arcs, [&](const Path& arc) { return stays_within(arc, reach / 8); });
    const std::vector<Vec3> ends = ends_of(arcs);
    const PointGrid grid(reach, ends);
    std::vector<std::tuple<double, int, int>> pairs;
    for (int a = 0; a < std::ssize(ends); ++a) {
        for (const int b : grid.near(ends[a])) {
            if (b / 2 < a / 2) pairs.emplace_back(glm::distance(ends[a], ends[b]), a, b);
        }
    }
    std::ranges::sort(pairs);
    std::vector<int> nodes(ends.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    std::vector<bool> paired(ends.size());
    for (const auto& [distance, a, b] : pairs) {
        if (paired[a] || paired[b]) continue;
        paired[a] = paired[b] = true;
        nodes[a] = b;
    }
    std::vector<Strand> strands;
    strands.reserve(arcs.size());
    for (std::size_t i = 0; i < arcs.size(); ++i)
        strands.push_back({std::move(arcs[i]), {nodes[2 * i], nodes[2 * i + 1]}});
    return chained(std::move(strands), ends.size());
}

struct Link {
    double gap;
    int from;
    int to;
    bool operator>(const Link& other) const {
        return std::tie(gap, from, to) > std::tie(other.gap, other.from, other.to);
    }
};

// Prim's shortest spanning forest.
std::vector<Link> shortest_links(const std::vector<std::vector<Link>>& from_node) {
    std::vector<Link> chosen;
    std::vector<bool> reached(from_node.size());
    std::priority_queue<Link, std::vector<Link>, std::greater<>> waiting;
    for (int root = 0; root < std::ssize(from_node); ++root) {
        for (waiting.push({0, root, root}); !waiting.empty();) {
            const Link link = waiting.top();
            waiting.pop();
            if (reached[link.to]) continue;
            reached[link.to] = true;
            if (link.to != root) chosen.push_back(link);
            for (const Link& next : from_node[link.to]) waiting.push(next);
        }
    }
    return chosen;
}

}  // namespace

Drawing joined(std::vector<Path> arcs, const Knots& knots, const Grain& grain) {
    Drawing drawing;
    const PointGrid hubs(grain.hub(), knots.hubs);
    std::vector<Path> open;
    for (Path& path : end_to_end(std::move(arcs), grain)) {
        if (std::ranges::all_of(path, [&](const Vec3& point) { return hubs.covers(point); })) continue;
        (path.front() == path.back() ? drawing.lines : open).push_back(std::move(path));
    }

    // The nodes: both ends of each open path, then the beads, then the hubs.
    std::vector<Vec3> nodes = ends_of(open);
    const int first_bead = static_cast<int>(nodes.size());
    nodes.insert(nodes.end(), knots.beads.begin(), knots.beads.end());
    const int first_hub = static_cast<int>(nodes.size());
    nodes.insert(nodes.end(), knots.hubs.begin(), knots.hubs.end());

    const auto are_joined = [&](int a, int b) {
        return a < first_bead && a / 2 == b / 2 && stays_within(open[a / 2], 2 * grain.link());
    };
    const auto radius = [&](int node) { return node >= first_hub ? grain.hub() : 0; };
    const PointGrid grid(grain.link() + 2 * grain.hub(), nodes);
    std::vector<std::vector<Link>> candidates(nodes.size());
    for (int a = 0; a < std::ssize(nodes); ++a) {
        for (const int b : grid.near(nodes[a])) {
            // Two hubs are joined only by what runs between them.
            if (a == b || std::min(a, b) >= first_hub) continue;
            const double gap = are_joined(a, b) ? -1 : glm::distance(nodes[a], nodes[b]) - radius(a) - radius(b);
            if (gap <= grain.link()) candidates[a].push_back({gap, a, b});
        }
    }

    std::vector<Strand> strands;
    std::vector<bool> linked(nodes.size());
    for (const auto& [gap, a, b] : shortest_links(candidates)) {
        if (are_joined(a, b)) continue;
        strands.push_back({{nodes[a], nodes[b]}, {a, b}});
        linked[a] = linked[b] = true;
    }
    for (int i = 0; i < std::ssize(open); ++i) strands.push_back({std::move(open[i]), {2 * i, 2 * i + 1}});
    for (Path& path : chained(std::move(strands), nodes.size())) drawing.lines.push_back(std::move(path));

    for (int node = 0; node < std::ssize(nodes); ++node) {
        if (node >= first_hub && linked[node]) drawing.junctions.push_back(nodes[node]);
        if (node >= first_bead && !linked[node]) drawing.points.push_back(nodes[node]);
        const bool is_alone =
            std::ranges::all_of(candidates[node], [&](const Link& each) { return are_joined(node, each.to); });
        if (node < first_bead && is_alone) drawing.loose_ends.push_back(nodes[node]);
    }
    return drawing;
}

}  // namespace zeroset::geometry::curves
