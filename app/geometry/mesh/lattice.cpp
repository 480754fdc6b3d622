#include "app/geometry/mesh/lattice.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

namespace zeroset::geometry::mesh {
namespace {

// A point is three whole numbers from 0 to `side`, packed so that keys add up as points do. An edge's key is the sum of
// those of its ends.
using Key = KeyTable::Key;
constexpr int side = 2 << Lattice::most_depth;
constexpr int key_bits = 21;

glm::ivec3 point_of(Key key) {
    constexpr Key mask = (Key{1} << key_bits) - 1;
    return {key & mask, (key >> key_bits) & mask, key >> (2 * key_bits)};
}

// In Maubach's order: the longest edge runs from the first corner to corner number `far`.
struct Tetrahedron {
    std::array<Key, 4> corners;
    int far = 3;

    Key middle() const { return (corners[0] + corners[far]) / 2; }
    std::array<Tetrahedron, 2> halves() const {
        std::array<Tetrahedron, 2> halves{*this, *this};
        for (int i = 0; i < far; ++i) halves[1].corners[i] = corners[i + 1];
        for (Tetrahedron& half : halves) {
            half.corners[far] = middle();
            half.far = far == 1 ? 3 : far - 1;
        }
        return halves;
    }
};

std::vector<Tetrahedron> tetrahedra_of_cube() {
    std::vector<Tetrahedron> all;
    std::array axes{0, 1, 2};
    do {
        Tetrahedron path{};
        for (int i = 0; i < 3; ++i) path.corners[i + 1] = path.corners[i] + (Key{side} << (axes[i] * key_bits));
        all.push_back(path);
    } while (std::next_permutation(axes.begin(), axes.end()));
    return all;
}

int scale_of(const glm::ivec3& point) { return std::countr_zero(static_cast<unsigned>(point.x | point.y | point.z)); }

// The key of a point's block, and its bit there. The point is not the origin.
std::pair<Key, std::uint64_t> place_of(const glm::ivec3& point) {
    constexpr int bits = Lattice::most_depth;
    const int scale = scale_of(point);
    const glm::ivec3 steps = point >> scale, block = steps >> 2, within = steps & 3;
    return {Key(block.x) | Key(block.y) << bits | Key(block.z) << (2 * bits) | Key(scale) << (3 * bits),
            std::uint64_t{1} << (within.x + 4 * within.y + 16 * within.z)};
}

}  // namespace

bool Lattice::PointSet::insert(const Point& point) {
    const auto [key, bit] = place_of(point);
    const auto [number, is_new] = blocks_.insert(key);
    if (is_new) words_.push_back(0);
    if ((words_[number] & bit) != 0) return false;
    words_[number] |= bit;
    ++size_;
    return true;
}

bool Lattice::PointSet::contains(const Point& point) const {
    const auto [key, bit] = place_of(point);
    const int number = blocks_.find(key);
    return number >= 0 && (words_[number] & bit) != 0;
}

void Lattice::require(const Vec3& u, int depth) {
    if (depth == 0) return;
    // The three edges of the octant's parent that start at their common corner have to be halved.
    const int edge = side >> depth;
    const Point cell = Point{(u + 1.0) * (side / 2.0)} / edge;
    const Point corner = (cell + 1) / 2 * 2 * edge;
    for (int axis = 0; axis < 3; ++axis) {
        Point middle = corner;
        middle[axis] += cell[axis] % 2 == 0 ? edge : -edge;
        halve_at(middle);
    }
}

// A point's lowest bit gives its scale, and the number of its coordinates with that bit says whether it is the middle
// of a cube, a face or an edge. An edge is halved after the faces around it, and a face after the cubes beside it.
void Lattice::halve_at(const Point& middle) {
    if (std::min({middle.x, middle.y, middle.z}) < 0 || std::max({middle.x, middle.y, middle.z}) > side) return;
    if (!middles_.insert(middle)) return;
    const int scale = scale_of(middle);
    const int step = 1 << scale;
    if ((middle.x & middle.y & middle.z & step) != 0) {
        return require(Vec3{middle} / (side / 2.0) - 1.0, most_depth - scale);
    }
    for (int axis = 0; axis < 3; ++axis) {
        if ((middle[axis] & step) != 0) continue;
        for (const int offset : {-step, step}) {
            Point before = middle;
            before[axis] += offset;
            halve_at(before);
        }
    }
}

// The contour inside one large tetrahedron.
class Lattice::Contourer {
public:
    struct Piece {
        std::vector<Key> edges;  // For each vertex.
        std::vector<Vertex> vertices;
        std::vector<Triangle> triangles;
    };

    Contourer(const Lattice& lattice, const Level& level, double margin, const Workers& workers)
        : lattice_(lattice), level_(level), margin_(margin), workers_(workers) {}

    Piece piece;

