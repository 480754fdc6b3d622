#include "app/geometry/mesh/meshing.hpp"

#include "app/base/input_error.hpp"
#include "app/geometry/mesh/solid.hpp"
#include "app/geometry/mesh/wall.hpp"

namespace zeroset {

MeshResult mesh_scene(const Scene& scene, const Model& model, const MeshOptions& options, const Progress& progress) {
    using namespace geometry::mesh;
    geometry::Workers workers{progress.stop};
    Sheets sheets{scene, model, options, workers, progress.step(0, options.is_body() ? 2 : 1)};
    if (options.solid) return solid_of(sheets, options, workers, progress.step(1, 2));
    const auto is_empty = [](const Sheets::Part& part) {
        return part.sheet->mesh.vertices.empty() && part.sheet->bare.empty();
    };
    if (std::all_of(sheets.parts().begin(), sheets.parts().end(), is_empty)) {
        throw InputError(sheets.doubts().unsettled.empty()
                             ? "there is nothing to mesh: no visible surface has a point inside the clip region"
                             : "no sheet was found, though the surface may have parts too thin or too close together "
                               "to be told apart");
    }
    if (options.wall) return wall_of(sheets, options, workers, progress.step(1, 2));
    sheets.refine(options.tolerance, workers);
    return sheets.release();
}

}  // namespace zeroset
