#include "tests/mesh/inspection.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

namespace zeroset::test {
namespace {

using Edge = std::array<int, 2>;
using Corners = std::array<Vec3, 3>;

Corners corners_of(const Mesh& mesh, const Mesh::Triangle& face) {
    return {mesh.vertices[face[0]].position, mesh.vertices[face[1]].position, mesh.vertices[face[2]].position};
}

Vec3 normal_of(const Corners& corners) { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

std::vector<int> ends_of(const std::vector<Edge>& edges) {
    std::vector<int> ends;
    for (const Edge& edge : edges) ends.insert(ends.end(), edge.begin(), edge.end());
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
    return ends;
}

int components_of(const std::vector<Edge>& edges) {
    const std::vector<int> ends = ends_of(edges);
    std::vector<int> parent(ends.empty() ? 0 : ends.back() + 1);
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](int at) {
        while (parent[at] != at) at = parent[at] = parent[parent[at]];
        return at;
    };
    for (const auto& [a, b] : edges) {
        const int first = root(a), second = root(b);
        parent[first] = second;
    }
    return static_cast<int>(std::ranges::count_if(ends, [&](int end) { return root(end) == end; }));
}

int nearest_vertex(const Mesh& mesh, const Vec3& point) {
    int nearest = mesh.faces.at(0)[0];
    for (const Mesh::Triangle& face : mesh.faces) {
        for (const int corner : face) {
            if (glm::distance(mesh.vertices[corner].position, point) <
                glm::distance(mesh.vertices[nearest].position, point)) {
                nearest = corner;
            }
        }
    }
    return nearest;
}

// Strictly, so that an edge which starts at a corner of the face, or lies in its plane, does not.
bool passes_through(const Vec3& from, const Vec3& to, const Corners& face) {
    const Vec3 normal = normal_of(face);
    const double before = glm::dot(from - face[0], normal), after = glm::dot(to - face[0], normal);
    const double noise = 1e-9 * glm::length(normal);
    if (std::min(before, after) >= -noise || std::max(before, after) <= noise) return false;
    int sides = 0;
    for (int i = 0; i < 3; ++i) {
        sides += glm::dot(to - from, glm::cross(face[i] - from, face[(i + 1) % 3] - from)) > 0 ? 1 : -1;
    }
    return std::abs(sides) == 3;
}

}  // namespace

Topology topology_of(const Mesh& mesh) {
    std::map<std::tuple<double, double, double>, int> first_at;
    std::vector<int> joined;
    for (const Mesh::Vertex& vertex : mesh.vertices) {
        const Vec3& at = vertex.position;
        joined.push_back(first_at.try_emplace({at.x, at.y, at.z}, static_cast<int>(joined.size())).first->second);
    }
    Topology topology;
    std::vector<std::pair<Edge, int>> uses;  // With the direction.
    for (const Mesh::Triangle& face : mesh.faces) {
        if (!(glm::length(normal_of(corners_of(mesh, face))) > 0)) ++topology.degenerate_faces;
        for (int i = 0; i < 3; ++i) {
            const int a = joined[face[i]], b = joined[face[(i + 1) % 3]];
            uses.push_back({{std::min(a, b), std::max(a, b)}, a < b ? 1 : -1});
        }
    }
    std::ranges::sort(uses);
    std::vector<Edge> edges, open;
    for (std::size_t i = 0; i < uses.size();) {
        edges.push_back(uses[i].first);
        int count = 0, balance = 0;
        for (; i < uses.size() && uses[i].first == edges.back(); ++i, ++count) balance += uses[i].second;
        if (count == 1) open.push_back(edges.back());
        if (count > 2) ++topology.branching_edges;
        if (std::abs(balance) > 1) topology.oriented = false;
    }
    topology.pieces = components_of(edges);
    topology.rims = components_of(open);
    topology.euler_number = std::ssize(ends_of(edges)) - std::ssize(edges) + std::ssize(mesh.faces);
    for (const int end : ends_of(open)) topology.rim_vertices.push_back(mesh.vertices[end].position);
    return topology;
}

Errors errors_of(const Mesh& mesh, const Polynomial& f, int samples) {
    const std::array slopes{f.derivative(0), f.derivative(1), f.derivative(2)};
    Errors errors;
    const auto measure = [&](const Vec3& point, const Vec3& normal, double& worst) {
        const std::array exact{Rational::from_double(point.x), Rational::from_double(point.y),
                               Rational::from_double(point.z)};
        Vec3 gradient{0};
        for (int axis = 0; axis < 3; ++axis) gradient[axis] = slopes[axis].evaluate(exact).to_double();
        worst = std::max(worst, std::abs(f.evaluate(exact).to_double()) / glm::length(gradient));
        if (!(glm::dot(gradient, normal) > 0)) ++errors.flipped;
    };
    for (std::size_t i = 0; i < mesh.faces.size(); i += mesh.faces.size() / samples + 1) {
        const Mesh::Triangle& face = mesh.faces[i];
        measure(centroid_of(mesh, face), normal_of(corners_of(mesh, face)), errors.centroid);
        const Mesh::Vertex& vertex = mesh.vertices[face[0]];
        if (!vertex.singular) measure(vertex.position, vertex.normal, errors.vertex);
    }
    return errors;
}

double area_of(const Mesh& mesh) {
    double sum = 0;
    for (const Mesh::Triangle& face : mesh.faces) sum += glm::length(normal_of(corners_of(mesh, face))) / 2;
    return sum;
}

double volume_of(const Mesh& mesh) {
    double sum = 0;
    for (const Mesh::Triangle& face : mesh.faces) {
        sum += glm::dot(mesh.vertices[face[0]].position, normal_of(corners_of(mesh, face))) / 6;
    }
    return sum;
}

Vec3 centroid_of(const Mesh& mesh, const Mesh::Triangle& face) {
    const Corners corners = corners_of(mesh, face);
    return (corners[0] + corners[1] + corners[2]) / 3.0;
}

double distance_to_nearest_vertex(const Mesh& mesh, const Vec3& point) {
    return glm::distance(mesh.vertices[nearest_vertex(mesh, point)].position, point);
}

int fans_at(const Mesh& mesh, const Vec3& point) {
    const int vertex = nearest_vertex(mesh, point);
    std::vector<Edge> link;
    for (const Mesh::Triangle& face : mesh.faces) {
        for (int i = 0; i < 3; ++i) {
            if (face[i] == vertex) link.push_back({face[(i + 1) % 3], face[(i + 2) % 3]});
        }
    }
    return components_of(link);
}

long count_self_intersections(const Mesh& mesh) {
    struct Item {
        Corners corners;
        Vec3 low;
        Vec3 high;
    };
    std::vector<Item> items;
    for (const Mesh::Triangle& face : mesh.faces) {
        const Corners c = corners_of(mesh, face);
        items.push_back({c, glm::min(c[0], glm::min(c[1], c[2])), glm::max(c[0], glm::max(c[1], c[2]))});
    }
    std::ranges::sort(items, {}, [](const Item& item) { return item.low.x; });
    long count = 0;
    for (auto a = items.begin(); a != items.end(); ++a) {
        for (auto b = a + 1; b != items.end() && b->low.x <= a->high.x; ++b) {
            if (b->low.y > a->high.y || b->high.y < a->low.y || b->low.z > a->high.z || b->high.z < a->low.z) continue;
            for (int i = 0; i < 3; ++i) {
                count += passes_through(a->corners[i], a->corners[(i + 1) % 3], b->corners) ? 1 : 0;
                count += passes_through(b->corners[i], b->corners[(i + 1) % 3], a->corners) ? 1 : 0;
            }
        }
    }
    return count;
}

Mesh rounded_to_float(Mesh mesh) {
    for (Mesh::Vertex& vertex : mesh.vertices) {
        for (int axis = 0; axis < 3; ++axis) {
            // GCC 12's vectoriser drops a plain round trip through float.
            const volatile float rounded = static_cast<float>(vertex.position[axis]);
            vertex.position[axis] = rounded;
        }
    }
    return mesh;
}

}  // namespace zeroset::test
