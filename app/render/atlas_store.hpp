#pragma once

#include <optional>

#include "app/render/renderer.hpp"
#include "kernels/backend.hpp"

namespace zeroset {

// The atlas that a back end holds. It is made again only for new geometry or a new clip region.
class AtlasStore {
public:
    // Without boxes if the first sheet needs none.
    Atlas atlas_for(const Frame& frame, const Affine& to_program, Backend& backend);

private:
    struct Key {
        std::uint64_t geometry;
        Clip::Shape shape;
        Vec3 center;
        double radius;
        Transform transform;
        bool operator==(const Key&) const = default;
    };

    std::optional<Key> key_;
    Atlas atlas_{};
    V3d corner_{}, edge_{};  // See Charting.
};

}  // namespace zeroset
