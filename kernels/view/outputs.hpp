#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "kernels/field/field.hpp"

// Where a frame's results go.
namespace zeroset {

struct alignas(8) Hit {
    double z;    // Infinite for a miss.
    V3f normal;  // The unit gradient of the sheet's polynomial.
    std::uint8_t sheet;
    std::int8_t sign;  // Of that polynomial, in front of the hit.
    Work work;
    std::uint8_t curve : 7 = 0;         // The number of the one that covers it, from 1.
    bool shows_other_side : 1 = false;  // Than `sign` says, as an even sheet may.
};
static_assert(sizeof(Hit) == 24);

// What a pixel keeps from one clear layer to the next, as a plane of floats each: its Floor (see floors.hpp), the
// premultiplied colour of the layers so far, and the light that they let through. Only tinted glass needs the last two,
// and `passed` is then that of green.
enum class LayerPlane {
    z,
    face,
    cluster_start,
    first_face,
    used,
    red,
    green,
    blue,
    passed,
    passed_red,
    passed_blue,
    count
};

// Of one cast or one lighting pass. All start at 0.
struct Counters {
    int bricks;  // In CellTables::live_bricks.
    int cells;
    int doubts;
    int open_doubts;  // After the second look.
    int unsettled;
    int more_layers;      // Not 0 if a pixel shows more behind this layer.
    int tile_turns;       // Parts of tiles that a GPU's blocks have taken.
    int ray_turns;        // Groups of rays that its warps have taken.
    int finished_blocks;  // Of the kernel that reports.
};

struct Outputs {
    int first_row, pitch;  // See index_of().
    std::uint32_t* pixels;
    bool shade_at_once;  // Otherwise the lighting pass fills `pixels` from `hits`.
    Counters* counters;

    // The rows of these two start at first_hit_row, and reach as far beyond the shown ones as the lattice does.
    int first_hit_row;
    Hit* hits;        // May be null if shade_at_once.
    double z_origin;  // Where the space of the stretch that is being cast has its z = 0, in that of the hits.
    float* values;    // For each hit, its place on a colour map. Null if no surface has one.
    float* layers;    // Null without clear sheets.
    int layer_plane;
    int layer, most_layers;
    bool peels_all;  // Layers go on behind opaque sheets too, for hidden lines.

    int first_shown_row, end_shown_row;
    // Over the passes so far, premultiplied and linear: a plane each of red, green, blue and alpha. Null for one pass.
    float* sums;
    std::size_t sum_plane;
    bool encodes;  // Otherwise this pass only adds to the sums.

    ZS_SHARED int index_of(int x, int y) const { return x + (y - first_row) * pitch; }
    ZS_SHARED int hit_index(int x, int y) const { return x + (y - first_hit_row) * pitch; }
    ZS_SHARED Hit& hit_at(int x, int y) const { return hits[hit_index(x, y)]; }
    ZS_SHARED float* layer_at(LayerPlane plane, int x, int y) const {
        return layers + (static_cast<int>(plane) * layer_plane + hit_index(x, y));
    }
    // Otherwise an earlier layer has ended the pixel, and its hit is stale.
    ZS_SHARED bool is_open(int x, int y) const { return layer == 0 || *layer_at(LayerPlane::z, x, y) != INFINITY; }
};

}  // namespace zeroset
