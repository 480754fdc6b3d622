#pragma once

#include <vector>

#include "app/render/cell_plan.hpp"
#include "app/render/pass.hpp"

namespace zeroset {

// Finds the hits of one pass. It takes each sheet through the frustum, in as many stretches of depth and parts of the
// picture as its cells need.
class SheetCaster {
public:
    SheetCaster(Workshop& workshop, const Frame& frame, const ViewSpace& space, std::span<const Sounding> soundings);

    bool uses_stretches() const;  // If so, the job must keep its hits.
    // For the job's area, and its layer of clear sheets. The layers of an area must come in order.
    void cast_layer(Job& job, FrameStats& stats);

private:
    struct SheetPlan {
        Program program{};
        CellChoice choice{};
        std::vector<Stretch> stretches;  // None if one grid will do.
        CellMemory memory;
    };

    std::vector<Stretch> stretches_for(const SheetPlan& plan, const Viewport& port,
                                       const std::vector<Stretch>& zoomed) const;
    bool make_room_for_all(Job& job);
    void cast_stretches(const Job& job, const SheetPlan& plan, FrameStats& stats);
    void cast_in_parts(Job& job, const Stretch& stretch, const SheetPlan& plan, FrameStats& stats);

    Workshop& workshop_;
    Backend& backend_;
    const Frame& frame_;
    const ViewSpace& space_;
    std::vector<SheetPlan> sheets_;
    bool keeps_cells_ = false;  // From one layer to the next.
};

}  // namespace zeroset
