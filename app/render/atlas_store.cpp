#include "app/render/atlas_store.hpp"

#include "app/compile/geometry.hpp"
#include "app/render/charting.hpp"

namespace zeroset {

Atlas AtlasStore::atlas_for(const Frame& frame, const Affine& to_program, Backend& backend) {
    const Geometry& geometry = frame.geometry;
    if (geometry.charted_terms.empty()) return {};
    const Clip& clip = frame.scene.clip;
    if (const Key key{geometry.serial, clip.shape, clip.center, clip.radius, frame.scene.transform}; key != key_) {
        key_.reset();
        const Charting made = chart_polynomial(geometry.charted_terms, map_from_clip(frame.scene, geometry.space),
                                               clip.shape == Clip::Shape::sphere, frame.stop);
        Layout layout;
        const auto boxes = layout.place<int>(made.boxes.size());
        const auto charts = layout.place<Chart>(made.charts.size());
        std::byte* memory = backend.reserve(Buffer::atlas, layout.size());
        backend.upload(boxes.in(memory), made.boxes.data(), made.boxes.size() * sizeof(int));
        if (!made.charts.empty())
            backend.upload(charts.in(memory), made.charts.data(), made.charts.size() * sizeof(Chart));
        atlas_ = {made.side, boxes.in(memory), charts.in(memory), {}};
        corner_ = made.corner;
        edge_ = made.edge;
        key_ = key;
    }
    const V3d per_edge{1 / edge_.x, 1 / edge_.y, 1 / edge_.z};
    atlas_.to_boxes = {{to_program.row[0] * per_edge.x, to_program.row[1] * per_edge.y, to_program.row[2] * per_edge.z},
                       (to_program.offset - corner_) * per_edge};
    return atlas_;
}

}  // namespace zeroset
