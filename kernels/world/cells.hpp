#pragma once

#include <cstdint>

#include "kernels/math/terms.hpp"
#include "kernels/platform/vector3.hpp"

// World cells stand in for f on rays that need not be exact, and outlast the camera. Each sheet and each inequality is
// a *part*, with an octree of its own whose leaves hold a cubic in float, or just a sign.
//
// World space has the programs' axes, and its unit is the side of a root box. Its origin is a corner of those, and lies
// where the view is finest, so that float has digits to spare there however deep the zoom.
//
//     tables   | part 0: table_side^3 entries | part 1 ...       a short cut past the first levels
//     nodes    | part 0: root_side^3 entries | part 1 ... | eight children | eight children ...
//     cubics   | always negative | always positive | a cell | a cell ...
//
// An entry is a float's sign and exponent, and an index in place of its fraction:
//
//     | 1 for a branch | the box's side, a power of two | its first child in `nodes`, or its cubic |
namespace zeroset {

inline constexpr int root_side = 8;
inline constexpr int root_count = root_side * root_side * root_side;
inline constexpr int table_boxes_per_unit = 4;
inline constexpr int table_side = root_side * table_boxes_per_unit;
inline constexpr int table_size = table_side * table_side * table_side;

inline constexpr std::uint32_t branch_bit = 0x80000000;
inline constexpr std::uint32_t side_bits = 0x7f800000;
inline constexpr std::uint32_t index_bits = 0x007fffff;

// A cubic has the powers of a box's own coordinates, which run over [-1, 1]; see term_index(). It is scaled so that it
// is within 1 of a multiple of f.
inline constexpr int cubic_terms = term_count(3);
inline constexpr int negative_cubic = 0;
inline constexpr int positive_cubic = 1;
inline constexpr int first_own_cubic = 2;
inline constexpr float certain_value = 4;  // Of those two constants.

struct WorldCells {
    V3f corner;  // The least one of the root boxes.
    std::uint32_t* tables;
    std::uint32_t* nodes;
    float* cubics;
};

// The cells as one camera sees them.
struct World {
    WorldCells cells;
    Affine from_view;
    V3f float_rows[3];  // Its linear part.
};

}  // namespace zeroset
