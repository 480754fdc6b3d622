#pragma once

#include "kernels/field/field.hpp"

// The pixels that are drawn, their rays, and the region that those may see. Coordinates are those of field/field.hpp.
namespace zeroset {

struct PixelRect {
    int x, y, width, height;

    ZS_SHARED bool holds(int column, int row) const {
        return column >= x && column < x + width && row >= y && row < y + height;
    }
};

// The ray of pixel (i, j) is at (i + shift_x, j + shift_y) times pixel_at(z), for z from `near` on.
template <class T>
struct View {
    T shift_x, shift_y;
    T pixel, spread;
    T near;

    template <class Lanes>
    ZS_SHARED Lanes pixel_at(const Lanes& z) const {
        return z * spread + pixel;
    }
};

// Covers the rounding of a point's distance from the clip boundary in float.
inline constexpr float clip_margin = 4e-6F;

struct Viewport {
    PixelRect area;
    View<double> view;
    View<float> float_view;
    ClipRegion<double> clip;
    ClipRegion<float> float_clip;  // Larger by clip_margin.
};

}  // namespace zeroset
