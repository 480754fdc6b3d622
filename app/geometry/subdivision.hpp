#pragma once

#include <array>
#include <deque>

#include "app/geometry/patch.hpp"

// Box subdivision. A PreciseSurface holds f over a Region, a Patch holds it on one box with bounds on its error, and a
// Sieve proves facts about a patch. What those facts are wanted for, and when a box is small enough, is for a BoxJudge.
namespace zeroset::geometry {

class BoxJudge {
public:
    virtual ~BoxJudge() = default;

    // Asked first, while the series may still be short of digits. False drops the box before they are restored.
    virtual bool wants(const Patch& patch) = 0;
    // True if the box needs no halving. What the judge writes into the patch is inherited by its halves.
    virtual bool settles(Patch& patch) = 0;
};

// Halves the boxes that meet the region, depth first and lower half first, until the judge has dropped or settled each.
// Threads may share the surface and the region. Each needs a Subdivision of its own, and can start from a copy of any
// patch that another judge has put aside.
class Subdivision {
public:
    Subdivision(const PreciseSurface& surface, const Region& region, const Deadline& deadline)
        : surface_(surface), region_(region), deadline_(deadline) {}

    // Both throw OutOfTime or Cancelled.
    void walk(const Box& box, BoxJudge& judge);
    void walk(Patch& patch, BoxJudge& judge);

private:
    const PreciseSurface& surface_;
    const Region& region_;
    const Deadline& deadline_;
    std::deque<std::array<Patch, 2>> halves_;  // By level, so that their memory is used again.
};

}  // namespace zeroset::geometry
