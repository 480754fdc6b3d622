#include "app/render/sightlines.hpp"

#include <cmath>

#include "kernels/cpu/single_ray.hpp"

namespace zeroset {

static_assert(max_planes >= max_inequalities + 8, "a box, a cut, and the plane at which a sightline ends");

Sightlines::Sightlines(const Frame& frame) : frame_(frame) {
    const Scene& scene = frame.scene;
    for (const Sheet& sheet : frame.geometry.sheets) {
        // While the viewer waits for new geometry, the scene may already have lost a surface.
        if (sheet.surface >= std::ssize(scene.surfaces)) continue;
        const Surface& surface = scene.surfaces[sheet.surface];
        const bool transmits = scene.lighting.shading == Lighting::Shading::physical && surface.transmission > 0;
        if (surface.opacity >= 1 && !transmits) opaque_.push_back(sheet);
    }
}

bool Sightlines::sees(const Vec3& point, PagePoint place, double slack) const {
    if (opaque_.empty()) return true;
    const Geometry& geometry = frame_.geometry;
    const ViewSpace space(frame_.scene, frame_.size, place.x, place.y);
    Field field = geometry.field(geometry.packet.data(), space.map_to_program(geometry.space));
    field.sheets = opaque_.data();
    field.sheet_count = static_cast<int>(opaque_.size());
    // Ending the ray short of the point also spares it the hard work at a singular one.
    Viewport port = space.viewport(geometry, {});
    const double depth = space.from_scene(point).z;
    port.clip.planes[port.clip.plane_count++] = {{0, 0, 1}, depth - slack * space.view().pixel_at(depth)};
    return std::isinf(trace_on_host(field, port, 0, 0).z);
}

}  // namespace zeroset
