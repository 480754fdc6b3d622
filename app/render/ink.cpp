#include "app/render/ink.hpp"

#include <cmath>

#include "app/render/sightlines.hpp"
#include "app/render/studio.hpp"
#include "app/scene/page.hpp"

namespace zeroset {

bool has_ink(const Frame& frame) {
    const Lighting& lighting = frame.scene.lighting;
    return lighting.ink && lighting.ink_width > 0 && !frame.show_work && !frame.geometry.sheets.empty();
}

Inking describe_ink(const Frame& frame, const ViewSpace& space) {
    const Scene& scene = frame.scene;
    Inking ink{};
    for (std::size_t i = 0; i < scene.surfaces.size(); ++i) {
        const Surface& surface = scene.surfaces[i];
        if (is_clear(surface, scene.lighting)) ink.clear_surfaces |= 1U << i;
        if (surface.opacity == 0) ink.unseen_surfaces |= 1U << i;
    }
    ink.width = static_cast<float>(scene.lighting.ink_width * pixels_per_page_unit(frame.size));
    ink.thin_width = ink.width * hidden_ink_part;
    ink.color = opaque_pixel(scene.lighting.ink_color) & 0xffffff;
    ink.jitter = {static_cast<float>(space.view().shift_x + frame.size.width / 2.0 - 0.5),
                  static_cast<float>(space.view().shift_y + frame.size.height / 2.0 - 0.5)};
    return ink;
}

int ink_reach(const Inking& ink) { return static_cast<int>(std::ceil(ink.width / 2)) + 1 + edge_reach; }

void place_ink(Inking& ink, const Job& job, const Frame& frame, Backend& backend) {
    const std::size_t count = std::size_t(job.port.area.width) * job.port.area.height;
    const bool draws = job.out.pixels != nullptr;
    // Over blank sheets, strokes are ink themselves.
    const bool meets_strokes =
        draws && !frame.marks.empty() && frame.scene.lighting.shading != Lighting::Shading::blank;
    Layout layout;
    const auto cracks = layout.place<Cracks>(count);
    const auto covers = layout.place<Cover>(job.out.layers != nullptr ? 2 * count : 0);
    const auto depths = layout.place<float>(meets_strokes ? 2 * count : 0);
    const auto traces = layout.place<std::uint32_t>(draws ? count : 0);
    std::byte* memory = backend.reserve(Buffer::edges, layout.size());
    ink.cracks = cracks.in(memory);
    if (job.out.layers != nullptr) {
        ink.covers[0] = covers.in(memory);
        ink.covers[1] = ink.covers[0] + count;
    }
    if (meets_strokes) ink.depths = depths.in(memory);
    if (draws) ink.traces = traces.in(memory);
    if (job.out.sums != nullptr)
        ink.sums =
            reinterpret_cast<std::uint32_t*>(backend.reserve(Buffer::ink, job.out.sum_plane * sizeof(*ink.sums)));
}

}  // namespace zeroset
