#include "app/render/sightlines.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "kernels/cpu/single_ray.hpp"

namespace zeroset {

static_assert(max_planes >= max_inequalities + 8, "a box, a cut, and the plane at which a sightline ends");

bool is_clear(const Surface& surface, const Lighting& lighting) {
    return surface.opacity < 1 || (lighting.shading == Lighting::Shading::physical && surface.transmission > 0);
}

Sightlines::Sightlines(const Frame& frame) : frame_(frame) {
    const Scene& scene = frame.scene;
    for (const Sheet& sheet : frame.geometry.sheets) {
        // While the viewer waits for new geometry, the scene may already have lost a surface.
        if (sheet.surface >= std::ssize(scene.surfaces)) continue;
        if (!is_clear(scene.surfaces[sheet.surface], scene.lighting)) opaque_.push_back(sheet);
    }
}

double Sightlines::depth_before(const ViewSpace& space, std::optional<double> end) const {
    if (opaque_.empty()) return INFINITY;
    const Geometry& geometry = frame_.geometry;
    Field field = geometry.field(geometry.packet.data(), space.map_to_program(geometry.space));
    field.sheets = opaque_.data();
    field.sheet_count = static_cast<int>(opaque_.size());
    Viewport port = space.viewport(geometry, {});
    if (end) port.clip.planes[port.clip.plane_count++] = {{0, 0, 1}, *end};
    return trace_on_host(field, port, 0, 0).z;
}

bool Sightlines::sees(const Vec3& point, PagePoint place, double slack) const {
    const ViewSpace space(frame_.scene, frame_.size, place.x, place.y);
    // Ending the ray short of the point also spares it the hard work at a singular one.
    const double depth = space.from_scene(point).z;
    return std::isinf(depth_before(space, depth - slack * space.view().pixel_at(depth)));
}

bool Sightlines::has_outline_in(PagePoint middle, PagePoint half) const {
    constexpr double steepest_sheet = 6;  // In depth for each length across the picture.
    const std::array<PagePoint, 8> round{{{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};
    double last = 0;
    for (std::size_t i = 0; i < round.size(); ++i) {
        const PagePoint place = middle + round[i] * half;
        const ViewSpace space(frame_.scene, frame_.size, place.x, place.y);
        const double depth = depth_before(space, {});
        if (i > 0 && depth != last) {
            const double apart = glm::length((round[i] - round[i - 1]) * half);
            if (std::abs(depth - last) > steepest_sheet * apart * space.view().pixel_at(std::min(depth, last)))
                return true;
        }
        last = depth;
    }
    return false;
}

}  // namespace zeroset
