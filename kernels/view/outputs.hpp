#pragma once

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
};

struct alignas(16) Rgba {
    float r, g, b, a;
};

// Of one cast or one lighting pass. All start at 0.
struct Counters {
    int bricks;  // In CellTables::live_bricks.
    int cells;
    int doubts;
    int open_doubts;  // After the second look.
    int unsettled;
    int tile_turns;       // Parts of tiles that a GPU's blocks have taken.
    int ray_turns;        // Groups of rays that its warps have taken.
    int finished_blocks;  // Of the kernel that reports.
};

struct Outputs {
    int first_row, pitch;  // See index_of().
    std::uint32_t* pixels;
    bool shade_at_once;  // Otherwise the lighting pass fills `pixels` from `hits`.
    Hit* hits;           // May be null if shade_at_once.
    Rgba* sums;          // Over the passes so far, premultiplied and linear. Null for a single pass.
    Counters* counters;

    ZS_SHARED int index_of(int x, int y) const { return x + (y - first_row) * pitch; }
};

}  // namespace zeroset