    void walk(const Tetrahedron& tetrahedron) {
        if (!lattice_.middles_.contains(point_of(tetrahedron.middle()))) return cut(tetrahedron.corners);
        for (const Tetrahedron& half : tetrahedron.halves()) walk(half);
    }

private:
    Vec3 position(Key key) const {
        return lattice_.center_ + lattice_.frame_ * (Vec3{point_of(key)} / (side / 2.0) - 1.0);
    }

    double value(Key key) {
        const auto [number, is_new] = corners_.insert(key);
        if (is_new) values_.push_back(level_.field(position(key)).distance);
        if (is_new && number % 4096 == 0) workers_.check();
        return values_[number];
    }

    int vertex(Key negative, Key positive) {
        const auto [number, is_new] = edges_.insert(negative + positive);
        if (!is_new) return number;
        const Vec3 from = position(negative), to = position(positive);
        const double guess = value(negative) / (value(negative) - value(positive));
        const Crossing crossing = find_crossing(level_.field, from, to, guess,
                                                std::max(level_.precision, roughness * glm::distance(from, to)));
        piece.edges.push_back(negative + positive);
        piece.vertices.push_back({.position = from + std::clamp(crossing.part, margin_, 1 - margin_) * (to - from),
                                  .normal = crossing.normal,
                                  .room = static_cast<float>(glm::distance(from, to))});
        return number;
    }

    void cut(const std::array<Key, 4>& corners) {
        std::array<Key, 4> k{};  // The negative corners come first.
        int negatives = 0, last = 3;
        for (const Key corner : corners) k[value(corner) < 0 ? negatives++ : last--] = corner;
        if (negatives == 0 || negatives == 4) return;
        const Point origin = point_of(k[0]);
        const glm::dmat3 edges{point_of(k[1]) - origin, point_of(k[2]) - origin, point_of(k[3]) - origin};
        const bool mirrored = glm::determinant(edges) * glm::determinant(lattice_.frame_) < 0;
        const auto add = [&](int a, int b, int c) {
            piece.triangles.push_back(mirrored ? Triangle{a, c, b} : Triangle{a, b, c});
        };
        if (negatives != 2) {
            Triangle t{};
            for (int i = 0; i < 3; ++i) t[i] = negatives == 1 ? vertex(k[0], k[i + 1]) : vertex(k[i], k[3]);
            return add(t[0], t[1], t[2]);
        }
        std::array quad{vertex(k[0], k[2]), vertex(k[0], k[3]), vertex(k[1], k[3]), vertex(k[1], k[2])};
        const auto diagonal = [&](int i) {
            return glm::distance(piece.vertices[quad[i]].position, piece.vertices[quad[i + 2]].position);
        };
        if (diagonal(1) < diagonal(0)) std::rotate(quad.begin(), quad.begin() + 1, quad.end());
        add(quad[0], quad[1], quad[2]);
        add(quad[0], quad[2], quad[3]);
    }

    const Lattice& lattice_;
    const Level& level_;
    double margin_;
    const Workers& workers_;
    KeyTable corners_;
    std::vector<double> values_;
    KeyTable edges_;
};

EditableMesh Lattice::contour(const Level& level, double margin, Workers& workers) const {
    std::vector<Tetrahedron> tasks = tetrahedra_of_cube();
    for (int halving = 0; halving < 7; ++halving) {
        std::vector<Tetrahedron> smaller;
        for (const Tetrahedron& task : tasks) {
            if (middles_.contains(point_of(task.middle()))) {
                for (const Tetrahedron& half : task.halves()) smaller.push_back(half);
            } else {
                smaller.push_back(task);
            }
        }
        tasks = std::move(smaller);
    }
    EditableMesh mesh;
    mesh.reserve(4 * middles_.size());
    KeyTable edges;
    std::vector<int> numbers;
    // In batches, so that the mesh is not held twice.
    constexpr std::size_t batch = 256;
    for (std::size_t first = 0; first < tasks.size(); first += batch) {
        std::vector<Contourer::Piece> pieces(std::min(batch, tasks.size() - first));
        workers.for_each(pieces.size(), 1, [&](int i) {
            Contourer contourer{*this, level, margin, workers};
            contourer.walk(tasks[first + i]);
            pieces[i] = std::move(contourer.piece);
        });
        for (const Contourer::Piece& piece : pieces) {
            numbers.clear();
            for (std::size_t i = 0; i < piece.edges.size(); ++i) {
                const auto [number, is_new] = edges.insert(piece.edges[i]);
                if (is_new) mesh.add_vertex(piece.vertices[i]);
                numbers.push_back(number);
            }
            for (const Triangle& t : piece.triangles) mesh.add_triangle({numbers[t[0]], numbers[t[1]], numbers[t[2]]});
        }
    }
    return mesh;
}

}  // namespace zeroset::geometry::mesh
