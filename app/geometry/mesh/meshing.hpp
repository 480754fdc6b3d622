#pragma once

#include "app/base/progress.hpp"
#include "app/formats/mesh/mesh.hpp"
#include "app/geometry/mesh/options.hpp"
#include "app/geometry/mesh/report.hpp"
#include "app/scene/model.hpp"

namespace zeroset {

struct MeshResult {
    Mesh mesh;
    MeshReport report;
};

// For options that are in range. Throws Cancelled, or InputError if there is nothing to mesh or far too much.
MeshResult mesh_scene(const Scene& scene, const Model& model, const MeshOptions& options, const Progress& progress);

}  // namespace zeroset
