#include "app/geometry/mesh/struts.hpp"

namespace zeroset::geometry::mesh {
namespace {

// Of the angle between a ball's two contacts, seen from its centre.
constexpr double noise_cosine = 0.9;     // A smaller angle comes from the mesh's own error.
constexpr double facing_cosine = -0.64;  // A larger one, 130 degrees, is a neck or a plate rather than an edge.
// A cone too wide for that angle holds the ball at this many radii from its tip.
constexpr double widening = 2.5;

struct Ball {
    Vec3 center{0};
    double radius = 0;
    double cosine = 1;
};

// The largest ball, up to `radius`, that touches the sheet at this point and holds none of it.
Ball largest_ball(const Shape& shape, const Vec3& point, const Vec3& inwards, double radius, double tolerance) {
    Ball ball{point + radius * inwards, radius};
    for (int iteration = 0; iteration < 20 && ball.radius > 2 * tolerance; ++iteration) {
        const Shape::Nearest other = shape.nearest(ball.center, 0.99 * ball.radius - tolerance);
        if (other.simplex < 0) break;
        const Vec3 chord = other.point - point;
        const double smaller = glm::dot(chord, chord) / (2 * glm::dot(chord, inwards));
        const double cosine = 1 - glm::dot(chord, chord) / (2 * smaller * smaller);
        if (!(cosine < noise_cosine)) break;
        ball = {point + smaller * inwards, smaller, cosine};
    }
    return ball;
}

bool is_junction(const EditableMesh& mesh, int vertex) {
    if (!mesh.vertices[vertex].singular) return false;
    bool branches = false;
    mesh.around(vertex, [&](int /*triangle*/, int next, int /*previous*/) {
        branches = branches || mesh.triangles_on(vertex, next) > 2;
    });
    return branches || mesh.fans_at(vertex) > 1;
}

// Marks the vertices where the solid is too thin: from those where that is certain, on to where the ball fits.
Marks thin_vertices(const EditableMesh& mesh, const std::vector<Ball>& balls, double radius) {
    Marks thin(balls.size());
    std::vector<std::array<int, 2>> queue;  // A vertex, and the one that it was reached from at first.
    for (int vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
        thin[vertex] =
            is_junction(mesh, vertex) || (balls[vertex].radius < radius && balls[vertex].cosine < facing_cosine);
        if (thin[vertex]) queue.push_back({vertex, vertex});
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const int seed = queue[i][1];
        mesh.around(queue[i][0], [&](int /*triangle*/, int next, int /*previous*/) {
            if (thin[next] || balls[next].radius >= radius) return;
            if (glm::distance(balls[next].center, balls[seed].center) > widening * radius) return;
            thin[next] = true;
            queue.push_back({next, seed});
        });
    }
    return thin;
}

}  // namespace

std::vector<Simplex> strut_cores(const Sheet& sheet, double sign, double radius, double tolerance, Workers& workers) {
    const EditableMesh& mesh = sheet.mesh;
    const Shape shape{sheet.simplices()};
    std::vector<Ball> balls(mesh.vertices.size());
    workers.for_each(balls.size(), 512, [&](int index) {
        const Vertex& vertex = mesh.vertices[index];
        // Beside a cone's tip the ball must find the cone's axis, however far that is.
        double largest = 2 * radius;
        mesh.around(index, [&](int /*triangle*/, int next, int /*previous*/) {
            if (mesh.vertices[next].singular) largest = 16 * radius;
        });
        balls[index] = vertex.singular
                           ? Ball{vertex.position}
                           : largest_ball(shape, vertex.position, sign * Vec3{vertex.normal}, largest, tolerance);
    });
    const Marks thin = thin_vertices(mesh, balls, radius);

    std::vector<Simplex> cores;
    for (const Triangle& t : mesh.triangles()) {
        for (int i = 0; i < 3; ++i) {
            if (!thin[t[i]]) continue;
            const Ball& from = balls[t[i]];
            const auto towards = [&](int other) {
                const Ball& to = balls[other];
                if (to.radius <= radius) return to.center;
                return glm::mix(from.center, to.center, (radius - from.radius) / (to.radius - from.radius));
            };
            cores.push_back({from.center, towards(t[(i + 1) % 3]), towards(t[(i + 2) % 3])});
            if (thin[t[0]] && thin[t[1]] && thin[t[2]]) break;
        }
    }
    return cores;
}

}  // namespace zeroset::geometry::mesh
