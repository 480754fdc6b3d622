#pragma once

#include "kernels/page/over.hpp"
#include "kernels/view/viewport.hpp"

// In:  finished pixels, and small pictures such as labels, sorted into the square bins of the picture that they touch.
// Out: the pixels with those on top, in order.
namespace zeroset {

inline constexpr int stamp_bin_size = 16;  // Pixels a side.

struct PlacedStamp {
    PixelRect place;
    const std::uint32_t* pixels;
};

struct StampBin {
    int x, y;        // Its first pixel.
    int first, end;  // Its part of Stamping::members.
};

struct Stamping {
    PixelRect area;
    std::uint32_t* pixels;  // Those of the area.
    const PlacedStamp* stamps;
    const int* members;
    const StampBin* bins;  // Only those that have a member.
    int bin_count;
};

ZS_SHARED void stamp_pixel(const Stamping& stamping, const StampBin& bin, int x, int y) {
    const PixelRect& area = stamping.area;
    if (!area.holds(x, y)) return;
    std::uint32_t& pixel = stamping.pixels[(y - area.y) * area.width + (x - area.x)];
    std::uint32_t color = pixel;
    for (int i = bin.first; i < bin.end; ++i) {
        const PlacedStamp& stamp = stamping.stamps[stamping.members[i]];
        const PixelRect& place = stamp.place;
        if (place.holds(x, y)) color = over(stamp.pixels[(y - place.y) * place.width + (x - place.x)], color);
    }
    pixel = color;
}

}  // namespace zeroset
