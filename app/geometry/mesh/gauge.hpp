#pragma once

#include "app/geometry/mesh/editable_mesh.hpp"

namespace zeroset::geometry::mesh {

// Measures a mesh's edges against the level, and finds the vertices that would split them.
class Gauge {
public:
    Gauge(const EditableMesh& mesh, const Level& level) : mesh_(mesh), level_(level) {}

    // How far the middle of an edge is from its sheet, rim or singular curve. Far below `allowed`, it may give 0.
    double error_at_middle(int a, int b, double allowed) const;
    // On that sheet, rim or curve, at about this part of the way from a to b.
    std::optional<Vertex> vertex_between(int a, int b, double part = 0.5) const;

private:
    const Vertex& at(int vertex) const { return mesh_.vertices[vertex]; }
    Rims rims_of(int a, int b) const;

    const EditableMesh& mesh_;
    const Level& level_;
};

}  // namespace zeroset::geometry::mesh
