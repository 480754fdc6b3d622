#pragma once

#include <optional>
#include <span>

#include "app/render/soundings.hpp"
#include "kernels/backend.hpp"

namespace zeroset {

// The world cells that a back end holds. They are built again only for new geometry, or when the view has moved far
// for its size in a close-up.
class WorldStore {
public:
    // Nothing if the surface needs too many cells. `field` lies in the back end's memory.
    std::optional<World> world_for(const Frame& frame, const Field& field, std::span<const Sounding> soundings,
                                   Backend& backend, FrameStats& stats);

private:
    struct Key {
        std::uint64_t geometry;
        Clip clip;
        Transform transform;
        Vec3 origin;
        float nearest;
        bool operator==(const Key&) const = default;
    };

    void build(const Field& field, const WorldPlan& plan, const RunOptions& options, Backend& backend,
               FrameStats& stats);

    std::optional<Key> key_;
    WorldCells cells_{};
    int cell_count_ = 0;
    bool fits_ = false;
};

}  // namespace zeroset
