#pragma once

#include <cstdint>

#include "kernels/platform/vector3.hpp"

// Rays for shadows and occlusion start from a lattice of pixels, one ray to each lamp and one to the sky. Any 4 x 4 of
// its samples take 16 directions that cover a lamp, or the sky, evenly. So a mean over a few neighbours on the same
// piece of surface is smooth even in the first pass, where independent rays would leave speckles.
//
//     samples   | plane 0: the sky and lamps 0 to 2 | plane 1: lamps 3 to 6 | ...
//     a plane   | rows of `pitch` samples, with lattice_border misses all around |
namespace zeroset {

inline constexpr int pattern_side = 4;
inline constexpr int pattern_size = pattern_side * pattern_side;
inline constexpr int max_smoothing = pattern_side / 2;
inline constexpr int lattice_border = max_smoothing + 1;
inline constexpr int plane_channels = 4;
inline constexpr int sky_channel = 0;
inline constexpr int first_lamp_channel = 1;

struct alignas(16) LightSample {
    float z;
    float face;            // 1 + its sheet, with the sign of f in front of it. 0 for a miss.
    std::uint32_t normal;  // 10 bits an axis.
    std::uint32_t seen;    // A byte for each channel: the part of its light that arrives.
};

// Physical shading keeps this beside each sample, whose `seen` is then 1 if it needs smoothing.
struct alignas(16) Glow {
    V3f light;  // If it is scattered: as a part of that in the open.
    float
        open;  // If it is mirrored: the part that comes straight from the sky and the lamps, which `light` leaves out.
};

// A point of the unit disc for each place in the pattern. Physical shading has a pattern for each bounce.
struct alignas(16) PatternPoint {
    float lamp[2], sky[2];
};

struct Lattice {
    int stride;                    // Pixels from sample to sample. 0 if the frame casts no such rays.
    int offset_x, offset_y;        // Sample (i, j) is at pixel stride (i, j) + offset.
    int first_row, rows, columns;  // In memory, with the border. Its first column is -lattice_border.
    int pitch;                     // Whole packs of lanes, with one to spare.
    int planes;
    int smoothing;     // The reach of the mean, in samples.
    bool sharp_lamps;  // Their shadows have hard edges, and are not smoothed.
    bool exact;        // Its rays are traced through the formula, and not through world cells.
    const PatternPoint* pattern;
    LightSample* cast;
    LightSample* smoothed;  // The same memory if there is no smoothing.
    Glow* glow;
    Glow* smoothed_glow;
    Glow* half_smoothed_glow;  // Null unless it is smoothed twice.
    bool mirrors;              // Its paths are mirrored at their first sheet, and not scattered.

    ZS_SHARED int plane_size() const { return rows * pitch; }
};

}  // namespace zeroset
