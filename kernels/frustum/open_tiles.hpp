#pragma once

#include "kernels/platform/portable.hpp"

// Where a sheet is cast in several stretches of depth, this says which tiles still have a ray that has met nothing. The
// others need no cells. Each stretch has a higher stamp than any before it, so the table is never cleared.
namespace zeroset {

struct OpenTiles {
    unsigned* stamps;  // For each tile of the picture: that of the last stretch that left it open.
    unsigned stamp;
    int pitch;
    int first[2];   // The area's corner, in tiles.
    bool all_open;  // In the first stretch.

    // Tiles are counted from the area's corner.
    ZS_SHARED bool is_open(int tile_x, int tile_y) const { return all_open || at(tile_x, tile_y) + 1 >= stamp; }
    ZS_SHARED void keep_open(int tile_x, int tile_y) const { at(tile_x, tile_y) = stamp; }

private:
    ZS_SHARED unsigned& at(int tile_x, int tile_y) const {
        return stamps[(first[1] + tile_y) * pitch + first[0] + tile_x];
    }
};

}  // namespace zeroset
