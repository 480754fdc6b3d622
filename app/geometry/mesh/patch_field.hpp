#pragma once

#include <deque>

#include "app/geometry/mesh/field.hpp"
#include "app/geometry/mesh/space.hpp"
#include "app/geometry/patch.hpp"
#include "app/geometry/workers.hpp"

namespace zeroset::geometry::mesh {

// A polynomial as a Field, in double. Space is cut into blocks, each with a patch of its own; where that has too few
// digits left, a subdivision adds patches of smaller boxes.
class PatchField {
public:
    PatchField(const Polynomial& polynomial, const Space& space, int blocks_a_side, Workers& workers);

    Reading operator()(const Vec3& point) const;
    const PreciseSurface& surface() const { return surface_; }
    int block_count() const { return static_cast<int>(blocks_.size()); }
    const Patch& block(int index) const { return blocks_[index].patches.front(); }

    // The smallest patch of a block that holds a point in the region's coordinates, of this level at most.
    const Patch& patch_at(int block, const Vec3& point, int level) const;
    // For a box that came from halving the block. Threads may add to different blocks.
    void keep(int block, const Patch& patch);
    // Adds patches about as small as this ball in clip coordinates, so that f keeps its digits there.
    void sharpen(const Vec3& center, double radius);

private:
    struct Node {
        std::array<int, 2> halves{};  // 0 if there is no patch in that half.
        int patch = -1;
    };
    struct Block {
        std::vector<Node> nodes;
        std::deque<Patch> patches;
    };

    int block_at(const Vec3& point) const;  // In the region's coordinates.

    const Space& space_;
    PreciseSurface surface_;
    int blocks_a_side_;
    std::vector<Block> blocks_;
};

}  // namespace zeroset::geometry::mesh
