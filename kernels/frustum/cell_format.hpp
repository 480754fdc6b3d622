#pragma once

#include "kernels/frustum/grid.hpp"

// A cell as it lies in the float4 texture, where the tile kernel finds it:
//
//     texel 0      texel 1 ...                                            cell_pitch
//     | CellHeader | T: order 0 | order 1 | order 2 | ... | top degree | unused |
//
// T's coefficients are those of the Chebyshev polynomials of u, and the powers of v and s; see term_index().
namespace zeroset {

struct alignas(16) Texel {
    float x, y, z, w;
};

// A cell's working degree, and whether the clip boundary or the camera's plane may cut the cell, in one float.
class CellDegree {
public:
    // `clipping` is 1 for a cell that is wholly inside, and -1 otherwise.
    ZS_SHARED CellDegree(float degree, float clipping) : packed_(degree * clipping) {}
    ZS_SHARED float value() const { return std::abs(packed_); }
    ZS_SHARED bool is_clipped() const { return packed_ < 0; }

private:
    float packed_;
};

struct alignas(16) CellHeader {
    float error;              // |f - T| is at most this, rounding in the tile kernel included.
    float worst_slope_error;  // Of the gradient per half tile, anywhere in the cell.
    float drift;              // That gradient changes by at most this along a ray, for each unit of depth.
    CellDegree degree;

    // In the middle of the cell. The slope of the first term left out is about its size times its degree.
    ZS_SHARED float slope_error() const { return error * (degree.value() + 1); }
};
inline constexpr int header_floats = sizeof(CellHeader) / sizeof(float);

ZS_SHARED constexpr int texels_for(int degree) { return divide_up(header_floats + term_count(degree), 4); }
inline constexpr int cell_pitch = round_up(texels_for(high_top_degree), 8);

}  // namespace zeroset
