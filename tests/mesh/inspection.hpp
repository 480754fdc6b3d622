#pragma once

#include "app/algebra/polynomial.hpp"
#include "app/formats/mesh/mesh.hpp"

// Measures a mesh with none of the mesher's code, for the tests and the benchmark.
namespace zeroset::test {

// With vertices joined by position.
struct Topology {
    int pieces = 0;
    int rims = 0;
    long euler_number = 0;
    long branching_edges = 0;
    long degenerate_faces = 0;
    bool oriented = true;  // Each edge is run through as often one way as the other, give or take one on a rim.
    std::vector<Vec3> rim_vertices = {};

    bool is_closed_manifold() const { return rims == 0 && branching_edges == 0 && degenerate_faces == 0 && oriented; }
};
Topology topology_of(const Mesh& mesh);

// |f| / |grad f| in exact arithmetic, at evenly spread samples. Singular vertices are left out.
struct Errors {
    double vertex = 0;
    double centroid = 0;
    int flipped = 0;  // Faces, or normals at vertices, that point against the gradient.
};
Errors errors_of(const Mesh& mesh, const Polynomial& f, int samples = 400);

double area_of(const Mesh& mesh);
double volume_of(const Mesh& mesh);
Vec3 centroid_of(const Mesh& mesh, const Mesh::Triangle& face);
double distance_to_nearest_vertex(const Mesh& mesh, const Vec3& point);  // Of those that faces use.
int fans_at(const Mesh& mesh, const Vec3& point);  // The sheets that touch only at the vertex nearest to the point.

long count_self_intersections(const Mesh& mesh);  // Edges that pass through a face.
Mesh rounded_to_float(Mesh mesh);

}  // namespace zeroset::test
